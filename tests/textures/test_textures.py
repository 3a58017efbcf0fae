"""Textures beyond the recordings: old references, GPUs that have texture units, and real builds."""

import re

from harness import NEWEST, ROCMS, ROOT, Case, main, need_compiler

HERE = ROOT / "tests" / "textures"
RECORDINGS = ROOT / "tests" / "recordings"
SUPPORT = ROOT / "include" / "hipshift" / "support"
WITH_UNITS = ["-U__HIP_NO_IMAGE_SUPPORT", "-includetexture_units.h"]

REFERENCE_READS = """\
unbound: 0 0
array: 40 4
gather: 10 20 2 1
filter set after the binding: 22.5 2.25
wrapped: 5.5 5.5
surface: 10 120
pitched: 1.5
linear: 7
past its end: 0
by pointer, with no size: 8
unbound again: 0
normalized: 0.2 1
driver, linear: 8
driver, array: 20 2
driver, reference: 3 1 2 32 1 1 0.5 1 3 4 1
driver, object: 9 2 8 2 1
"""

TWO_UNITS = {
    "table.h": """\
#include <cstdio>
texture<int> table;
static __global__ void show() { printf("%d\\n", tex1Dfetch(table, 0)); }
static void bind(int value) {
  int *copy;
  cudaMalloc(&copy, 4);
  cudaMemcpy(copy, &value, 4, cudaMemcpyHostToDevice);
  cudaBindTexture<int>(0, table, copy, 4);
}
""",
    "other.cu": '#include "table.h"\nvoid other() { bind(2); show<<<1, 1>>>(); }\n',
    "main.cu": """\
#include "table.h"
void other();
int main() { bind(1); other(); show<<<1, 1>>>(); cudaDeviceSynchronize(); }
"""}

EVERY_PATH = """\
static texture<float4, 2> old;
__global__ void copy(cudaSurfaceObject_t to, cudaTextureObject_t from, float x) {
  const float value = tex2D<float>(from, x, x) + tex2D(old, x, x).w + tex2Dgather<int4>(from, x, x).y;
  surf2Dwrite(value + tex2DLod<float>(from, x, x, x), to, 0, 0);
  surf2DLayeredwrite(value, to, 0, 0, 1);
}
void bind(cudaArray_t array) { cudaBindTextureToArray(old, array); }
"""

HOST_HEADERS = ["array_copies_3d.h", "driver_texture_queries.h", "texture_references.h", "textures.h",
                "surfaces.h"]


class Textures(Case):
    def translate(self, *sources):
        self.write({source.name: source.read_text() for source in sources}, "in")
        self.write({"texture_units.h": (HERE / "texture_units.h").read_text()})
        self.hipshift("translate", "in", "-o", "out")

    def simulate(self, name, *flags, lanes="32", status=0):
        need_compiler(NEWEST)
        return self.execute(ROOT / "tools" / "wavesim" / "run", lanes, f"out/{name}", *flags,
                            status=status)

    def use_of_units(self, result):
        return {name: int(count) for name, count in re.findall(r"([a-z]+) (\d+)", result.stderr)}

    def test_references_in_software(self):
        self.translate(HERE / "references.cu")
        self.assertEqual(self.simulate("references.cu", lanes="64").stdout, REFERENCE_READS)

    def test_references_with_units(self):
        self.translate(HERE / "references.cu")
        result = self.simulate("references.cu", *WITH_UNITS)
        self.assertEqual(result.stdout, REFERENCE_READS)
        self.assertGreater(self.use_of_units(result)["accesses"], 0)

    def test_each_unit_has_its_own_copy_of_a_reference(self):
        self.write(TWO_UNITS, "in")
        self.hipshift("translate", "in", "-o", "out")
        self.assertEqual(self.simulate("main.cu", "out/other.cu").stdout, "2\n1\n")

    def test_software_takes_over_what_the_units_refuse(self):
        self.translate(RECORDINGS / "texture-reads.cu", RECORDINGS / "images.h")
        # This program needs CUDA's vectors, whose header must come before the stand-in's HIP headers.
        result = self.simulate("texture-reads.cu", "-includeout/hipshift/vector_structs.h", *WITH_UNITS)
        self.assertEqual(result.stdout, (RECORDINGS / "texture-reads.out").read_text())
        used = self.use_of_units(result)
        for name in "arrays", "textures", "refusals", "accesses":
            self.assertGreater(used[name], 0, name)
        self.assertEqual(used["alive"], 2, "one texture is never destroyed, and it holds two of HIP's")

    def test_units_move_any_bytes_but_a_part_of_a_texel(self):
        """The recording ends with writes of single bytes into pixels, and the first one traps."""
        self.translate(RECORDINGS / "texture-arrays.cu", RECORDINGS / "images.h")
        self.edit("out/texture-arrays.cu", "  allocate();", "  setbuf(stdout, nullptr);\n  allocate();")
        result = self.simulate("texture-arrays.cu", *WITH_UNITS, status=None)
        self.assertIn("[kernel-trap]", result.stderr)
        recorded = (RECORDINGS / "texture-arrays.out").read_text()
        first_read = re.search(r"surface 0, 1 bytes.*\n", recorded)
        self.assertEqual(result.stdout, recorded[:first_read.end()])

    def test_each_gpu_of_one_binary_gets_its_own_code(self):
        need_compiler(NEWEST)
        self.write({"in/a.cu": EVERY_PATH})
        self.hipshift("translate", "in", "-o", "out")
        gpus = {"gfx942": False, "gfx90a": True, "gfx1100": True}
        self.execute(*NEWEST.command("hipcc", *(f"--offload-arch={gpu}" for gpu in gpus),
                                     "--save-temps", "-c", "out/a.cu"))
        for gpu, has_units in gpus.items():
            code = self.read(f"a-hip-amdgcn-amd-amdhsa-{gpu}.s")
            for instruction in "image_sample", "image_store":
                self.assertEqual(instruction in code, has_units, f"{instruction} on {gpu}")

    def test_host_compilers_take_the_headers(self):
        text = "".join(f'#include "{name}"\n' for name in HOST_HEADERS)
        self.write({"a.c": text, "a.cpp": text})
        for rocm in ROCMS.values():
            need_compiler(rocm)
            for compiler in ["gcc", "-std=gnu99", "a.c"], ["g++", "-std=c++11", "a.cpp"]:
                with self.subTest(rocm=rocm.name, compiler=compiler[0]):
                    self.execute(*compiler, "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
                                 "-D__HIP_PLATFORM_AMD__", f"-I{SUPPORT}", f"-I{self.hip_of(rocm)}")

    def hip_of(self, rocm):
        """Returns a folder that holds a release's hip/ alone, without its root's C library."""
        folder = self.root / rocm.name
        if not folder.exists():
            folder.mkdir()
            (folder / "hip").symlink_to(rocm.include / "hip")
        return folder


if __name__ == "__main__":
    main("gcc", "g++")
