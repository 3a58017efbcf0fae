"""What build files become. In a case, a line starts with ` ` if it stays, `-` or `+`; a line that
starts with `!` names a finding, which is expected at the line above it."""

import unittest

from common import HIPSHIFT, Case

INCLUDE = '+include("${CMAKE_CURRENT_LIST_DIR}/hipshift/rocm.cmake")'
ROOT = "+ROCM_PATH ?= $(firstword $(wildcard /opt/rocm) /usr)"
HEADING = "+# Added by hipshift: the settings for ROCm."
FLAGS = "+export HIP_PLATFORM = amd\n+HIP_ARCH ?= gfx90a\n+HIP_FLAGS = $(HIP_ARCH:%=--offload-arch=%) -std=c++17"
FAST = "-fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt"

CMAKE = {
    "languages": f"""
 #[[ project(a CUDA) ]]
{INCLUDE}
-PROJECT(CUDA LANGUAGES CUDA) # CUDA
+PROJECT(CUDA LANGUAGES CXX HIP) # CUDA
-set_source_files_properties(a.cpp PROPERTIES LANGUAGE CUDA)
+set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP)
-if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND USE_CUDA)
+if(CMAKE_HIP_COMPILER_ID STREQUAL "Clang" AND USE_CUDA)
 endif()
""",
    "optional language": f"""
 include(CheckLanguage)
{INCLUDE}
 function(look)
-  check_language(CUDA)
+  hipshift_check_hip()
 endfunction()
""",
    "flags": f"""
-set(CMAKE_CUDA_FLAGS "${{CMAKE_CUDA_FLAGS}} -arch=sm_70 -Xcompiler \\"-Wall -fPIC\\" --std c++14")
+set(CMAKE_HIP_FLAGS "${{CMAKE_HIP_FLAGS}} -Wall -fPIC -std=c++14")
-string(APPEND CMAKE_CUDA_FLAGS_RELEASE --use_fast_math)
+string(APPEND CMAKE_HIP_FLAGS_RELEASE "{FAST}")
-set(mine "-G;-Xptxas;-v;--use_fast_math;-Xcompiler=-Ofast")
+set(mine "-g;{FAST.replace(" ", ";")};-O3;-Xarch_host;-ffast-math")
 target_compile_options(a PRIVATE # why
-  -maxrregcount=32
-  $<$<COMPILE_LANGUAGE:CXX,CUDA>:-Xcompiler=-Wall,-Wextra>
+  $<$<COMPILE_LANGUAGE:CXX,HIP>:-Wall;-Wextra>
   -Werror -O2)
 add_test(NAME t COMMAND a --threads 4 -G)
 set(CMAKE_CXX_FLAGS "-arch x86_64 -Werror=reorder")
""",
    "architectures": """
-list(APPEND CMAKE_CUDA_ARCHITECTURES 80)
+set(CMAKE_HIP_ARCHITECTURES "gfx90a" CACHE STRING "The GPUs to build for")
-set_property(TARGET a PROPERTY CUDA_ARCHITECTURES 70 80)
+set_property(TARGET a PROPERTY HIP_ARCHITECTURES "${CMAKE_HIP_ARCHITECTURES}")
""",
    "libraries": f"""
 add_library(cuda a.cu)
{INCLUDE}
-target_link_libraries(a cuda cublas -lcufft /usr/local/cuda/lib64/libcurand.so)
+target_link_libraries(a cuda ROCm::hipblas ROCm::hipfft ROCm::hiprand)
-target_link_libraries(a CUDA::cusparse_static ${{CUDA_CUBLAS_LIBRARIES}} CUDA::nppig)
+target_link_libraries(a ROCm::hipsparse ${{ROCm_hipblas_LIBRARY}} nppig)
!build-not-translated
-link_directories($ENV{{CUDA_HOME}}/lib64 /home/me/opt/cuda)
+link_directories(${{ROCm_ROOT_DIR}}/lib /home/me/opt/cuda)
-target_compile_definitions(a PRIVATE CUDA_FOUND CUDA_VERSION=${{CUDA_VERSION}})
+target_compile_definitions(a PRIVATE CUDA_FOUND CUDA_VERSION=${{ROCm_CUDA_VERSION}})
""",
    "FindCUDA": """
-  cuda_add_library(a SHARED a.cu)
+  add_library(a SHARED a.cu)
+  hipshift_use_hip(a)
 cuda_compile_ptx(files a.cu)
!build-not-translated
-add_custom_command(OUTPUT a.bin COMMAND ${CMAKE_CUDA_COMPILER} -fatbin a.cu COMMAND gzip -dc b)
+add_custom_command(OUTPUT a.bin COMMAND ${ROCm_HIPCC_COMMAND} --genco a.cu COMMAND gzip -dc b)
""",
    "copies": """
-list(GET CUDAToolkit_INCLUDE_DIRS 0 headers)
+list(GET ROCm_INCLUDE_DIRS 0 headers)
 add_custom_command(TARGET a POST_BUILD COMMAND cmake -E copy ${headers}/cuda_fp16.h ${here}/x)
!build-differs
-install(FILES ${CUDAToolkit_LIBRARY_DIR}/EULA.txt DESTINATION doc)
+install(FILES ${ROCm_LIBRARY_DIR}/EULA.txt DESTINATION doc)
!build-differs
 target_include_directories(a PRIVATE ${headers}/more)
""",
    "dependencies": """
 find_package(Torch REQUIRED)
!cuda-dependency
 FetchContent_Declare(c GIT_REPOSITORY https://example.org/NVIDIA/cutlass.git)
!cuda-dependency
 find_package(Threads)
""",
    "both vendors": """
 enable_language(HIP)
 enable_language(CUDA)
!build-differs
""",
    "not closed": """
 project(a CUDA)
 set(a "
!build-not-translated
""",
}

MAKE = {
    "a compiler handed to another make": f"""
{HEADING}
{FLAGS}
+
-CC = nvcc
+CC = hipcc
-INNER = -O3 --x cu
+INNER = -O3 -x hip
 a.o: a.cu
-\t$(CC) -c a.cu
+\t$(CC) $(HIP_FLAGS) -c a.cu
-\tcd lib; $(MAKE) all CC=$(CC) AR=$(AR)
+\tcd lib; $(MAKE) all CC="$(CC) $(HIP_FLAGS)" AR=$(AR)
""",
    "plain": f"""
 # Licence
 
{HEADING}
{FLAGS}
+
 # nvcc builds it
-CC = nvcc # not gcc
+CC = hipcc # not gcc
-ARCH = sm_60
-CFLAGS = -gencode arch=compute_70,code=sm_70 \\
-  -Xcompiler -Wall,-Wl,-z,now -G -arch=$(ARCH) --fmad=false
+CFLAGS = \\
+  -Wall -Wl,-z,now -g -ffp-contract=off
 a.o: a.cu
 \t@echo nvcc -G
 \tcuobjdump -arch sm_86 -ptx b
!build-differs
-\tgzip -dc a.gz > a.h && $(CC) $(CFLAGS) -x cu -c $<
+\tgzip -dc a.gz > a.h && $(CC) $(HIP_FLAGS) $(CFLAGS) -x hip -c $<
""",
    "included settings": f"""
{HEADING}
{ROOT}
{FLAGS}
+
-TOOLKIT = /opt/cuda
+TOOLKIT = $(ROCM_PATH)
-GPUCC := $(TOOLKIT)/bin/nvcc -ccbin $(HOST)
+GPUCC := $(ROCM_PATH)/bin/hipcc $(HIP_FLAGS)
-INCLUDES = -isystem ${{CUDA_HOME}}/include
+INCLUDES = -I $(ROCM_PATH)/include -D__HIP_PLATFORM_AMD__
-ALL = $(addprefix -Xcompiler ,$(HOST_FLAGS))
+ALL = $(addprefix ,$(HOST_FLAGS))
-$(foreach sm,$(SMS),$(eval GPUS += -gencode arch=compute_$(sm),code=sm_$(sm)))
+$(foreach sm,$(SMS),$(eval GPUS +=))
-LIBS = -lcufft_static -lculibos -lnvjpeg -lm
+LIBS = -lhipfft -lnvjpeg -lm
!build-not-translated
""",
    "no CUDA": """
 CFLAGS = -arch x86_64 -G -Werror all
 a: a.c ; $(CC) $(CFLAGS) $< -o $@
""",
    "both vendors": """
 ifdef AMD
 CC = hipcc
 else
 CC = nvcc
!build-differs
 endif
""",
}


class Text(Case):
    def check(self, file, cases):
        for name, case in cases.items():
            for end in ("\n", "\r\n"):
                with self.subTest(name, end=end):
                    self.check_case(f"{name} {len(end)}", file, case.strip("\n").split("\n"), end)

    def check_case(self, folder, file, lines, end):
        def side(marks, upto=None):
            return [line[1:] + end for line in lines[:upto] if line[0] in marks]

        findings = [(line[1:], len(side(" -", n))) for n, line in enumerate(lines) if line[0] == "!"]
        status = int(any(kind == "build-not-translated" for kind, _ in findings))
        self.write({file: "".join(side(" -"))}, folder)
        found = self.translate(source=folder, output=f"{folder} once", status=status)
        self.assertEqual(self.read(f"{folder} once/{file}"), "".join(side(" +")))
        self.assertEqual(found, findings)
        again = self.call("sh", "-c", '"$0" translate "$1" --diff 2>/dev/null; true', HIPSHIFT,
                          f"{folder} once")
        self.assertEqual(again, "")

    def test_cmake(self):
        self.check("CMakeLists.txt", CMAKE)

    def test_make(self):
        self.check("Makefile", MAKE)

    def test_every_cut_of_a_file_is_survived_and_translates_once(self):
        for ending, cases in (("cmake", CMAKE), ("mk", MAKE)):
            for name, case in cases.items():
                text = "\n".join(line[1:] for line in case.split("\n") if line[:1] in " -")
                self.write({f"{name} {n}.{ending}": text[:n] for n in range(0, len(text), 3)})
                self.write({f"{name} from {n}.{ending}": text[n:] for n in range(0, len(text), 3)})
        self.translate(status=1)
        again = self.call("sh", "-c", '"$0" translate out --diff 2>/dev/null; true', HIPSHIFT)
        self.assertEqual(again, "")

    def test_tracing_gets_the_library_that_nvtx_did_not_need(self):
        rules = "a: a.o\n\tnvcc a.o -o a\na.o:\n\tnvcc -c a.cu -o a.o\n"
        self.write({"one/Makefile": rules, "two/Makefile": rules,
                    "one/a.cu": "#include <nvtx3/nvToolsExt.h>\nvoid f() { nvtxRangePop(); }\n"})
        self.translate()
        self.assertEqual([line for line in self.read("out/one/Makefile").split("\n") if "roctx" in line],
                         ["\thipcc $(HIP_FLAGS) a.o -o a $(call rocm_library,roctx64)"])
        self.assertNotIn("roctx", self.read("out/two/Makefile"))

    def test_in_place_is_undone(self):
        files = {"sub/CMakeLists.txt": "enable_language(CUDA)\n", "Makefile": "a:\n\tnvcc a.cu\n"}
        self.write(files)
        self.call(HIPSHIFT, "translate", "in", "--in-place", "--arch", "gfx942", "--arch", "gfx1100")
        self.assertIn("/../hipshift/rocm.cmake", self.read("in/sub/CMakeLists.txt"))
        self.assertIn('"gfx942;gfx1100"', self.read("in/hipshift/rocm.cmake"))
        self.assertIn("HIP_ARCH ?= gfx942 gfx1100\n", self.read("in/Makefile"))
        self.call(HIPSHIFT, "undo", "in")
        self.assertEqual({name: self.read(f"in/{name}") for name in files}, files)


unittest.main()
