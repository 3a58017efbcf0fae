"""The output folder is what the sources say, whatever they and git have done since the last run."""

import os

from harness import Case, main, provokes
from samples import CUDA, WARP

SOURCE = "#include <cuda_runtime.h>\n" + "".join(f"void f{n}() {{ cudaFree(p{n}); }}\n" for n in range(9))


class Output(Case):
    def setUp(self):
        super().setUp()
        self.write({"a.cu": SOURCE}, "in")
        self.translate()

    def translate(self, *words, output="out", status=0):
        report = self.report("translate", "in", "-o", output, *words, status=status)
        return [(each["id"], each["severity"], each["file"]) for each in report["findings"]]

    def mode(self, name):
        return (self.root / name).stat().st_mode & 0o777


class StaleFiles(Output):
    def test_an_unedited_file_goes_with_its_source_its_folder_and_its_support_headers(self):
        before = self.tree("out")
        self.write({"deep/er/b.cu": WARP}, "in")
        (self.root / "in/link").symlink_to("a.cu")
        self.translate()
        self.execute("rm", "-r", "in/deep", "in/link")
        self.assertEqual(self.translate(), [])
        self.assertEqual(self.tree("out"), before)
        self.assertEqual(sorted(os.listdir(self.root / "out")), [".hipshift", "a.cu"])

    @provokes("output-stale")
    def test_an_edited_one_stays_with_a_warning(self):
        self.edit("out/a.cu", "p1", "mine")
        (self.root / "in/a.cu").unlink()
        self.write({"in/unlike.cu": CUDA})
        for _ in range(2):
            self.assertEqual(self.translate(), [("output-stale", "warning", "out/a.cu")])
            self.assertIn("mine", self.read("out/a.cu"))

    def test_what_another_run_wrote_from_other_sources_stays(self):
        self.write({"in/b.cu": WARP, "other/c.cu": CUDA})
        self.translate()
        self.hipshift("translate", "in/a.cu", "-o", "out")
        self.hipshift("translate", "other", "-o", "out")
        self.assertLessEqual({"a.cu", "b.cu", "c.cu", "hipshift/warp.h"}, set(self.tree("out")))

    def test_nothing_is_removed_through_a_link(self):
        self.write({"in/sub/b.txt": "text"})
        self.translate()
        self.execute("sh", "-c", "rm -r in/sub && mv out/sub away && ln -s ../away out/sub")
        self.translate()
        self.assertEqual(self.read("away/b.txt"), "text")


class Renames(Output):
    def test_edits_follow_a_source_that_is_renamed_and_changed(self):
        self.edit("out/a.cu", "p1", "mine")
        (self.root / "in/a.cu").unlink()
        self.write({"sub/b.cu": SOURCE.replace("p7", "theirs"), "unlike.cu": CUDA}, "in")
        self.translate()
        self.assertEqual(set(self.tree("out")), {"sub/b.cu", "unlike.cu"})
        self.edit("in/sub/b.cu", "p5", "later")
        self.translate("--rename")
        self.assertEqual(set(self.tree("out")), {"sub/b.hip", "unlike.hip"})
        self.assertRegex(self.read("out/sub/b.hip"), r"(?s)mine.*later.*theirs")

    def test_a_conflict_after_a_rename_is_one_like_any_other(self):
        self.edit("out/a.cu", "p1", "mine")
        (self.root / "in/a.cu").unlink()
        self.write({"in/b.cu": SOURCE.replace("p1", "theirs")})
        self.assertIn(("output-conflict", "error", "out/b.cu"), self.translate(status=2))
        self.assertRegex(self.read("out/b.cu.merge"), r"(?s)mine.*theirs")

    def test_a_link_follows_a_source_that_rename_moves(self):
        (self.root / "in/tests").mkdir()
        (self.root / "in/tests/b.cu").symlink_to("../a.cu")
        self.translate("--rename")
        self.assertEqual(os.readlink(self.root / "out/tests/b.hip"), "../a.hip")


class Git(Output):
    def test_an_older_translation_is_brought_up_to_date(self):
        for edit in "p1", "mine":
            self.edit("out/a.cu", "p1", edit)
            committed = self.read("out/a.cu")
            for name in ("p3", "p4") if edit == "p1" else ("p5", "p6"):
                self.edit("in/a.cu", name, name.upper())
                self.translate()
            latest = self.read("out/a.cu")
            self.write({"out/a.cu": committed})
            self.translate()
            self.assertEqual(self.read("out/a.cu"), latest)

    def test_a_clone_with_other_line_ends_merges_and_keeps_them(self):
        # An earlier release wrote no .gitattributes, so git changed the records too.
        for clone, lacks_attributes in ("new", False), ("old", True):
            if lacks_attributes:
                (self.root / "out/.hipshift/.gitattributes").unlink()
            self.git("init", "-q", "out")
            self.git("-C", "out", "add", "--all")
            self.git("-C", "out", "commit", "--message=port")
            self.git("clone", "--config", "core.autocrlf=true", "out", clone)
        self.assertEqual(self.translate(output="new"), [])
        self.edit("in/a.cu", "p7", "theirs")
        self.edit("old/a.cu", "p1", "mine")
        self.assertEqual(self.translate(output="new"), [])
        self.assertEqual(self.translate(output="old"), [("output-edited", "note", "old/a.cu")])
        self.assertEqual(self.read("old/a.cu").replace("mine", "p1"), self.read("new/a.cu"))
        self.assertIn("hipFree(theirs); }\r\n", self.read("new/a.cu"))


class Conflicts(Output):
    def setUp(self):
        super().setUp()
        self.edit("out/a.cu", "p1", "mine")
        self.write({"in/a.cu": SOURCE.replace("p1", "theirs").replace("p7", "apart")})
        self.translate(status=2)

    def test_markers_that_are_left_in_are_still_a_conflict(self):
        (self.root / "out/a.cu.merge").rename(self.root / "out/a.cu")
        for _ in range(2):
            self.assertEqual(self.translate(status=2), [("output-conflict", "error", "out/a.cu")])

    def test_deleting_the_merge_keeps_the_changes_that_did_not_conflict(self):
        (self.root / "out/a.cu.merge").unlink()
        self.translate()
        self.assertRegex(self.read("out/a.cu"), r"(?s)hipFree\(mine\).*hipFree\(apart\)")


class Modes(Output):
    def test_files_and_folders_have_the_modes_of_their_sources(self):
        self.write({"in/keys/key": ""})
        for folder, file in (0o700, 0o600), (0o755, 0o644):
            (self.root / "in/keys").chmod(folder)
            (self.root / "in/keys/key").chmod(file)
            self.translate()
            self.assertEqual((self.mode("out/keys"), self.mode("out/keys/key")), (folder, file))


main("git")
