"""What holds of every translation, on files saved in many ways and on seeded mixtures of code."""

import random
import re
import unittest

from support import CUDA, HIP, ROOT, Case

SAMPLE = ('// REMARK\n#include "sub/own.h"\n#define DROP(p) \\\n  cudaFree(p)\n'
          '__device__ int f(int v) { return __shfl_sync(~0u, v, 0) + cublasSdot(); } // REMARK\n' + CUDA)


class SavedForms(Case):
    def translated(self, content):
        self.write({"in/a.cu": content, "in/sub/own.h": "__device__ int cublasSdot() { return 0; }\n"})
        self.hipshift("translate", "in", "-o", "out")
        return (self.work / "out/a.cu").read_bytes()

    def test_each_form_gives_the_same_translation_and_stays(self):
        plain = self.translated(SAMPLE).decode()
        self.assertIn("cublasSdot", plain)
        forms = {
            "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
            "CR": lambda text: text.replace("\n", "\r").encode(),
            "byte-order mark": lambda text: text.encode("utf-8-sig"),
            "UTF-16 LE": lambda text: ("\ufeff" + text.replace("REMARK", "größe 𝄞")).encode("utf-16-le"),
            "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
            "Latin-1": lambda text: text.replace("REMARK", "café").encode("latin-1"),
            "Shift-JIS": lambda text: text.replace("REMARK", "機能の表").encode("shift_jis"),
            "GBK": lambda text: text.replace("REMARK", "释放 淺").encode("gbk"),
            "no final newline": lambda text: text.rstrip().encode(),
            "backslash in an include": lambda text: text.replace("sub/own", "sub\\own").encode(),
        }
        for name, form in forms.items():
            with self.subTest(name):
                self.assertEqual(self.translated(form(SAMPLE)), form(plain))

    def test_a_name_split_by_a_splice(self):
        self.assertEqual(self.translated(CUDA.replace("cudaFree", "cuda\\\nFree")).decode(), HIP)


class Mixtures(Case):
    """Files made of the rule fixtures' lines: shuffled, cut short, and salted with marked comments."""

    def mixture(self, lines, rng, number):
        start = rng.randrange(len(lines))
        picked = lines[start:start + rng.randrange(1, 25)] + rng.choices(lines, k=rng.randrange(4))
        return "".join(f"{line}\n/* mark {number}.{n} cudaFree(<<< */\n" if rng.random() < 0.2 else line + "\n"
                       for n, line in enumerate(picked))

    def test_any_jobs_agree_comments_stay_and_a_second_pass_changes_nothing(self):
        lines = [line[1:] for fixture in sorted((ROOT / "tests/rules").glob("*.diff"))
                 for line in fixture.read_text().splitlines() if line[:1] in (" ", "-")]
        rng = random.Random(1)
        self.write({f"in/{n}.{rng.choice(['cu', 'cu', 'cuh', 'cpp'])}": self.mixture(lines, rng, n)
                    for n in range(300)})
        reports = [self.report("translate", "in", "-o", f"out{jobs}", "-j", str(jobs), status=1)
                   for jobs in (1, 5)]
        self.assertEqual(reports[0]["findings"], reports[1]["findings"])
        self.assertNotIn("edit-conflict", {finding["id"] for finding in reports[0]["findings"]})
        output = self.tree("out1")
        self.assertEqual(output, self.tree("out5"))
        for name, content in self.tree("in").items():
            marks = re.compile(rb"/\* mark .*\*/")
            self.assertEqual(marks.findall(output[name]), marks.findall(content), name)
        self.hipshift("translate", "out1", "-o", "again", status=1)
        for name, content in self.tree("again").items():
            with self.subTest(name):
                self.assertEqual(content.decode(), output[name].decode())


if __name__ == "__main__":
    unittest.main()
