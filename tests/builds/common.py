"""What the tests of builds share: a scratch folder, and a small CUDA program to build in it."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

HIPSHIFT = os.environ["HIPSHIFT"]

# One device function is called across units, and the host files call CUDA.
PROGRAM = {
    "include/scale.h": """#pragma once
#include <cuda_runtime.h>
cudaError_t scale(float *values);
""",
    "scale.cu": """#include "scale.h"
__device__ float factor(float value);
__global__ void scaleKernel(float *values) { values[threadIdx.x] *= factor(values[0]); }
cudaError_t scale(float *values) {
  scaleKernel<<<1, 32>>>(values);
  return cudaGetLastError();
}
""",
    "factor.cu": """#if !defined(__OPTIMIZE__) || defined(__FAST_MATH__) || __cplusplus < 201703L
#error nvcc optimises C++17 and keeps NaN
#endif
__device__ float factor(float value) { return value + 1; }
""",
    "devices.c": """#include <cuda_runtime_api.h>
int devices(void) {
  int class = 0; /* Not C++. */
  return cudaGetDeviceCount(&class) == cudaSuccess ? class : 0;
}
""",
    "main.cpp": """#include "scale.h"
extern "C" int devices();
int main() {
  float *values;
  return devices() && cudaMalloc(&values, 128) == cudaSuccess ? scale(values) : 0;
}
""",
}


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hipshift-test-")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)

    def write(self, files, folder="in"):
        for name, text in files.items():
            path = self.root / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def call(self, *command, status=0, **environment):
        """Gives all that it printed. With `status` None, it must fail."""
        result = subprocess.run(
            [str(word) for word in command], cwd=self.root, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", check=False,
            env={**os.environ, "XDG_CACHE_HOME": str(self.root / "cache"), **environment})
        if status is None:
            self.assertNotEqual(result.returncode, 0, result.stdout)
        else:
            self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def translate(self, *options, status=0, source="in", output="out"):
        """Gives the findings' ids and lines."""
        report = self.call(HIPSHIFT, "translate", source, "-o", output, "--format", "json",
                           *options, status=status)
        return [(finding["id"], finding["line"]) for finding in json.loads(report)["findings"]]

    def assert_has_kernel(self, program, gpu="gfx90a"):
        """A kernel's descriptor is only in linked device code."""
        image = (self.root / program).read_bytes()
        self.assertTrue(b"_Z11scaleKernelPf.kd" in image, "no kernel")
        self.assertTrue(f"amdgcn-amd-amdhsa--{gpu}".encode() in image, f"no code for {gpu}")
        self.assertFalse(b"amdgcn-amd-amdhsa--gfx803" in image, "built for hipcc's default")
