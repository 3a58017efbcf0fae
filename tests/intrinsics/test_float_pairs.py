"""PTX's f32x2 instructions. Only Blackwell has them, so the expected values are those of PTX's definition."""

from harness import NEWEST, ROOT, Case, main, require_compiler

PROGRAM = r"""#include <cstdio>
__global__ void pairs() {
  const auto pack = [](float low, float high) {
    return (unsigned long long)__float_as_uint(high) << 32 | __float_as_uint(low);
  };
  const unsigned long long a = pack(1.5f, -2), b = pack(4, 0.25f), c = pack(1, 10);
  unsigned long long results[3];
  asm("add.rn.f32x2 %0, %1, %2;" : "=l"(results[0]) : "l"(a), "l"(b));
  asm("mul.f32x2 %0, %1, %2;" : "=l"(results[1]) : "l"(a), "l"(b));
  asm("fma.rn.f32x2 %0, %1, %2, %3;" : "=l"(results[2]) : "l"(a), "l"(b), "l"(c));
  for (const unsigned long long pair : results)
    printf("%g %g\n", __uint_as_float(pair), __uint_as_float(pair >> 32));
}
int main() { pairs<<<1, 1>>>(); }
"""


class FloatPairs(Case):
    def test_each_half_is_computed_apart(self):
        self.write({"in/main.cu": PROGRAM})
        self.hipshift("translate", "in", "-o", "out")
        self.assertEqual(self.execute(ROOT / "tools/wavesim/run", "64", "out/main.cu").stdout, "5.5 -1.75\n6 -0.5\n7 9.5\n")


require_compiler(NEWEST)
main()
