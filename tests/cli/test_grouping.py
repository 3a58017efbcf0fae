"""Text for people is short and starts with the worst. Formats for programs stay complete."""

import json

from harness import Case, main
from samples import CUDA


class Grouping(Case):
    def setUp(self):
        super().setUp()
        self.write({"video.h": "".join(f"nvjpegHandle_t decoder{n};\n" for n in range(300)),
                    "a.cu": "void a() { cudaProfilerStart(); }\ncudaGraphConditionalHandle a;\n",
                    "b.cu": '#include "video.h"\n', "c.cu": '#include "video.h"\nnvjpegStatus_t c;\n',
                    "fine.cu": CUDA}, "my app")

    def places(self, *words):
        lines = self.hipshift("scan", "my app", *words, status=1).stdout.splitlines()
        return [line.split(": ")[0] for line in lines if line.startswith("my app/")]

    def test_a_library_is_one_entry_and_comes_before_lesser_causes(self):
        self.assertEqual(self.places(), ["my app/c.cu:2:1", "my app/video.h:1:1", "my app/video.h:2:1",
                                         "my app/a.cu:2:1", "my app/a.cu:1:12"])
        self.assertIn("= 301 places in 2 files. It blocks 2 units.", self.outputs[-1])

    def test_a_flag_and_the_json_report_have_every_place(self):
        self.assertEqual(len(self.places("--all")), 303)
        self.assertEqual(len(self.report("scan", "my app", status=1)["findings"]), 303)

    def test_a_scan_ends_with_a_plan_whose_command_runs(self):
        plan = self.hipshift("scan", "my app", status=1).stdout.split("\nPlan\n")[1]
        self.assertIn("Builds as it is: 1 of 4 units", plan)
        self.assertIn("Needs a decision: 2 causes, in 3 units", plan)
        self.assertTrue(plan.endswith("Next: `hipshift translate 'my app' -o 'my app-hip' --check`\n"))

    def test_any_number_of_causes_fits_in_150_lines(self):
        self.write({"many.c": "".join(f"#error number {n}\n" for n in range(500))})
        text = self.hipshift("check", "many.c", *self.fake_hipcc(), status=1).stdout
        self.assertLessEqual(text.count("\n"), 150)
        self.assertTrue(text.startswith("many.c:1:2: error:"))
        self.assertRegex(text, r"There are \d+ more causes. --all prints")

    def test_the_page_names_no_folder_above_the_project(self):
        page = self.hipshift("scan", self.root / "my app", "--format=html", status=1).stdout
        self.assertNotIn(str(self.root), page)
        self.assertIn("301 places in 2 files", page)

    def test_sarif_has_paths_from_the_top_of_the_checkout(self):
        self.git("init", "-q")
        self.environment.pop("GITHUB_WORKSPACE", None)
        run = json.loads(self.hipshift("scan", ".", "--format=sarif", cwd="my app", status=1).stdout)["runs"][0]
        self.assertEqual(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "my%20app/a.cu")

    def test_junit_does_not_repeat_a_headers_errors_without_end(self):
        self.assertLess(len(self.hipshift("scan", "my app", "--format=junit", status=1).stdout), 10_000)


main("git")
