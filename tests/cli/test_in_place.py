"""A second --in-place run says what the first said, and owners and links come through both ways."""

import os
import shutil

from harness import HIPSHIFT, Case, main, need
from samples import CUDA, HIP, WARP

NESTED = ("__global__ void child(int *p) { *p = 1; }\n\nint apart;\n\n"
          "__global__ void parent(int *p) { child<<<1, 1>>>(p); }\n")
NOBODY = 65534


class Again(Case):
    def translate(self, *words, status=1):
        return self.findings("translate", "in", "--in-place", *words, status=status)

    def test_the_same_is_reported_nothing_changes_and_one_undo_is_enough(self):
        self.write({"a.cu": NESTED, "b.cu": "#include <cooperative_groups.h>\n#include <cuda/barrier>\n" + CUDA,
                    "Makefile": "all:\n\tnvcc a.cu -lnvjpeg\n"}, "in")
        original = self.tree("in")
        first = self.translate()
        translated = self.tree("in")
        self.assertEqual(self.translate(), first)
        self.assertEqual(self.tree("in"), translated)
        self.hipshift("undo", "in")
        self.assertEqual(self.files("in"), sorted(original))
        self.assertEqual(self.tree("in"), original)

    def test_an_error_outlives_other_edits_and_goes_when_it_is_mended(self):
        for words, name in ([], "in/a.cu"), (["--rename"], "in/a.hip"):
            shutil.rmtree(self.root / "in", ignore_errors=True)
            self.write({"in/a.cu": NESTED})
            self.translate(*words)
            for old, new in ("int apart;", "cudaError_t apart;"), ("apart;", "apart, more;"):
                self.edit(name, old, new)
                self.assertEqual([each[0] for each in self.translate(*words)], ["device-launch"])
            self.assertIn("hipError_t apart, more;", self.read(name))
            self.edit(name, "child<<<1, 1>>>(p);", "*p = 1;")
            self.assertEqual(self.translate(*words, status=0), [])

    def test_renamed_files_that_include_each_other_stay_as_they_are(self):
        self.write({"a.cu": '#include "b.cu"\n', "b.cu": CUDA}, "in")
        self.translate("--rename", status=0)
        translated = self.tree("in")
        for words in ["--rename"], []:
            self.translate(*words, status=0)
            self.assertEqual(self.tree("in"), translated)

    def test_translating_an_output_changes_nothing_where_a_support_header_comes_first(self):
        self.write({"in/a.cu": "#include <cooperative_groups.h>\n#include <cuda/semaphore>\n" + CUDA})
        self.hipshift("translate", "in", "-o", "out", status=1)
        self.hipshift("translate", "out", "-o", "again", status=1)
        self.assertEqual(self.tree("again"), self.tree("out"))


class Files(Case):
    def test_owners_are_kept_and_new_files_get_the_trees(self):
        need(os.geteuid() == 0, "root")
        self.write({"in/a.cu": WARP})
        self.execute("chown", "-R", "1234:4321", "in")
        for command in ["translate", "in", "--in-place", "--rename"], ["undo", "in"]:
            self.hipshift(*command)
            owners = {(path.lstat().st_uid, path.lstat().st_gid) for path in (self.root / "in").rglob("*")}
            self.assertEqual(owners, {(1234, 4321)})

    def test_hard_links_in_the_tree_stay_joined_and_a_snapshot_keeps_its_text(self):
        self.write({"in/a.cu": CUDA})
        for name in "in/b.cu", "snapshot.cu":
            os.link(self.root / "in/a.cu", self.root / name)
        for command, text in (["translate", "in", "--in-place"], HIP), (["undo", "in"], CUDA):
            self.hipshift(*command)
            self.assertTrue((self.root / "in/a.cu").samefile(self.root / "in/b.cu"))
            self.assertEqual((self.read("in/b.cu"), self.read("snapshot.cu")), (text, CUDA))

    def test_a_link_follows_a_renamed_source_there_and_back(self):
        self.write({"in/a.cu": CUDA})
        (self.root / "in/b.cu").symlink_to("a.cu")
        self.hipshift("translate", "in", "--in-place", "--rename")
        self.assertEqual(os.readlink(self.root / "in/b.hip"), "a.hip")
        self.hipshift("undo", "in")
        self.assertEqual(sorted(os.listdir(self.root / "in")), ["a.cu", "b.cu"])
        self.assertEqual(os.readlink(self.root / "in/b.cu"), "a.cu")

    def test_the_longest_name(self):
        name = "in/" + "n" * 252 + ".cu"
        self.write({name: CUDA})
        self.hipshift("translate", "in", "--in-place")
        self.hipshift("undo", "in")
        self.assertEqual(self.read(name), CUDA)

    def test_git_does_not_see_the_originals(self):
        self.write({"a.cu": CUDA})
        self.commit()
        self.hipshift("translate", ".", "--in-place")
        self.assertEqual(self.git("status", "--short").stdout, " M a.cu\n")

    def test_undo_finishes_after_a_run_that_stopped_at_a_read_only_folder(self):
        self.write({name: CUDA for name in ("a.cu", "pinned/b.cu", "z.cu")}, "in")
        original = self.tree("in")
        program = shutil.copy(HIPSHIFT, self.root)
        user = NOBODY if os.geteuid() == 0 else None
        if user:
            self.home.chmod(0o755)
            self.execute("chown", "-R", user, "in")
        (self.root / "in/pinned").chmod(0o555)
        self.execute(program, "translate", "in", "--in-place", status=2, user=user)
        self.execute(program, "undo", "in", user=user)
        self.assertEqual(self.tree("in"), original)


main("git")
