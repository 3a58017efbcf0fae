"""A second run into the same folder writes only what has changed."""

from harness import Case, main
from samples import CUDA, HIP


class Rerun(Case):
    def setUp(self):
        super().setUp()
        self.write({"in/a.cu": CUDA, "in/b.cu": CUDA, "in/data.bin": "\0" * 100_000, "in/run.sh": ""})
        (self.root / "in/empty").mkdir()
        self.translate()

    def translate(self):
        return self.report("translate", "in", "-o", "out")

    def stamps(self):
        files = (path for path in (self.root / "out").rglob("*") if path.is_file())
        return {str(path.relative_to(self.root)): (path.stat().st_ino, path.stat().st_mtime_ns) for path in files}

    def test_an_unchanged_file_is_not_rewritten(self):
        before = self.stamps()
        self.translate()
        self.assertEqual(self.stamps(), before)
        self.write({"in/b.cu": CUDA + "int more;\n"})
        self.translate()
        rewritten = {name for name, stamp in self.stamps().items() if stamp != before.get(name)}
        self.assertEqual(rewritten, {"out/b.cu", *(f"out/.hipshift/{name}" for name in ("manifest", "bases", "history"))})

    def test_a_folder_a_mode_and_a_deleted_file_come_back(self):
        (self.root / "out/empty").rmdir()
        (self.root / "out/a.cu").unlink()
        (self.root / "in/run.sh").chmod(0o755)
        self.translate()
        self.assertTrue((self.root / "out/empty").is_dir())
        self.assertEqual(self.read("out/a.cu"), HIP)
        self.assertEqual((self.root / "out/run.sh").stat().st_mode & 0o777, 0o755)

    def test_the_last_run_file_of_an_older_release_is_harmless(self):
        self.write({"out/.hipshift/last-run": "hipshift-last-run 1\n", "in/a.cu": CUDA + "int more;\n"})
        self.assertEqual(self.translate()["findings"], [])
        self.assertEqual(self.read("out/a.cu"), HIP + "int more;\n")


if __name__ == "__main__":
    main()
