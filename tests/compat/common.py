"""Runs hipshift in a folder of its own for each test."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from machine import ROOT as SOURCE_DIR

HIPSHIFT = os.environ["HIPSHIFT"]

CUDA = "#include <cuda_runtime.h>\nvoid f(void *p) { cudaFree(p); cudaFree(0); }\n"
HIP = "#include <hip/hip_runtime.h>\nvoid f(void *p) { hipFree(p); hipFree(0); }\n"
LAUNCH = "__global__ void k(int) {}\nvoid g() { k<<<1, 2>>>(3); }\n"
BLAS = "#include <cublas_v2.h>\nvoid f(cublasHandle_t h) { cublasDestroy(h); }\n"
UNSUPPORTED = "#include <cuda_runtime.h>\nvoid f() { cudaGraphicsEGLRegisterImage(0, 0, 0); }\n"


class Case(unittest.TestCase):
    command = ()

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, files):
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def files(self, folder="."):
        top = self.root / folder
        return sorted(str(p.relative_to(top)) for p in top.rglob("*") if p.is_file())

    def execute(self, *words, code=0, env=None):
        done = subprocess.run(
            words, cwd=self.root, capture_output=True, text=True, env={**os.environ, **(env or {})}
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done

    def call(self, *words, **options):
        return self.execute(HIPSHIFT, *self.command, *words, **options)
