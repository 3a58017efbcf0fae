"""What users stored with the released commit ab47379 still opens whole.

The files under ab47379/ were written for, or by, that program. They are never made again: a change
that fails here would break somebody's project.
"""

import json
import shutil

from harness import ROOT, Case, main, places, provokes

STORED = ROOT / "tests/stored/ab47379"
DROP = "void drop(void *p) { cudaFree(p); }\n"


class Stored(Case):
    def restore(self, folder):
        shutil.copytree(STORED / folder, self.root, dirs_exist_ok=True)


class Settings(Stored):
    def test_every_key_of_the_config_has_its_effect(self):
        self.restore("config")
        findings = self.report("translate", ".", "-o", "../out", status=1)["findings"]
        output = self.read("../out/a.cu")
        for key, effect in {"launch": "hipLaunchKernelGGL(idle, 1, 2", "maps": "hipOwn()",
                            "include": "cudaMalloc(1); hipFree(0)"}.items():
            self.assertIn(effect, output, key)
        self.assertNotIn("hipshift::warp_size", output, "warp")
        self.assertEqual([self.read("../out/vendor/theirs.cu"), self.read("../out/made.gen.cu")],
                         [DROP, DROP], "exclude")
        severities = {finding["id"]: finding["severity"] for finding in findings}
        for each, severity in {"unsupported": "warning", "device-launch": "note", "spin-lock": "error",
                               "bad-comment": None, "rocm-release": "error"}.items():
            self.assertEqual(severities.get(each), severity, each)

    def test_every_finding_id_can_still_be_given_a_severity(self):
        self.write({"a.cu": DROP})
        self.hipshift("scan", "a.cu", "--config", STORED / "every-id.toml")

    def test_every_kind_of_row_and_directive_has_its_effect(self):
        self.restore("map")
        translate = ["translate", "in", "--map", "own.map", "-o", "out"]
        findings = self.report(*translate, status=1)["findings"]
        self.assertEqual([(f["id"], f["line"], f["advice"]) for f in findings if "'old" in f["message"]],
                         [("behaves-differently", 16, "It rounds down."),
                          ("unsupported", 17, "Use newOther.")])
        self.assertEqual(self.read("out/a.cu"), self.read("expected.cu"))
        self.assertIn("return inC();", self.read("out/b.c"))
        self.hipshift(*translate, "--warp=native", "--rocm=6.2", status=1)
        self.assertRegex(self.read("out/a.cu"), r"(?s)onDeviceNative\(\).*newLate\(\)")
        self.assertIn("own", self.report("scan", "in", "--map=own.map", status=1)["summary"]["libraries"])


class Reports(Stored):
    def setUp(self):
        super().setUp()
        self.restore("check")
        # The header's error would be gone if nothing called its function.
        self.edit("includer.cu", "\n", "\nvoid use() { show(); }\n")

    def test_a_baseline_knows_all_that_it_lists_and_nothing_else(self):
        check = ["check", ".", "--baseline=baseline.json", *self.fake_hipcc()]
        report = self.report(*check)
        self.assertEqual((report["findings"], report["baseline"]["fixed"]), ([], []))
        self.write({"fine.cu": "#error new\n", "broken.cu": "int fixed;\n"})
        report = self.report(*check, status=1)
        self.assertEqual(places(report["findings"]), [("compile-error", "fine.cu", 1)])
        self.assertEqual([finding["file"] for finding in report["baseline"]["fixed"]], ["broken.cu"])

    def test_shards_merge_with_every_field(self):
        names = ["shard-1.json", "shard-2.json"]
        shards = [json.loads(self.read(name)) for name in names]
        merged = self.report("merge", *names, status=1)
        for part in "findings", "units":
            stored = [entry for shard in shards for entry in shard[part]]
            self.assertEqual(len(merged[part]), len(stored), part)
            for entry in stored:
                self.assertTrue(any(entry.items() <= now.items() for now in merged[part]), entry)
        self.assertLessEqual(shards[0]["summary"].keys() - {"shard"}, merged["summary"].keys())
        self.assertEqual((merged["summary"]["compiled"], merged["summary"]["units"]), (3, 4))
        self.assertEqual(self.report("merge", *names, "--baseline=baseline.json")["findings"], [])


class Output(Stored):
    def setUp(self):
        super().setUp()
        self.restore("output")

    @provokes("output-edited")
    def test_edits_by_hand_merge_with_a_new_translation(self):
        self.edit("in/edited.cu", "third", "last")
        self.edit("in/notes.txt", "four", "FOUR")
        self.edit("in/100% plain.cu", "recent", "changed")
        (self.root / "in/gone.cu").unlink()
        self.assertCountEqual(self.findings("translate", "in", "-o", "out"),
                              [("output-edited", "out/edited.cu", 1), ("output-edited", "out/notes.txt", 1)])
        self.hipshift("translate", "in", "-o", "fresh")
        self.edit("fresh/edited.cu", "first(void *p) {", "first(void *p) { /* by hand */")
        self.edit("fresh/notes.txt", "one", "ONE")
        kept = {name: (STORED / "output/out" / name).read_bytes() for name in ("mine.txt",)}
        self.assertEqual(self.tree("out"), {**self.tree("fresh"), **kept})

    @provokes("output-conflict")
    def test_an_edit_that_conflicts_is_kept(self):
        self.edit("in/edited.cu", "first", "other")
        self.hipshift("translate", "in", "-o", "out", status=2)
        self.assertIn("/* by hand */", self.read("out/edited.cu"))
        self.assertRegex(self.read("out/edited.cu.merge"), r"(?s)<<<<<<<.*by hand.*=======.*other.*>>>>>>>")


class InPlace(Stored):
    def test_undo_takes_back_a_new_run_and_then_each_stored_one(self):
        self.restore("in-place")
        self.write({"tree/newest.cu": DROP})
        stored = self.tree("tree")
        self.hipshift("translate", "tree", "--in-place")
        self.assertNotEqual(self.tree("tree"), stored)
        for expected in (stored, {**stored, "later.cu": DROP.encode()},
                         {**dict.fromkeys(["a.cu", "later.cu", "newest.cu"], DROP.encode()),
                          "sub/b.cpp": b'#include "../a.cu"\n'}):
            self.hipshift("undo", "tree")
            self.assertEqual(self.tree("tree"), expected)


main()
