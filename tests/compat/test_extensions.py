"""PyTorch extensions, whole: their setup.py, their types, their warps, and --check."""

import json
import sys

from harness import NEWEST, ROOT, Case, main, need_compiler, provokes

TORCH = {
    "torch/__init__.py": "from . import version\n",
    "torch/version.py": "import os\nhip = os.environ.get('HIP', '7.2')\n",
    "torch/utils/hipify/__init__.py": "__version__ = '2.0.0'\n",
    "torch/utils/hipify/hipify_python.py": "hipify = None\n",
    "torch/utils/cpp_extension.py": "import json\nCUDA_HOME = None\nclass BuildExtension: pass\n"
                                    "def CUDAExtension(name, sources, **named): print(json.dumps([sources, named]))\n"
                                    "def load(**named): print(json.dumps(named))\n",
    "torch/include/c10/hip/HIPStream.h": "#ifndef USE_ROCM\n#error\n#endif\nint current_stream();\n",
}
SETUP = '''"""A docstring.
import nothing
"""
from __future__ import annotations
import glob, subprocess
from torch.utils.cpp_extension import CUDA_HOME, CUDAExtension

flags = ["-O3", "--use_fast_math", "--threads", "4", "-Xcompiler", "-fPIC,-Wall", "-DWITH_CUDA", "--fmad=false",
         "-U__CUDA_NO_HALF_OPERATORS__", "-Xptxas -v"]
for level in 80, 90:
    flags += ["-gencode", f"arch=compute_{level},code=sm_{level}"]
if CUDA_HOME and "release 12" in subprocess.check_output([CUDA_HOME + "/bin/nvcc", "-V"], text=True):
    flags.append("-DNEW")
CUDAExtension("a", sorted(glob.glob("src/*.cu") + glob.glob("src/*.cpp")), libraries=["cublas", "m"],
              extra_compile_args={"nvcc": flags})
'''
SHUFFLE = "__device__ inline int {}(int x) {{ return __shfl_xor_sync(~0u, x, {} / 2); }}\n"


class Extension(Case):
    def setUp(self):
        super().setUp()
        self.write(TORCH, self.home / "site")
        self.environment["PYTHONPATH"] = f"{self.home / 'site'}:{ROOT / 'python'}"

    def translate(self, *words, **options):
        return self.findings("translate", "p", "--profile=pytorch-v2", "--rocm=7.2", *(words or ["--in-place"]), **options)

    def compile(self, *words):
        self.execute(*need_compiler(NEWEST).command("hipcc"), "--offload-arch=gfx942", "-c", *words)

    def test_setup_builds_the_translation_with_flags_that_hipcc_takes(self):
        self.write({"p/setup.py": SETUP, "p/src/k.cu": "__global__ void k() {}\n", "p/src/bind.cpp": "cudaStream_t s;\n"})
        for folder, words in ("out", ["-o", "out"]), ("p", ["--in-place"]), ("p", ["--in-place"]):
            self.assertEqual(self.translate(*words), [])
            self.assertEqual(self.read(f"{folder}/setup.py").count("build_translation"), 1)
            sources, named = json.loads(self.execute(sys.executable, "-B", "setup.py", cwd=folder).stdout)
            self.assertEqual((sources, named["libraries"]), (["src/bind_hip.cpp", "src/k.hip"], ["hipblas", "m"]))
        flags = named["extra_compile_args"]["nvcc"]
        self.assertEqual(flags[flags.index("-O3"):], [
            "-O3", "-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt", "-fPIC", "-Wall",
            "-DWITH_CUDA", "-Xarch_device", "-ffp-contract=off", "-U__HIP_NO_HALF_OPERATORS__", "-DNEW"])
        self.compile(*flags, "p/src/k.hip")
        sources, named = json.loads(self.execute(sys.executable, "-B", "setup.py", cwd="p", env={"HIP": ""}).stdout)
        self.assertIn("src/k.cu", sources)
        self.assertIn("--use_fast_math", named["extra_compile_args"]["nvcc"])

    def test_what_a_script_cannot_have_is_reported(self):
        self.write({"p/setup.py": "import torch.utils.cpp_extension as e\ne.CUDAExtension(torch.version.cuda)\n",
                    "p/jit.py": "from torch.utils.cpp_extension import load\nload(extra_cuda_cflags=[])\n",
                    "p/notes.py": "import os  # cpp_extension has CUDAExtension\n"})
        self.assertEqual(self.translate(), [("other-build", "p/jit.py", 2), ("build-differs", "p/setup.py", 2)])

    def test_use_in_torch_maps_the_flags_too(self):
        out = self.execute(sys.executable, "-B", "-c", """import hipify_torch
hipify_torch.use_in_torch()
from torch.utils.cpp_extension import load
load(extra_cuda_cflags=["-lineinfo", "--expt-relaxed-constexpr"])""").stdout
        self.assertEqual(json.loads(out)["extra_cuda_cflags"][-1], "-gline-tables-only")

    def test_hipify_takes_either_order_of_arguments(self):
        self.write({"p/a.cu": "cudaStream_t s;\n", "p/b.cu": "cudaStream_t s;\n"})
        self.execute(sys.executable, "-B", "-c", """from hipify_torch.v2.hipify_python import hipify
hipify("p", False, [".cu"], [".h"], "pytorchs", [], ["*/a.cu"], [], False, [], False, True, True)
hipify("p", False, [".cu"], [".h"], [], "theirs", [], ["*/b.cu"], "", [], False, [], False, True, True)""")
        self.assertEqual([sorted(self.tree(name)) for name in ("pytorchs", "theirs")],
                         [["a.cu", "a.hip", "b.cu"], ["a.cu", "b.cu", "b.hip"]])

    def test_an_included_file_of_any_ending_is_translated(self):
        self.write({"p/sum.inl": SHUFFLE.format("sum", 32), "p/k.cu": '#include "sum.inl"\n'})
        self.translate()
        self.compile("p/k.hip")

    def test_only_the_files_that_ask_for_the_hardwares_warps_get_them(self):
        self.write({"p/asks.cu": '#include "shared.h"\n' + SHUFFLE.format("a", "C10_WARP_SIZE"),
                    "p/other.cu": '#include "shared.h"\n' + SHUFFLE.format("b", 32), "p/shared.h": SHUFFLE.format("c", 32),
                    "p/own.cu": "#define WARP_SHFL(x) __shfl_sync(~0u, x, 0)\n__device__ int d() { return WARP_SHFL(1); }\n"})
        self.assertIn(("mixed-warp-widths", "p/shared.h", 1), self.translate())
        self.assertEqual([name for name, text in self.tree("p").items() if b"WARP_NATIVE_H" in text], ["asks.hip"])

    @provokes("host-warp-size")
    def test_warp_size_stays_a_constant_in_a_rocm_branch(self):
        self.write({"p/k.cu": "#ifdef USE_ROCM\nconstexpr int lanes = warpSize;\n#endif\n"
                              '__global__ void k() { static_assert(lanes == 64, ""); }\n'})
        self.assertEqual(self.translate(), [("host-warp-size", "p/k.cu", 2)])
        self.assertEqual(self.translate("--in-place", "--arch=gfx942"), [])
        self.compile("-DUSE_ROCM", "p/k.hip")

    def test_small_floats_mix_with_pytorchs_and_rocms(self):
        self.write({"torch.h": """#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
struct BFloat16 {
  unsigned short x;
  __device__ BFloat16(float);
  __device__ BFloat16(const __hip_bfloat16 &value) : x(__builtin_bit_cast(unsigned short, value)) {}
  __device__ operator float() const { return __builtin_bit_cast(float, x << 16); }
};
__device__ inline __hip_fp8_e4m3 same(__hip_fp8_e4m3 value) { return value; }
""", "p/k.cu": """#include <cuda_fp8.h>
#include <torch.h>
__global__ void k(BFloat16 *out, __nv_bfloat16 *in, __nv_fp8_e4m3 *small) {
  out[0] = in[0];
  out[1] = BFloat16(in[1]);
  in[2] = static_cast<__nv_bfloat16>(out[2]);
  small[0] = same(small[1]);
}
"""})
        self.translate()
        self.compile("-I.", "-D__HIP_NO_HALF_OPERATORS__", "-D__HIP_NO_HALF_CONVERSIONS__", "p/k.hip")

    def test_ldg_takes_pytorchs_half(self):
        self.write({"p/k.cu": "namespace c10 { struct alignas(2) Half { unsigned short x; }; }\n"
                              "template <class T> __global__ void k(T *p) { p[0] = __ldg(p + 1); }\n"
                              "template __global__ void k(c10::Half *);\ntemplate __global__ void k(float *);\n"})
        self.translate()
        self.compile("p/k.hip")

    def test_check_finds_pytorchs_headers(self):
        self.write({"p/a.cpp": "#include <c10/cuda/CUDAStream.h>\nint stream = current_stream();\n"})
        hipcc = " ".join(need_compiler(NEWEST).command("hipcc"))
        self.assertEqual(self.translate("-o", "out", "--check", "--depth=syntax", "--hipcc", hipcc), [])
        self.execute("mv", self.home / "site/torch/include/c10/hip", self.home / "elsewhere")
        found = self.translate("-o", "out", "--check", "--depth=syntax", "--hipcc", hipcc, status=1)
        self.assertEqual({each[0] for each in found}, {"not-checked", "missing-header"})


main("hipcc")
