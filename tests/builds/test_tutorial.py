"""Runs the tutorial's commands with the newest ROCm, and looks for the output that it shows."""

import re
import shutil
from pathlib import Path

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
        # A program that hipshift runs needs that root too, which sees only /tmp.
        shutil.copytree(Path(HIPSHIFT).parent / "simulator", self.home / "installed/simulator")
        shutil.copytree(ROOT / "examples", self.home / "examples")
        program = shutil.copy(HIPSHIFT, self.home / "installed")
        self.program("bin/hipshift", f'#!/bin/sh\ncase $1 in simulate | verify) PATH=/usr/bin:/usr/sbin exec {ROOT}/tools/rocm '
                                     f'{NEWEST.name} {program} "$@" ;; esac\nexec {program} "$@"\n')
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
        printed = self.execute("bash", "-c", script, env={"PATH": path, "EXAMPLES": str(self.home / "examples"), **IDENTITY})
        self.assertGreater(sum(map(len, shown)), 5)
        for lines, output in zip(shown, printed.stdout.split(DIVIDER)[:-1], strict=True):
            for line in lines:
                self.assertIn(line, output.splitlines())


main("git")
