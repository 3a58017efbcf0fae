"""The simulator itself: each NAME.hip here checks one part of what it models."""

import platform
from pathlib import Path

from harness import NEWEST, ROCMS, ROOT, Case, main, need_compiler, require, require_compiler

HERE = Path(__file__).resolve().parent
WAVESIM = ROOT / "tools/wavesim/run"
PASSED = "0 failures\n"
NOT_BUILT = 125


class Simulator(Case):
    def simulate(self, lanes, name, *words, **options):
        self.write({file: (HERE / file).read_text() for file in (name, "check.h")})
        return self.execute(WAVESIM, lanes, name, *words, **options)

    def assert_passes_at_both_widths(self, name, printed=""):
        for lanes in (64, 32):
            with self.subTest(lanes=lanes):
                self.assertEqual(self.simulate(lanes, name, "--", lanes).stdout, printed + PASSED)

    def test_lanes_barriers_and_printf(self):
        self.assert_passes_at_both_widths("basics.hip", "printf #1  1.50% -1099511627776  -7\n")

    def test_lanes_come_together_after_calls(self):
        self.assert_passes_at_both_widths("calls.hip")

    def test_lanes_take_plain_global_accesses_together_only_if_asked(self):
        self.assertEqual(self.simulate(64, "lockstep.hip", env={"WAVESIM_LOCKSTEP": "1"}).stdout, PASSED)
        self.assertIn("31 failures", self.simulate(64, "lockstep.hip").stdout)

    def test_instructions(self):
        self.assert_passes_at_both_widths("instructions.hip")

    def test_alignment_of_dynamic_shared_memory(self):
        self.assertEqual(self.simulate(64, "shared_memory.hip").stdout, PASSED)
        stopped = self.simulate(64, "shared_memory.hip", "--", "misaligned", status=None)
        self.assertIn("4 bytes of shared memory at a misaligned address", stopped.stderr)

    def test_runtime_of_rocm_7_keeps_an_error(self):
        kept = "hipErrorInvalidConfiguration\n" + PASSED
        self.assertEqual(self.simulate(64, "runtime.hip").stdout, "gfx942 9.4\n" + kept)
        per_thread = self.simulate(32, "runtime.hip", "-fgpu-default-stream=per-thread")
        self.assertEqual(per_thread.stdout, "gfx1100 11.0\n" + kept)

    def test_runtime_of_rocm_5_forgets_an_error(self):
        older = need_compiler(ROCMS["5.7"])
        done = self.simulate(64, "runtime.hip", "--offload-arch=gfx90a",
                             env={"WAVESIM_ROCM": older.name})
        self.assertEqual(done.stdout, "gfx90a 9.0\nhipSuccess\n" + PASSED)

    def test_what_is_not_simulated_stops_the_program_where_it_is_reached(self):
        start = '#include <hip/hip_runtime.h>\n__global__ void k() { asm volatile("s_nop 1"); }\n'
        graph = "hipGraph_t graph; hipGraphCreate(&graph, 0);"
        for first, second, what in ((graph, "k<<<1, 1>>>();", "hipGraphCreate"),
                                    ("k<<<1, 1>>>();", graph, 'the assembly "s_nop 1"')):
            self.write({"main.hip": f"{start}int main() {{ {first} {second} }}\n"})
            stopped = self.execute(WAVESIM, 64, "main.hip", status=None)
            self.assertRegex(stopped.stderr, f"{what}(, which)? is not simulated")

    def test_bad_usage(self):
        self.write({"broken.hip": "#error not finished\n"})
        for words, reason in (([16, "a.hip"], "usage"), ([64], "no source file"),
                              ([32, "a.hip", "--offload-arch=gfx942"], "not simulated with 32"),
                              ([64, "absent.hip"], "absent.hip"),
                              ([64, "broken.hip"], "not finished")):
            self.assertIn(reason, self.execute(WAVESIM, *words, status=NOT_BUILT).stderr)

    def test_a_matrix_instruction_in_a_partial_wave_stops_the_program(self):
        self.write({"main.hip": """#include <hip/hip_runtime.h>
using Halves = _Float16 __attribute__((ext_vector_type(4)));
using Sums = float __attribute__((ext_vector_type(4)));
__device__ Sums sums;
__global__ void k() { sums = __builtin_amdgcn_mfma_f32_16x16x16f16(Halves(1), Halves(2), sums, 0, 0, 0); }
int main() { k<<<1, 64>>>(); puts("whole"); k<<<1, 32>>>(); }
"""})
        stopped = self.execute(WAVESIM, 64, "main.hip", status=None)
        self.assertEqual(stopped.stdout, "whole\n")
        self.assertRegex(stopped.stderr, "main.hip:5: .* in a partial wave")


if __name__ == "__main__":
    require(platform.machine() == "x86_64", "the x86-64 that the simulator needs")
    require_compiler(NEWEST)
    main()
