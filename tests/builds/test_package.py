"""The installed package: the program, the pre-build step, the library and the Debian package."""

import re
import shutil
from pathlib import Path

from harness import HIPSHIFT, ROCMS, Case, main, need_compiler
from samples import assert_has_kernel

BUILD = Path(HIPSHIFT).parent

PREBUILT = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.25)
project(scale CXX)
find_package(hipshift REQUIRED)
add_executable(scale main.cpp)
hipshift_translate(scale MAPS "own names.txt")
target_sources(scale PRIVATE scale.cu)
""",
    "own names.txt": "cudaOwnSync  function  hipDeviceSynchronize  5.2..\n",
    "host only.h": "#include <cuda_runtime.h>\n",
    "main.cpp": '#include "host only.h"\nint main() { return cudaOwnSync() == cudaErrorUnknown; }\n',
    "scale.cu": "__global__ void scaleKernel(float *p) { *p = __shfl_sync(~0u, *p, 0); }\n",
}

ENGINE = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.25)
project(user C CXX)
find_package(hipshift 0.1 REQUIRED COMPONENTS engine)
add_executable(user main.cpp)
target_link_libraries(user PRIVATE hipshift::engine)
""",
    "main.cpp": """#include <cstdio>
#include <hipshift/hipshift.h>
int main() { std::puts(hipshift::translateSource("a.cu", "void f() { cudaFree(0); }").text.c_str()); }
""",
}


class Package(Case):
    def call(self, *words, **options):
        return self.execute(*words, **options).output

    def install(self):
        # Moved, to show that nothing in it names its own place.
        self.call("cmake", "--install", BUILD, "--prefix", self.root / "first")
        return (self.root / "first").rename(self.root / "the prefix")

    def compiled(self):
        """Builds, and gives the units that were compiled."""
        return sorted(re.findall(r"Building \w+ object .*/(.*)\.o", self.call("cmake", "--build", "the build")))

    def check_prebuild(self, generator):
        self.write(PREBUILT, "the source")
        self.call("cmake", "-G", generator, "-S", "the source", "-B", "the build",
                  f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.assertEqual(self.compiled(), ["main.cpp", "scale.cu"])
        assert_has_kernel(self.root / "the build/scale")
        self.assertEqual(self.compiled(), [])
        (self.root / "the source/host only.h").touch()
        self.assertEqual(self.compiled(), ["main.cpp"])
        self.assertEqual(sorted(path.name for path in (self.root / "the source").iterdir()),
                         sorted(PREBUILT))

    def test_prebuild_with_ninja(self):
        self.check_prebuild("Ninja")
        (self.root / "the source/own names.txt").touch()
        self.assertEqual(self.compiled(), ["main.cpp", "scale.cu"])
        self.write({"scale.cu": PREBUILT["scale.cu"] + "int x = unknown;\n"}, "the source")
        log = self.call("cmake", "--build", "the build", status=None)
        self.assertIn(f"\n{self.root.resolve()}/the source/scale.cu:2:9: error", log)
        self.assertNotIn("main.cpp", log)

    def test_prebuild_with_make(self):
        self.check_prebuild("Unix Makefiles")

    def test_engine_as_a_library(self):
        self.write(ENGINE, "in")
        linker = ["-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld"] if shutil.which("ld.lld") else []
        self.call("cmake", "-GNinja", "-S", "in", "-B", "build", *linker,
                  f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.call("ninja", "-C", "build")
        self.assertIn("hipFree(0)", self.call("build/user"))

    def test_the_archive_runs_on_each_system_and_with_no_system_at_all(self):
        self.call("cpack", "-G", "TGZ", "--config", BUILD / "CPackConfig.cmake", "-B", self.root)
        [archive] = self.root.glob("hipshift-*.tar.gz")
        self.write({"scale.cu": PREBUILT["scale.cu"]}, "bare/in")
        self.call("tar", "-xf", archive, "--strip-components=1", "-C", "bare")
        for rocm in ROCMS.values():
            with self.subTest(rocm.name):
                said = self.call(*need_compiler(rocm).command("bare/bin/hipshift", "check", "bare/in", "--depth=syntax"))
                self.assertIn("parsed 1 of 1 unit", said)
        self.call("chroot", "bare", "/bin/hipshift", "translate", "in", "-o", "out")
        self.assertIn("hipshift::shfl_sync", self.read("bare/out/scale.cu"))

    def test_debian_package(self):
        self.call("cpack", "-G", "DEB", "--config", BUILD / "CPackConfig.cmake", "-B", self.root)
        [package] = self.root.glob("hipshift_*.deb")
        self.assertIn("hipcc", self.call("dpkg-deb", "--field", package, "Suggests"))
        self.call("dpkg-deb", "--extract", package, "root")
        prefix = self.root / "root/usr"
        self.write({"scale.cu": PREBUILT["scale.cu"]}, "in")
        self.call(prefix / "bin/hipshift", "translate", "in", "-o", "out", "--check")
        self.assertIn("nvcc", self.call(prefix / "libexec/hipshift/cuda/nvcc", "--version"))
        for flag in ("\\-\\-in\\-place", "\\-exclude\\-files"):
            self.assertIn(flag, (prefix / "share/man/man1/hipshift.1").read_text())
        for words, offered in (("tr", "translate"), ("translate --ren", "--rename"),
                               ("scan --warp n", "native")):
            script = f"""source {prefix}/share/bash-completion/completions/hipshift
                COMP_WORDS=({prefix}/bin/hipshift {words}) COMP_CWORD={len(words.split())}
                _hipshift "$COMP_WORDS" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
                echo "${{COMPREPLY[*]}}" """
            self.assertEqual(self.call("bash", "-c", script).strip(), offered)
        [completion] = prefix.glob("share/zsh/*/_hipshift")
        for words, offered in (("tr", "translate"), ("translate --ren", "--rename")):
            script = f"""words=({prefix}/bin/hipshift {words}); CURRENT=$#words PREFIX=$words[-1]
                compadd() {{ print -l -- $@ }}; source {completion}"""
            self.assertIn(offered, self.call("zsh", "-fc", script).splitlines())


main("hipcc", "cmake", "ninja", "make", "c++", "dpkg-shlibdeps", "file", "zsh")
