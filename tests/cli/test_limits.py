"""Odd input and tight limits end in a message or in the right result, never in a signal."""

import os
import resource
import shutil
import subprocess
import time
from pathlib import Path

from harness import HIPSHIFT, Case, main, provokes
from samples import CUDA, HIP


class Settings(Case):
    @provokes("exclude-unused")
    def test_a_pattern_may_be_anchored_and_one_that_matches_nothing_is_reported(self):
        self.write({"hipshift.toml": 'exclude = ["/vendor", "typo"]\n', "vendor/a.cu": CUDA, "own/vendor/a.cu": CUDA}, "in")
        self.assertEqual(self.findings("translate", "in", "-o", "out"), [("exclude-unused", "in/hipshift.toml", 1)])
        self.assertEqual([self.read("out/vendor/a.cu"), self.read("out/own/vendor/a.cu")], [CUDA, HIP])
        self.assertEqual(self.findings("scan", "in/own"), [])

    def test_what_is_excluded_need_not_be_readable(self):
        self.write({"hipshift.toml": 'exclude = ["volume", "key"]\n', "volume/a": "", "key": "", "a.cu": CUDA}, "in")
        program = shutil.copy(HIPSHIFT, self.root)
        for path, mode in (self.home, 0o755), (self.root, 0o777), (self.root / "in/volume", 0), (self.root / "in/key", 0):
            path.chmod(mode)
        self.execute(program, "translate", "in", "-o", "out", user=65534 if os.geteuid() == 0 else None)
        self.assertEqual(self.read("out/a.cu"), HIP)

    def test_a_key_of_endless_parts_is_refused(self):
        self.write({"hipshift.toml": "\n" + "a." * 100_000 + "a = 1\n", "a.cu": CUDA})
        self.assertIn("hipshift.toml:2:", self.refusal("scan", "."))

    def test_a_support_prefix_that_would_leave_its_quotes_is_refused(self):
        self.write({"a.cu": CUDA})
        self.assertIn("--support-include", self.refusal("translate", "a.cu", '--support-include=a"\n#error'))


class Limits(Case):
    def test_a_patch_applies_to_a_name_with_a_line_end(self):
        self.write({'a\n"b".cu': CUDA})
        self.execute("git", "apply", input=self.hipshift("translate", ".", "--diff").stdout.encode())
        self.assertEqual(self.read('a\n"b".cu'), HIP)

    def test_more_threads_than_memory_allows(self):
        if b"__asan_init" in Path(HIPSHIFT).read_bytes():
            return  # The sanitizer's own memory exceeds any limit. The plain build runs this.
        self.write({f"in/{n}.cu": CUDA for n in range(300)})
        done = subprocess.run([HIPSHIFT, "translate", "in", "-o", "out", "-j200"], cwd=self.root, capture_output=True, check=False,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)))
        if done.returncode:
            self.assertEqual((done.returncode, b"out of memory" in done.stderr), (2, True), done.stderr)
        else:
            self.assertEqual(self.read("out/299.cu"), HIP)

    def test_the_nvcc_stand_in_takes_its_compiler_with_it(self):
        self.write({"a.cu": CUDA})
        started = self.home / "started"
        hipcc = self.program("hipcc", f'#!/bin/sh\ncase "$*" in *a.cu*) echo $$ >{started}.new; mv {started}.new {started}; exec sleep 60;; esac\n')
        with subprocess.Popen([HIPSHIFT, "nvcc", "-c", "a.cu"], cwd=self.root,
                              env={**self.environment, "HIPSHIFT_HIPCC": hipcc, "HIP_ARCH": "gfx90a"}) as run:
            while not started.exists() and run.poll() is None:
                time.sleep(0.05)
            run.terminate()
        # A process that has ended has no command line, even before it is reaped.
        command = Path("/proc", started.read_text().strip(), "cmdline")
        self.assertFalse(command.exists() and command.read_bytes())


main("git")
