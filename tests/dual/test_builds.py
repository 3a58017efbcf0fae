"""One tree builds for CUDA as before, and for ROCm with neither hipshift nor CUDA, in ROCm's root."""

import difflib
import sys
from pathlib import Path

from harness import NEWEST, NVCC, Case, main, need_compiler

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "builds"))
from samples import PROGRAM, assert_has_kernel

SOURCES = {**PROGRAM, "factor.cu": "#ifndef ONE\n#error a flag for CUDA units was lost\n#endif\n"
                                   "__device__ float factor(float value) { return __shfl_sync(~0u, value, 0) + ONE; }\n"}
MAKEFILE = """CUDA_PATH ?= /usr/local/cuda
NVCC = nvcc
CPPFLAGS = -Iinclude -I$(CUDA_PATH)/include
app: main.o devices.o scale.o factor.o linked.o
\t$(CXX) $^ -L$(CUDA_PATH)/lib64 -lcudart -o $@
%.o: %.cu
\t$(NVCC) -arch=sm_80 -dc -DONE=1 $(CPPFLAGS) $< -o $@
linked.o: scale.o factor.o
\tnvcc -arch=sm_80 -dlink $^ -o $@
"""
CMAKE = """cmake_minimum_required(VERSION 3.21)
project(scale LANGUAGES C CXX CUDA)
find_package(CUDAToolkit 11 REQUIRED)
add_executable(app main.cpp devices.c scale.cu factor.cu)
target_include_directories(app PRIVATE include)
target_compile_features(app PRIVATE cuda_std_17)
target_compile_options(app PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-DONE=1 --use_fast_math>)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES 80)
target_link_libraries(app PRIVATE CUDA::cudart)
"""
FIND_CUDA = """cmake_minimum_required(VERSION 3.10)
project(scale C CXX)
set(CMAKE_MODULE_PATH "${CMAKE_SOURCE_DIR}/own")
find_package(CUDA 9.0 REQUIRED)
find_library(RUNTIME cudart PATHS ${CUDA_TOOLKIT_ROOT_DIR}/lib64 NO_DEFAULT_PATH REQUIRED)
include_directories(include ${CUDA_INCLUDE_DIRS})
set(CUDA_SEPARABLE_COMPILATION ON)
cuda_add_executable(app main.cpp devices.c scale.cu factor.cu OPTIONS -DONE=1)
target_link_libraries(app ${RUNTIME})
"""


class Builds(Case):
    def translate(self, name, text, most_lines):
        self.write({**SOURCES, name: text})
        for _ in range(2):
            self.hipshift("translate", ".", "--dual", "--in-place")
        for source, before in SOURCES.items():
            self.assertEqual(self.read(source), before)
        added = [line for line in difflib.ndiff(text.splitlines(), self.read(name).splitlines()) if line.startswith("+")]
        self.assertLessEqual(len(added), most_lines, self.read(name))

    def for_rocm(self, script):
        self.execute(*need_compiler(NEWEST).command("sh", "-ec", script), env={"HIP_ARCH": "gfx942"})

    def assert_is_for_cuda(self, program):
        image = (self.root / program).read_bytes()
        self.assertIn(b".nv_fatbin", image)
        self.assertNotIn(b"amdhip64", image)

    def test_make(self):
        self.translate("Makefile", MAKEFILE, most_lines=7)
        self.for_rocm("make USE_HIP=1")
        assert_has_kernel(self.root / "app", "gfx942")
        toolkit = need_compiler(NVCC).include.parent
        self.execute("make", "-B", f"CUDA_PATH={toolkit}", env={"LIBRARY_PATH": str(toolkit / "lib")})
        self.assert_is_for_cuda("app")

    def test_cmake(self):
        self.translate("CMakeLists.txt", CMAKE, most_lines=7)
        self.for_rocm("cmake -B rocm -DUSE_HIP=ON && make -C rocm")
        assert_has_kernel(self.root / "rocm/app", "gfx942")
        need_compiler(NVCC)
        self.execute("sh", "-ec", "cmake -B cuda && make -C cuda")
        self.assert_is_for_cuda("cuda/app")

    def test_findcuda_with_the_oldest_rocm_and_by_the_build_option(self):
        self.translate("CMakeLists.txt", FIND_CUDA, most_lines=6)
        self.assertIn("It builds on ROCm", self.hipshift("check", ".", "--build").stdout)

    def test_check_compiles_the_tree_as_the_build_would(self):
        self.translate("Makefile", MAKEFILE, most_lines=7)
        self.assertIn("parsed 4 of 4 units", self.hipshift("check", ".", "--depth=syntax", "-DONE=1").stdout)


main("hipcc", "cmake", "make")
