"""`simulate`: a project's own build and tests, and what the simulator says of faults."""

from harness import NEWEST, ROCMS, main, need_compiler, provokes
from simulating import HERE, Simulating

# The kernel calls a function, and reads a variable, of another unit.
LINKED = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.22)
project(linked LANGUAGES CXX CUDA)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(parts STATIC parts.cu)
add_executable(app main.cu)
target_link_libraries(app parts)
enable_testing()
add_test(NAME sum COMMAND app)
""",
    "parts.cu": "__device__ int offset = 2;\n__device__ int twice(int x) { return 2 * x; }\n",
    "main.cu": """extern __device__ int offset;
__device__ int twice(int x);
__managed__ int result;
__global__ void add() { result = twice(20) + offset; }
int main() {
  add<<<1, 1>>>();
  cudaDeviceSynchronize();
  return result != 42;
}
""",
}
WIDTH = {
    "Makefile": "app: main.o\n\tnvcc main.o -o app\nmain.o: main.cu\n\tnvcc -Xcompiler -O2 -c main.cu\n",
    "main.cu": """#include <cstdio>
__global__ void show() { 
#ifdef __HIP_PLATFORM_AMD__
  printf("lanes %d\\n", int(warpSize));
#endif
 }
int main() { show<<<1, 1>>>(); return cudaDeviceSynchronize() == cudaSuccess ? 7 : 1; }
""",
}


class Projects(Simulating):
    def test_ctest_runs_a_cmake_project_with_relocatable_code(self):
        self.translate(LINKED)
        before = self.tree("out")
        self.assertIn("100% tests passed", self.in_rocm("simulate", "out", "--", "ctest").stdout)
        self.assertEqual(self.tree("out"), before)
        self.edit("out/parts.cu", "2 * x", "3 * x")
        self.assertIn("0% tests passed, 1 tests failed", self.in_rocm("simulate", "out", "--", "ctest", status=8).stdout)

    def test_a_build_for_a_real_gpu_is_neither_used_nor_spoilt(self):
        self.translate(WIDTH)
        self.execute(*need_compiler(NEWEST).command("make", "-C", "out"))
        real = self.tree("out")
        self.assertEqual(self.in_rocm("simulate", "out", "--", "./app", status=7).stdout, "lanes 64\n")
        self.assertEqual(self.in_rocm("simulate", "out", "--lanes=32", "--", "./app", status=7).stdout, "lanes 32\n")
        self.assertEqual(self.tree("out"), real)

    def test_a_header_that_the_makefile_does_not_know_is_built_again(self):
        self.translate({"Makefile": WIDTH["Makefile"], "status.h": "#define STATUS 3\n",
                        "main.cu": '#include "status.h"\nint main() { return STATUS; }\n'})
        self.in_rocm("simulate", "out", "--", "./app", status=3)
        self.assertNotIn("nvcc", self.in_rocm("simulate", "out", "-v", "--", "./app", status=3).stderr)
        self.edit("out/status.h", "3", "4")
        self.in_rocm("simulate", "out", "--", "./app", status=4)

    def test_older_releases(self):
        self.translate(WIDTH)
        for release in "5.2", "5.7", "6.4":
            with self.subTest(release):
                done = self.in_rocm("simulate", "out", "--arch=gfx90a", "--", "./app", rocm=ROCMS[release], status=7)
                self.assertEqual(done.stdout, "lanes 64\n")

    def test_bad_usage(self):
        self.translate({**WIDTH, "main.cu": "#error not finished\n"})
        for words, reason in ((["out"], "after --"), (["in", "--", "true"], "no translated project"),
                              (["absent", "--", "true"], "no such folder"),
                              (["out", "--arch=sm_80", "--", "true"], "not simulated")):
            self.assertIn(reason, self.refusal("simulate", *words))
        self.assertIn("not finished [build-error]", self.in_rocm("simulate", "out", "--", "true", status=1).stderr)
        self.assertIn("time limit", self.in_rocm("simulate", "out", "--build-command=true", "--timeout=1", "--", "sleep", "9",
                                                 status=1).stderr)
        (self.home / "libexec").rename(self.home / "gone")
        self.assertIn("not installed", self.execute(self.installed, "simulate", "out", "--", "true", status=2).stderr)


class Faults(Simulating):
    def says(self, printed, text, message):
        self.assertRegex(printed, rf"out/faults.cu:{self.line_of('out/faults.cu', text)}:\d+: {message}")

    @provokes("kernel-hang", "read-outside", "write-outside", "absent-lane", "kernel-trap", "not-simulated")
    def test_what_a_gpu_would_not_say(self):
        self.translate({"faults.cu": (HERE / "faults.cu").read_text(), "Makefile": "app:\n\tnvcc faults.cu -o app\n"})
        # The command hides the program's output and its status, as a test runner may.
        def run(name, status):
            return self.in_rocm("simulate", "out", "--", "sh", "-c", f"./app {name} >/dev/null 2>&1; true", status=status).stderr

        spins, waits = (self.line_of("out/faults.cu", f"// {word}") for word in ("spins", "waits"))
        self.says(run("lock", 1), "// spins",
                  f"error: in 'lock', .* wave 0 has lanes 1-31 at faults.cu:{spins}, lane 0 at faults.cu:{waits} ")
        outside = run("outside", 1)
        self.says(outside, "void pastEnd", "error: .* thread 31 of block 0 writes 4 bytes at offset 128 of an allocation of 128 bytes")
        self.says(outside, "void beforeStart", "error: .* thread 0 of block 0 reads 4 bytes at offset -4 of an allocation")
        self.says(outside, "// overflows", "error: .* thread 16 of block 0 writes 4 bytes at offset 64 of a variable of 64 bytes")
        self.says(outside, "void freed", "error: .* not allocated, or was freed")
        self.says(outside, "void ofHost", "error: .* not the GPU's")
        self.says(run("absent", 0), "words[threadIdx.x] = hipshift::shfl", "warning: .* thread 4 of block 0 shuffles from lane 20 ")
        self.says(run("asserts", 1), "void asserts", "error: .* fails an assertion")
        self.assertIn("error: hipGraphCreate is not simulated", run("graph", 1))
        self.assertEqual(self.in_rocm("simulate", "out", "--", "./app", "right").stdout, "ended\n")


main()
