"""A temporary project in which a test runs hipshift as a user would."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from machine import require_tools

HIPSHIFT = os.environ["HIPSHIFT"]
SOURCE_DIR = Path(os.environ["HIPSHIFT_SOURCE_DIR"])

# A call that ROCm has no counterpart of.
UNSUPPORTED = "cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0);"

# Stands in for hipcc where a test is about what goes on around it. It fails at each #error in
# the unit, and runs what follows "// run:" there.
STAND_IN = r"""#!/bin/sh
for word; do [ "$last" = -c ] && unit=$word; last=$word; done
[ -n "$unit" ] || exit 0
eval "$(sed -n 's,^// run:,,p' "$unit")"
! grep -n '^#error' "$unit" | sed "s|:#error|:2: error:|; s|^|$unit:|" | grep . >&2
"""


class Project(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.home)
        self.root = self.home / "project"
        self.root.mkdir()
        (self.home / "tmp").mkdir()
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("GIT", "CCACHE"))},
            "XDG_CACHE_HOME": str(self.home / "cache"),
            "TMPDIR": str(self.home / "tmp"),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "NOTES": str(self.home),
        }

    def write(self, files):
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        self.assertIn(old, text)
        (self.root / name).write_text(text.replace(old, new, 1))

    def program(self, name, text):
        path = self.home / name
        path.write_text(text)
        path.chmod(0o755)
        return str(path)

    def stand_in(self):
        return ["--hipcc", self.program("hipcc", STAND_IN)]

    def execute(self, *words, status=0, cwd=""):
        done = subprocess.run(words, cwd=self.root / cwd, env=self.environment, text=True,
                              errors="replace", capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def hipshift(self, *words, **keywords):
        return self.execute(HIPSHIFT, *words, **keywords)

    def report(self, command, *words, **keywords):
        return json.loads(self.hipshift(command, "--format", "json", *words, **keywords).stdout)

    def compiled(self, *words, **keywords):
        """The names of the units for which `check` ran the compiler."""
        lines = self.hipshift("check", "-v", *words, **keywords).stderr.splitlines()
        return sorted(Path(line.split(" -c ")[1].split()[0]).name
                      for line in lines if line.startswith("run") and " -c " in line)

    def git(self, *words, **keywords):
        return self.execute("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
                            *words, **keywords)

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--message=change")


def places(findings):
    return [(finding["file"], finding["line"], finding["id"]) for finding in findings]


def statuses(report):
    return {unit["file"]: unit["status"] for unit in report["units"]}


def main(*tools):
    require_tools(*tools)
    unittest.main()
