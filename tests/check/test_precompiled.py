"""Precompiled headers are used where they can't change the result, and nowhere else."""

import re

from harness import NEWEST, ROCMS, Case, main, need_compiler

RUNTIME = "#include <hip/hip_runtime.h>\n"
KERNEL = "__global__ void fill(int *p) { *p = 1; }\n"


class Precompiled(Case):
    def check(self, rocm, *words, status):
        hipcc = " ".join(need_compiler(rocm).command("hipcc"))
        done = self.hipshift("check", ".", "-v", "--no-cache", "--format=json", "--hipcc", hipcc, *words, status=status)
        served = sorted(re.findall(r"(?m)^run: .* -Xarch_host .* -c \S*/(\w+)\.hip", done.stderr))
        return done.stdout, served

    def test_the_verdicts_and_errors_are_those_without(self):
        self.write({
            "plain.hip": "#include <cstdio>\n#define OWN_TILE 16\n" + RUNTIME + KERNEL,
            "through.hip": '#include "guarded.h"\n' + KERNEL,
            "guarded.h": "#ifndef OWN_GUARD\n#define OWN_GUARD\n" + RUNTIME + "#endif\n",
            "host.hip": RUNTIME + "#ifndef __HIP_DEVICE_COMPILE__\nmissing a;\n#endif\n",
            "device.hip": RUNTIME + "__global__ void k() { asm(\"no such instruction\"); }\n",
            # Each of these two breaks HIP's own header, which a precompiled one would hide.
            "macro.hip": "#define sharedMemPerBlock 1\n" + RUNTIME,
            "own/shadow.hip": RUNTIME + "#include <mine.h>\n",
            "own/include/mine.h": "\n",
            "own/include/hip/hip_version.h": "#error the project's own\n",
        })
        report, served = self.check(NEWEST, status=1)
        self.assertEqual(self.check(NEWEST, "--no-precompile", status=1), (report, []))
        self.assertEqual(report.count('"status": "failed"'), 4)
        self.assertEqual(served, ["device", "host", "plain", "through"])

    def test_the_oldest_rocm_with_two_gpus_and_a_link(self):
        self.write({"a.hip": RUNTIME + "int main() {}\n" + KERNEL, "b.hip": RUNTIME,
                    "c.hip": RUNTIME + "#if __gfx908__\n#error\n#endif\n"})
        report, served = self.check(ROCMS["5.2"], "--arch=gfx90a,gfx908", "--depth=link", status=1)
        self.assertEqual(served, ["a", "b", "c"])
        self.assertIn("(for gfx908)", report)
        self.assertEqual(report.count('"status": "passed"'), 2)

    def test_a_longer_opening_builds_on_a_shorter_one(self):
        half = RUNTIME + "#include <hip/hip_fp16.h>\n"
        self.write({"a.hip": RUNTIME + "__half unknown;\n", "b.hip": half + "__half known;\n", "c.hip": half + KERNEL})
        report, served = self.check(NEWEST, status=1)
        self.assertEqual(served, ["a", "b", "c"])
        self.assertEqual(self.check(NEWEST, "--no-precompile", status=1), (report, []))
        self.assertEqual(report.count('"status": "failed"'), 1)
        said = self.hipshift("check", ".", "-v", "--no-cache", status=1).stderr
        self.assertEqual(len(re.findall(r"(?m)^precompile: .*-emit-pch.* -Xarch_host ", said)), 2)

    def test_the_cache_knows_the_headers_that_were_precompiled(self):
        self.write({f"{name}.hip": RUNTIME for name in "abc"})
        self.environment["CPATH"] = str(self.home)
        self.assertIn("precompile:", self.hipshift("check", ".", "-v", "--depth=syntax").stderr)
        self.assertEqual(self.compiled(".", "--depth=syntax"), [])
        self.write({"hip/hip_version.h": "#include <absent.h>\n"}, self.home)
        self.hipshift("check", "a.hip", "--depth=syntax", status=1)


main("hipcc")
