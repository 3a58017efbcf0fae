"""Runs the program as a user does, in a scratch folder."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from machine import ROOT

HIPSHIFT = os.environ.get("HIPSHIFT", str(ROOT / "build/release/hipshift"))
CUDA = "void drop(void *p) { cudaFree(p); }\n"
HIP = "#include <hip/hip_runtime.h>\nvoid drop(void *p) { hipFree(p); }\n"
WARP = "__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }\n"


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(dir="/tmp")
        self.addCleanup(folder.cleanup)
        self.work = Path(folder.name)

    def write(self, files):
        for name, content in files.items():
            path = self.work / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.work / name).read_bytes().decode()

    def tree(self, name):
        root = self.work / name
        return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*")
                if path.is_file() and ".hipshift" not in path.parts}

    def hipshift(self, *words, status=0, through=(), **options):
        result = subprocess.run([*through, HIPSHIFT, *words], cwd=self.work, capture_output=True,
                                timeout=300, check=False, **options)
        self.assertEqual(result.returncode, status, (result.stdout + result.stderr)[-2000:])
        return result

    def report(self, *words, status=0, **options):
        return json.loads(self.hipshift(*words, "--format", "json", status=status, **options).stdout)

    def findings(self, *words, status=0, **options):
        return [(f["id"], f["file"], f["line"])
                for f in self.report(*words, status=status, **options)["findings"]]

    def refusal(self, *words):
        return self.hipshift(*words, status=2).stderr.decode()
