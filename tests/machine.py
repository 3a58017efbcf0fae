"""What the tests need of the machine. Without it a test is skipped, aloud; in CI it fails."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROCM57 = str(ROOT / "tools/rocm57")
ROCM57_INCLUDE = Path(os.environ.get("ROCM57_ROOT", "/opt/trixie"), "usr/include")
ROCM57_NAME = "ROCm 5.7 (`tools/rocm57 true` installs it, and it runs as root)"


def has_rocm57():
    return (ROCM57_INCLUDE / "thrust").is_dir() and os.geteuid() == 0


def require(found, what):
    """Gives `found`, or ends the script."""
    if not found:
        print(f"{what} is missing")
        sys.exit(1 if os.environ.get("CI") else 77)
    return found


def require_tools(*names):
    return [require(shutil.which(name), name) for name in names]


def need(found, what):
    """For one case of a unittest script."""
    if not found:
        raise (AssertionError if os.environ.get("CI") else unittest.SkipTest)(f"{what} is missing")


def cuda_include():
    """nvcc is asked for its headers, since the one on the PATH may be a wrapper."""
    steps = subprocess.run([*require_tools("nvcc"), "--dryrun", "-E", "-x", "cu", os.devnull],
                           capture_output=True, text=True, check=True).stderr
    return Path(re.search(r'^#\$ INCLUDES="-I([^"]+)"', steps, re.MULTILINE)[1]).resolve()
