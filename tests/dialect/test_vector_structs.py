"""hipshift/vector_structs.h gives CUDA's vector types, and all of ROCm still takes them."""

import shutil

from harness import NEWEST, NVCC, ROCMS, ROOT, Case, main, need_compiler

SCALARS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "longlong",
           "ulonglong", "float", "double"]

# This is valid C and C++, and prints all that a program can tell of each type's layout.
LAYOUT = "#include <stdio.h>\nint main(void) {\n" + "".join(
    f'  {{ {name}{size} v = make_{name}{size}({", ".join(["-1"] * size)});\n'
    f'    printf("{name}{size} %zu %zu %zu %d\\n", sizeof v, __alignof__(v), sizeof v.x, v.x < 0); }}\n'
    for name in SCALARS for size in range(1, 5)) + "}\n"

RUNTIME = """\
#include "vector_structs_required.h"
#include <hip/hip_runtime.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
template <class T, class = void> constexpr bool adds = false;
template <class T> constexpr bool adds<T, decltype(void(T() + T()))> = true;
static_assert(std::is_aggregate_v<float4> && !adds<float2> && !adds<hipDoubleComplex> && adds<int>);
__global__ void work(hipTextureObject_t texture, hipSurfaceObject_t surface, float4 *f, char4 *c) {
  *f = tex2D<float4>(texture, 1, 2);
  *c = tex1Dfetch<char4>(texture, 1);
  surf2Dwrite(*c, surface, tex1D<unsigned char>(texture, 1), tex3D<short2>(texture, 1, 2, 3).y);
  const auto [x, y, z, w] = __ldg(f);
  f->x = hipCmulf({x, y}, __half22float2(__float22half2_rn({z, w}))).x;
}
hipChannelFormatDesc format() { return hipCreateChannelDesc<uchar4>(); }
"""

LIBRARIES = """\
#include "vector_structs_required.h"
#include "vector_structs_floats.h"
#include <hipfft/hipfft.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
{support}
__host__ __device__ float4 operator+(float4 a, float4 b) {{ return {{a.x + b.x}}; }}
float4 sum(thrust::device_vector<float4> &all) {{ return thrust::reduce(all.begin(), all.end(), float4{{}}); }}
__global__ void work(hiprandStatePhilox4_32_10_t *state, float4 *out) {{
  using Sum = hipcub::BlockReduce<float4, 64>;
  __shared__ Sum::TempStorage storage;
  *out = Sum(storage).Sum(hiprand_normal4(state) + hiprand_uniform4(state));
  out->y = hiprand_normal2_double(state).x + hiprand_log_normal4(state, 0, 1).x + hiprand4(state).x;
}}
"""

# The hardware gives a texel as four 32-bit values, and takes it so.
TEXELS = """\
#include "vector_structs_required.h"
#include <stdio.h>
int main() {
  const char2 read = __hipMapVector<char, 2>(int4{-3, 4, 5, 6});
  const int4 written = __hipMapVector<int, 4>(char2{-3, 4});
  printf("%d %d, %d %d %d %d", read.x, read.y, written.x, written.y, written.z, written.w);
}
"""


class VectorStructs(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "include/hipshift/support", self.root, dirs_exist_ok=True)

    def run_on_host(self, compiler, name):
        rocm = need_compiler(NEWEST)
        self.execute(*rocm.command(compiler, "-Wall", "-Werror", "-Wno-type-limits", name))
        return self.execute(*rocm.command("./a.out")).stdout

    def test_layout_is_nvccs_in_c_and_in_cxx(self):
        include = '#include "vector_structs_required.h"\n#include <hip/hip_runtime_api.h>\n'
        self.write({"cuda.cu": LAYOUT, "layout.c": include + LAYOUT, "layout.cpp": include + LAYOUT})
        self.execute(*need_compiler(NVCC).command("-w", "cuda.cu", "-o", "cuda"))
        expected = self.execute("./cuda").stdout
        self.assertIn("double4 32 16 8 1\n", expected)
        self.assertEqual(self.run_on_host("gcc", "layout.c"), expected)
        self.assertEqual(self.run_on_host("g++", "layout.cpp"), expected)

    def test_every_release_takes_them(self):
        self.write({"main.cu": RUNTIME})
        for rocm in ROCMS.values():
            with self.subTest(rocm.name):
                need_compiler(rocm)
                # The MI300 has no texture units.
                self.execute(*rocm.command("hipcc", "--offload-arch=gfx90a", "-std=c++17", "-Wall",
                                           "-Werror", "-c", "main.cu"))

    def test_libraries_and_support_headers_take_them(self):
        for release in ("5.7", "6.4", "7.2"):
            with self.subTest(release):
                rocm = need_compiler(ROCMS[release])
                # The first needs OpenGL, and the second can't stand beside warp.h.
                left_out = {"gl_interop.h", "warp_native.h"}
                left_out |= {header for header, library in (("blas_lt.h", "hipblaslt"), ("blas_lt_descriptors.h", "hipblaslt"),
                                                            ("nccl_status.h", "rccl"))
                             if not (rocm.include / library).is_dir()}
                names = sorted({path.name for path in self.root.glob("*.h")} - left_out)
                support = "".join(f'#include "{name}"\n' for name in names)
                self.write({"main.cu": LIBRARIES.format(support=support)})
                self.execute(*rocm.hipcc("-std=c++17", "-fsyntax-only", "--cuda-device-only", "main.cu"))

    def test_host_compiler_takes_them_with_an_older_rocrand(self):
        self.write({"state.cpp": '#include "vector_structs_required.h"\n#include <hiprand/hiprand_kernel.h>\n'
                                 "struct Body { float4 at; int id; } body = {1, 2, 3, 4, 5};\n"})
        self.execute(*need_compiler(ROCMS["6.4"]).command("g++", "-fsyntax-only", "state.cpp"))

    def test_texels_convert_member_by_member(self):
        self.write({"texels.cpp": TEXELS})
        self.assertEqual(self.run_on_host("g++", "texels.cpp"), "-3 4, -3 4 0 0")

    def test_coming_after_hip_stops_only_code_that_needs_them(self):
        late = '#include <hip/hip_vector_types.h>\n#include "{}"\n'
        self.write({"needs.cpp": late.format("vector_structs_required.h"),
                    "takes.cpp": late.format("vector_structs.h")})
        command = need_compiler(NEWEST).command("g++", "-D__HIP_PLATFORM_AMD__", "-fsyntax-only")
        self.assertIn("before HIP's headers", self.execute(*command, "needs.cpp", status=None).stderr)
        self.execute(*command, "takes.cpp")
        self.execute(*command, "-DHIPSHIFT_HIP_VECTORS", "needs.cpp")


if __name__ == "__main__":
    main()
