"""What build files become. In a case, a line starts with ` ` if it stays, `-` or `+`; a line that
starts with `!` names a finding, which is expected at the line above it."""

from harness import HIPSHIFT, Case, main, provokes

INCLUDE = '+include("${CMAKE_CURRENT_LIST_DIR}/hipshift/rocm.cmake")'
HEADING = """+# Added by hipshift: builds for ROCm.
+include $(dir $(lastword $(MAKEFILE_LIST)))hipshift/rocm.mk
+"""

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
    "what a variable holds shows in its use, not in its name": f"""
{INCLUDE}
-set(EXTRAS cublas m)
+set(EXTRAS ROCm::hipblas m)
 set(LIBRARY_TO_DOCUMENT cublas)
 set(SLANG CUDA)
-set(WANTED CXX CUDA)
+set(WANTED CXX HIP)
 list(APPEND ALL ${{EXTRAS}})
 function(finish target)
   target_link_libraries(${{target}} ${{ARGN}})
 endfunction()
 finish(app ${{ALL}})
 enable_language(${{WANTED}})
 get_property(on GLOBAL PROPERTY ENABLED_LANGUAGES)
-if("CUDA" IN_LIST on)
+if("HIP" IN_LIST on)
 endif()
""",
    "a static library that is switched off": f"""
 set(CUDA_cudart_static_LIBRARY 0)
{INCLUDE}
-find_package(CUDA REQUIRED)
+hipshift_find_rocm(ENABLE_HIP REQUIRED)
""",
    "a library that is looked for by hand": """
-find_path(NCCL_INCLUDE_DIR NAMES nccl.h own.h)
+find_path(NCCL_INCLUDE_DIR NAMES rccl/rccl.h own.h)
""",
    "optional language": f"""
 include(CheckLanguage)
{INCLUDE}
 function(look)
-  check_language(CUDA)
+  hipshift_check_hip()
 endfunction()
""",
    "flags and architectures stay": """
 set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -arch=sm_70 -Xcompiler \\"-Wall -fPIC\\" --std c++14")
 string(APPEND CMAKE_CUDA_FLAGS_RELEASE " -optix-ir")
!build-not-translated
 list(APPEND CMAKE_CUDA_ARCHITECTURES 80)
 set_property(TARGET a PROPERTY CUDA_ARCHITECTURES 70 80)
 target_compile_options(a PRIVATE # why
   $<$<CXX_COMPILER_ID:MSVC>:-Xcompiler="\\"/W3 /bigobj\\"">
-  $<$<COMPILE_LANGUAGE:CXX,CUDA>:-Xcompiler=-Wall,-Wextra>)
+  $<$<COMPILE_LANGUAGE:CXX,HIP>:-Xcompiler=-Wall,-Wextra>)
 add_test(NAME t COMMAND a -cuda)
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
    "FindCUDA": f"""
 cuda_add_library(a SHARED a.cu)
 cuda_compile_ptx(files a.cu)
!build-differs
 cuda_compute_build_path(a.cu path)
!build-not-translated
{INCLUDE}
-add_custom_command(OUTPUT a.bin COMMAND ${{CMAKE_CUDA_COMPILER}} -fatbin a.cu COMMAND gzip -dc b)
+add_custom_command(OUTPUT a.bin COMMAND ${{ROCm_NVCC_COMMAND}} -fatbin a.cu COMMAND gzip -dc b)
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
    "plain": f"""
 # Licence
 
{HEADING}
 # nvcc builds it
-CC = nvcc # not gcc
+CC = $(HIP_NVCC) # not gcc
 CFLAGS = -gencode arch=compute_70,code=sm_70 \\
   -Xcompiler -Wall,-Wl,-z,now -G -arch=native --fmad=false
 a.o: a.cu
 \t@echo nvcc -G
 \tcuobjdump -arch sm_86 -ptx b
!build-differs
 \tgzip -dc a.gz > build-nvcc/a.h && $(CC) $(CFLAGS) -ltoir -x cu -c $<
!build-not-translated
-\tcd lib; $(MAKE) all CC=/opt/other/bin/nvcc LOG=nvcc.log
+\tcd lib; $(MAKE) all CC=$(HIP_NVCC) LOG=nvcc.log
""",
    "included settings": f"""
{HEADING}
-ifndef CUDA_HOME
+ifndef ROCM_PATH
 $(error set CUDA_HOME to nvcc's folder)
 endif
-TOOLKIT = /opt/cuda
+TOOLKIT = $(ROCM_PATH)
-GPUCC := "$(TOOLKIT)/bin/nvcc" -ccbin $(HOST)
+GPUCC := $(HIP_NVCC) -ccbin $(HOST)
-INCLUDES = -isystem ${{CUDA_HOME}}/include
+INCLUDES = -I $(ROCM_PATH)/include $(ROCM_CPPFLAGS)
-LIBS = -lcufft_static -lculibos -lnvjpeg -lm
+LIBS = -lhipfft -lnvjpeg -lm
!build-not-translated
""",
    "folders that come from nvcc's path": f"""
{HEADING}
-BIN := $(dir $(shell which nvcc))
+BIN := $(ROCM_PATH)/bin
-ROOT := $(shell command -v nvcc | sed 's,/bin/nvcc,,')
+ROOT := $(ROCM_PATH)
-LIBS = -L$(ROOT)/lib64 -L$(BIN)../lib64 -lcudart $(shell pkg-config --libs cublas-12.4)
+LIBS = -L$(ROCM_PATH)/lib -L$(ROCM_PATH)/lib $(ROCM_LDFLAGS) -lamdhip64 $(shell $(HIP_NVCC) --pkg-config --libs cublas-12.4)
 OTHER = `pkg-config --libs zlib`
 a: a.o
-\t@g++ -c a.cpp && g++ a.o $(LIBS) -o $@
+\t@g++ $(ROCM_CPPFLAGS) -c a.cpp && $(HIP_LINK) g++ a.o $(LIBS) -o $@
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
    def translate(self, source="in", output="out", status=0):
        """Returns the findings' ids and lines."""
        return [(kind, line) for kind, _, line in self.findings("translate", source, "-o", output, status=status)]

    def changes_again(self, folder):
        return self.execute("sh", "-c", '"$0" translate "$1" --diff 2>/dev/null; true', HIPSHIFT, folder).stdout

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
        self.assertEqual(self.changes_again(f"{folder} once"), "")

    @provokes("build-not-translated", "build-differs", "cuda-dependency")
    def test_cmake(self):
        self.check("CMakeLists.txt", CMAKE)

    def test_make(self):
        self.check("Makefile", MAKE)

    def test_every_cut_of_a_file_is_survived_and_translates_once(self):
        for ending, cases in (("cmake", CMAKE), ("mk", MAKE)):
            for name, case in cases.items():
                text = "\n".join(line[1:] for line in case.split("\n") if line[:1] in " -")
                self.write({f"{name} {n}.{ending}": text[:n] for n in range(0, len(text), 3)}, "in")
                self.write({f"{name} from {n}.{ending}": text[n:] for n in range(0, len(text), 3)}, "in")
        self.translate(status=1)
        self.assertEqual(self.changes_again("out"), "")

    def test_only_a_makefile_beside_cuda_sources_changes_for_its_host_compiler(self):
        rules = "a.o: a.cpp\n\t$(CXX) -c a.cpp\n"
        self.write({"one/Makefile": rules, "one/a.cpp": "#include <cuda_runtime.h>\n",
                    "two/Makefile": rules, "two/a.cpp": ""}, "in")
        self.translate()
        self.assertIn("\t$(CXX) $(ROCM_CPPFLAGS) -c a.cpp\n", self.read("out/one/Makefile"))
        self.assertEqual(self.read("out/two/Makefile"), rules)

    def test_the_summary_names_the_flags_where_no_build_file_carries_them(self):
        self.write({"a.cu": "__global__ void run() {}\n"}, "in")
        self.assertIn("`hipshift flags`", self.hipshift("translate", "in", "-o", "bare").output)
        self.write({"Makefile": "a.o:\n\tnvcc -c a.cu\n"}, "in")
        self.assertNotIn("`hipshift flags`", self.hipshift("translate", "in", "-o", "built").output)

    def test_in_place_is_undone(self):
        self.write({"sub/CMakeLists.txt": "enable_language(CUDA)\n", "Makefile": "a:\n\tnvcc a.cu\n"}, "in")
        before = self.tree("in")
        self.hipshift("translate", "in", "--in-place", "--arch", "gfx942", "--arch", "gfx1100")
        self.assertIn("/../hipshift/rocm.cmake", self.read("in/sub/CMakeLists.txt"))
        self.assertEqual(self.execute("in/hipshift/find-rocm", "gpus").stdout, "gfx942 gfx1100\n")
        self.hipshift("undo", "in")
        self.assertEqual(self.tree("in"), before)

    def test_a_patch_makes_the_scripts_executable(self):
        self.write({"Makefile": "a:\n\tnvcc --version\n"})
        self.commit()
        self.git("apply", input=self.hipshift("translate", ".", "--diff").stdout.encode())
        self.assertIn("release 12.4", self.execute("make").stdout)


main("git", "make")
