"""What the tests of simulate, record and verify share."""

import json
import platform
import shutil
from pathlib import Path

from harness import HIPSHIFT, NEWEST, Case, need, need_compiler

HERE = Path(__file__).resolve().parent


class Simulating(Case):
    """Runs hipshift in a ROCm's root, which only sees a copy under /tmp."""

    def setUp(self):
        super().setUp()
        part = Path(HIPSHIFT).parent / "simulator"
        need(platform.machine() == "x86_64" and part.exists(), "the simulator")
        self.installed = self.home / "bin/hipshift"
        shutil.copytree(part, self.home / "libexec/hipshift/simulator")
        self.installed.parent.mkdir()
        shutil.copy(HIPSHIFT, self.installed)

    def in_rocm(self, *words, rocm=NEWEST, **options):
        return self.execute(*need_compiler(rocm).command(self.installed, *words), **options)

    def translate(self, files):
        self.write(files, "in")
        self.hipshift("translate", "in", "-o", "out")

    def verify(self, trace, *words, **options):
        """Returns the JSON report."""
        shutil.copy(trace, self.root / "a.trace")
        return json.loads(self.in_rocm("verify", "out", "--against=a.trace", "--format=json", *words, **options).stdout)

    def line_of(self, name, text):
        """Returns the number of the one line of a file that holds `text`."""
        (number,) = (n for n, line in enumerate(self.read(name).splitlines(), start=1) if text in line)
        return number
