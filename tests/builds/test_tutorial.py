"""Runs the tutorial's commands with the newest ROCm, and looks for the output that it shows."""

import re

from harness import HIPSHIFT, NEWEST, ROOT, Case, main, need_compiler

BLOCKS = re.findall(r"^```(sh|text)\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL | re.MULTILINE)
DIVIDER = "--- end of a block ---"
IDENTITY = {f"GIT_{role}_{field}": value for role in ("AUTHOR", "COMMITTER")
            for field, value in (("NAME", "test"), ("EMAIL", "test@example.invalid"))}


class Tutorial(Case):
    def test_each_step_does_what_the_page_says(self):
        # hipcc and make run in ROCm's root, and all else outside it.
        for tool in "hipcc", "make":
            self.program(f"bin/{tool}", f'#!/bin/sh\nPATH=/usr/bin:/usr/sbin exec {ROOT}/tools/rocm {need_compiler(NEWEST).name} {tool} "$@"\n')
        (self.home / "bin/hipshift").symlink_to(HIPSHIFT)
        script = "set -e\n"
        shown = []
        for kind, text in BLOCKS:
            if kind == "sh":
                script += re.sub(r"(?m)^(.*)# exits with 1$", r"if \1; then exit 9; else [ $? = 1 ]; fi", text)
                script += f"echo '{DIVIDER}'\n"
                shown.append([])
            else:
                shown[-1] = text.splitlines()
        path = f"{self.home}/bin:{self.environment['PATH']}"
        printed = self.execute("bash", "-c", script, env={"PATH": path, "EXAMPLES": str(ROOT / "examples"), **IDENTITY})
        self.assertGreater(sum(map(len, shown)), 5)
        for lines, output in zip(shown, printed.stdout.split(DIVIDER)[:-1], strict=True):
            for line in lines:
                self.assertIn(line, output.splitlines())


main("git")
