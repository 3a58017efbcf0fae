"""Translated CMake projects configure, build and link with the real compiler."""

import unittest

from common import PROGRAM, Case
from machine import require_tools

MODERN = """cmake_minimum_required(VERSION 3.20)
project(scale LANGUAGES C CXX CUDA)
find_package(CUDAToolkit 11 REQUIRED)
if(CUDAToolkit_VERSION VERSION_LESS 11)
  message(FATAL_ERROR "too old")
endif()
set(CMAKE_CUDA_ARCHITECTURES 70 80)
set(CMAKE_CUDA_FLAGS "--expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra")
add_subdirectory(kernels)
add_executable(scale main.cpp devices.c)
target_link_libraries(scale PRIVATE kernels CUDA::cudart_static)
"""

KERNELS = """file(GLOB sources ../*.cu)
add_library(kernels STATIC ${sources})
target_include_directories(kernels PUBLIC ../include)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "70;80")
target_compile_options(kernels PRIVATE
  $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--use_fast_math -Xptxas -v>
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-gencode arch=compute_80,code=sm_80 --fmad=false>")
"""

FIND_CUDA = """cmake_minimum_required(VERSION 3.0)
project(scale)
find_package(CUDA 9.0)
if(CUDA_FOUND)
  list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_60,code=sm_60 "-Xcompiler -fPIC")
  set(CUDA_SEPARABLE_COMPILATION ON)
  include_directories(include ${CUDA_INCLUDE_DIRS})
  CUDA_ADD_EXECUTABLE(scale main.cpp devices.c scale.cu factor.cu OPTIONS --use_fast_math -DOPTION)
  target_link_libraries(scale ${CUDA_LIBRARIES} cuda)
endif()
"""


class CMakeBuilds(Case):
    def test_cuda_language(self):
        self.write({**PROGRAM, "CMakeLists.txt": MODERN, "kernels/CMakeLists.txt": KERNELS})
        self.translate(output="out put")
        self.call("cmake", "-GNinja", "-S", "out put", "-B", "the build")
        self.call("ninja", "-j1", "-C", "the build")
        self.assert_has_kernel("the build/scale")

    def test_a_library_brings_those_that_cudas_does(self):
        self.write({"main.cpp": "#include <cusparse.h>\nint main() { return cusparseCreate(0); }\n",
                    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.20)
                        project(solve CXX)
                        find_package(CUDAToolkit REQUIRED)
                        add_executable(solve main.cpp)
                        target_link_libraries(solve CUDA::cusolver)"""})
        self.translate()
        self.call("cmake", "-GNinja", "-S", "out", "-B", "build")
        self.call("ninja", "-C", "build")

    def test_find_cuda_with_new_names_and_another_gpu(self):
        factor = PROGRAM["factor.cu"] + "#ifndef OPTION\n#error OPTIONS were lost\n#endif\n"
        self.write({**PROGRAM, "factor.cu": factor, "CMakeLists.txt": FIND_CUDA})
        self.translate("--arch", "gfx908", "--rename")
        self.call("cmake", "-S", "out", "-B", "build")
        self.call("cmake", "--build", "build")
        self.assert_has_kernel("build/scale", "gfx908")


require_tools("hipcc", "cmake", "ninja", "make", "c++")
unittest.main()
