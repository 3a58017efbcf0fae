"""A second run is spared only if nothing that the first one read or wrote has changed."""

import os
import shutil
import time
import unittest

from support import CUDA, HIP, Case
from machine import need

ASK = "#include NAME\ncudaDeviceProp other;\nint f() { return get().warpSize; }\n"


class Rerun(Case):
    def setUp(self):
        super().setUp()
        self.write({"in/a.cu": CUDA, "in/sub/run.sh": "", "in/bad.h": "void g() { cudaGraphicsEGLRegisterImage(); }\n",
                    "in/b.cu": '#include "bad.h"\n#include <own.h>\nint h() { return cublasSdot(); }\n',
                    "in/ask.cu": ASK + "void k(); void l() { k<<<1, 1>>>(); }\n", "far/ask.h": "cudaDeviceProp get();\n",
                    "own.map": "cudaOwn  function  hipOwn  5.2..\n"})
        (self.work / "in/empty").mkdir()
        try:
            os.setxattr(self.work / "in", "user.test", b"")
        except OSError:
            need(False, "a file system with extended attributes")
        self.options = ["-I", "far", "-DNAME=<ask.h>", "--map", "own.map"]
        self.first = self.translate()

    def translate(self):
        time.sleep(0.05)  # A file that has only just changed is never trusted.
        return self.report("translate", "in", "-o", "out", *self.options, status=1)

    def replace_unseen(self, name, old, new):
        """The size and the time of change stay."""
        before = (self.work / name).stat()
        self.write({name: self.read(name).replace(old, new)})
        os.utime(self.work / name, ns=(before.st_atime_ns, before.st_mtime_ns))

    def test_it_reads_no_source_and_reports_the_same(self):
        need(shutil.which("strace"), "strace")
        log = self.work / "calls"
        self.hipshift("translate", "in", "-o", "out", *self.options, status=1,
                      through=["strace", "-f", "-e", "trace=open,openat", "-o", log],
                      env={**os.environ, "LSAN_OPTIONS": "detect_leaks=0"})
        self.assertIn("last-run", log.read_text())
        self.assertNotIn("a.cu", log.read_text())
        self.assertEqual(self.translate(), self.first)

    def test_the_output_is_the_same_wherever_the_tree_lies(self):
        shutil.copytree(self.work, self.work / "moved", ignore=shutil.ignore_patterns("out"))
        self.work /= "moved"
        self.translate()
        self.assertEqual(*((folder / "out/.hipshift/last-run").read_bytes()
                           for folder in (self.work, self.work.parent)))

    def test_each_change_is_seen(self):
        changes = {
            "a source": lambda: self.replace_unseen("in/a.cu", "drop", "free"),
            "a new source": lambda: self.write({"in/new.cu": CUDA + "int x = cudaOwn();\n"}),
            "a map": lambda: self.replace_unseen("own.map", "hipOwn", "hipNew"),
            "a header that was missing": lambda: self.write({"far/own.h": "int cublasSdot() { return 0; }\n"}),
            "a header outside": lambda: self.replace_unseen("far/own.h", "cublasSdot", "cublasDdot"),
            "a header that only Clang finds": lambda: self.write(
                {"far/ask.h": "struct Own { int warpSize; } get();\n"}),
            "an option": lambda: self.options.append("--launch=macro"),
            "the config": lambda: self.write({"in/hipshift.toml": 'exclude = ["a.cu"]\n'}),
            "a deleted output": (self.work / "out/b.cu").unlink,
        }
        for name, change in changes.items():
            with self.subTest(name):
                change()
                stale = self.tree("out")
                self.translate()
                updated = self.tree("out")
                self.assertNotEqual(updated, stale)
                shutil.rmtree(self.work / "out")
                self.translate()
                self.assertLessEqual(self.tree("out").items(), updated.items())

    def test_a_folder_and_a_mode_are_put_right_and_an_edit_is_told_of(self):
        (self.work / "out/empty").rmdir()
        self.translate()
        self.assertTrue((self.work / "out/empty").is_dir())
        (self.work / "in/sub/run.sh").chmod(0o755)
        self.translate()
        self.assertEqual((self.work / "out/sub/run.sh").stat().st_mode & 0o777, 0o755)
        self.replace_unseen("out/a.cu", "drop", "free")
        for _ in range(2):
            self.assertIn("output-edited", {f["id"] for f in self.translate()["findings"]})
        self.assertEqual(self.read("out/a.cu"), HIP.replace("drop", "free"))

    def test_a_damaged_record_is_passed_over(self):
        record = self.work / "out/.hipshift/last-run"
        whole = record.read_bytes()
        for damaged in (whole[:40], whole.replace(b"cudaGraphics", b"cudaGraphicz")):
            record.write_bytes(damaged)
            self.assertEqual(self.translate(), self.first)
            self.assertEqual(record.read_bytes(), whole)


if __name__ == "__main__":
    unittest.main()
