/* hipshift support header (MIT licence): the scalar PTX instructions that C++ has no operator for.
 * Translated asm statements call these. */
#ifndef HIPSHIFT_V1_PTX_H
#define HIPSHIFT_V1_PTX_H

#include "clock.h"
#include "float_formats.h"

#include <stdint.h>

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace ptx {

/* They are declared for the host too, since an asm statement may stand in such a function. */
#define HIPSHIFT_PTX __host__ __device__ inline

template <class T> using unsigned_of = typename std::make_unsigned<T>::type;

/* The same bits as another type. */
template <class To, class From> HIPSHIFT_PTX To as(const From &x) { return detail::bits_as<To>(x); }

/* Sets a 64-bit operand, which may be a pointer. */
template <class Target> HIPSHIFT_PTX void assign(Target &target, uint64_t value) {
  target = (typename std::remove_cv<Target>::type)value;
}

/* Keeps the optimiser from knowing a value, as an empty asm statement does. */
template <class T> HIPSHIFT_PTX void hide(T &value) {
  const volatile T copy = value;
  value = copy;
}

template <class T> HIPSHIFT_PTX T smaller(T a, T b) { return a < b ? a : b; }
template <class T> HIPSHIFT_PTX T larger(T a, T b) { return a > b ? a : b; }
template <class T> HIPSHIFT_PTX unsigned_of<T> distance(T a, T b) {
  return static_cast<unsigned_of<T>>(unsigned_of<T>(larger(a, b)) - unsigned_of<T>(smaller(a, b)));
}

template <class To, class From> HIPSHIFT_PTX To clamp_to(From x) {
  constexpr uint64_t highest = ~uint64_t(0) >> (64 - 8 * sizeof(To) + std::is_signed<To>::value);
  if (!std::is_signed<From>::value || static_cast<int64_t>(x) >= 0)
    return static_cast<To>(smaller(static_cast<uint64_t>(x), highest));
  return static_cast<To>(larger<int64_t>(x, std::is_signed<To>::value ? int64_t(~highest) : 0));
}

template <class T>
using twice_as_wide = typename std::conditional<
    std::is_signed<T>::value, typename std::conditional<sizeof(T) == 2, int, int64_t>::type,
    typename std::conditional<sizeof(T) == 2, unsigned, uint64_t>::type>::type;

template <class T> HIPSHIFT_PTX twice_as_wide<T> mul_wide(T a, T b) {
  return twice_as_wide<T>(a) * b;
}
template <class T> HIPSHIFT_PTX T mul_hi(T a, T b) {
  return static_cast<T>(mul_wide(a, b) >> 8 * sizeof(T));
}
template <> HIPSHIFT_PTX uint64_t mul_hi(uint64_t a, uint64_t b) {
  return static_cast<uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
}
template <> HIPSHIFT_PTX int64_t mul_hi(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<__int128_t>(a) * b >> 64);
}
/* All 48 bits of the product of the low 24 bits. */
template <class T> HIPSHIFT_PTX twice_as_wide<T> mul24(T a, T b) {
  return mul_wide<T>(T(unsigned(a) << 8) >> 8, T(unsigned(b) << 8) >> 8);
}

/* As in the hardware, a subtraction sets the carry flag when it does not borrow. */
template <class T> HIPSHIFT_PTX T addc_cc(T a, T b, bool &carry) {
  const T partial = a + b, sum = partial + carry;
  carry = partial < a || sum < partial;
  return sum;
}
template <class T> HIPSHIFT_PTX T add_cc(T a, T b, bool &carry) {
  return carry = false, addc_cc<T>(a, b, carry);
}
template <class T> HIPSHIFT_PTX T subc_cc(T a, T b, bool &carry) {
  return addc_cc<T>(a, ~b, carry);
}
template <class T> HIPSHIFT_PTX T sub_cc(T a, T b, bool &carry) {
  return carry = true, subc_cc<T>(a, b, carry);
}

/* Shifts by any distance. */
template <class T> HIPSHIFT_PTX T shl(T a, unsigned n) {
  return n < 8 * sizeof(T) ? static_cast<T>(a << n) : T(0);
}
template <class T> HIPSHIFT_PTX T shr(T a, unsigned n) {
  constexpr unsigned last = 8 * sizeof(T) - 1;
  return n <= last || std::is_signed<T>::value ? static_cast<T>(a >> smaller(n, last)) : T(0);
}

/* Bit 4a + 2b + c of `table` is the result for the bits a, b and c. */
HIPSHIFT_PTX unsigned lop3(unsigned a, unsigned b, unsigned c, unsigned table) {
  unsigned rows[8];
  for (int row = 0; row < 8; ++row)
    rows[row] = 0U - (table >> row & 1);
  /* Each operand picks, bit by bit, one of two neighbouring rows. */
  const unsigned operands[] = {c, b, a};
  for (int level = 0; level < 3; ++level)
    for (int row = 0; row < 4 >> level; ++row)
      rows[row] = rows[2 * row] ^ (operands[level] & (rows[2 * row] ^ rows[2 * row + 1]));
  return rows[0];
}

/* Each nibble picks one of eight bytes; if its top bit is set, that byte's sign. */
HIPSHIFT_PTX unsigned prmt(unsigned low, unsigned high, uint64_t nibbles) {
  const uint64_t bytes = uint64_t(high) << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i, nibbles >>= 4) {
    const unsigned byte = bytes >> 8 * (nibbles & 7) & 255;
    result |= (nibbles & 8 ? (byte >> 7) * 255 : byte) << 8 * i;
  }
  return result;
}

/* Extracts a bit field. */
template <class T> HIPSHIFT_PTX T bfe(T a, unsigned start, unsigned length) {
  constexpr unsigned width = 8 * sizeof(T);
  start &= 255, length &= 255;
  if (length == 0)
    return 0;
  if (start + length >= width)
    return shr(a, start);
  return T(unsigned_of<T>(a) << (width - start - length)) >> (width - length);
}

/* Inserts `field` into `base`. */
template <class T> HIPSHIFT_PTX T bfi(T field, T base, unsigned start, unsigned length) {
  start &= 255, length &= 255;
  const T mask = shl<T>(~shl<T>(~T(0), length), start);
  return (base & ~mask) | (shl(field, start) & mask);
}

/* Shifts a field of `bits` bits into a word from below. It holds `value`, clamped to the range of
 * such a field that starts at `lowest`. */
HIPSHIFT_PTX unsigned shift_in(unsigned word, int value, int lowest, int bits) {
  const int mask = (1 << bits) - 1;
  return word << bits | static_cast<unsigned>(smaller(larger(value, lowest), lowest + mask) & mask);
}

/* The place of the highest bit that is no sign bit; all ones if there is none. */
template <class T> HIPSHIFT_PTX unsigned bfind(T a) {
  const bool negative = std::is_signed<T>::value && static_cast<int64_t>(a) < 0;
  const unsigned_of<T> bits = negative ? ~a : a;
  return bits ? detail::highest_bit(bits) : ~0U;
}
template <class T> HIPSHIFT_PTX unsigned bfind_shift(T a) {
  const unsigned place = bfind(a);
  return place == ~0U ? place : unsigned(8 * sizeof(T) - 1) - place;
}

template <class Real> HIPSHIFT_PTX bool is_subnormal(Real x) {
  return detail::magnitude_bits(x) != 0 &&
         detail::magnitude_bits(x) >> detail::format_of<Real>::fraction_bits == 0;
}
/* What .ftz does to each source and to the result. */
template <class Real> HIPSHIFT_PTX Real flush(Real x) {
  return is_subnormal(x) ? as<Real>(detail::bits_of(x) & detail::format_of<Real>::sign) : x;
}
template <class T> HIPSHIFT_PTX T clamp_to_unit(T x) { return x > 1 ? 1 : x > 0 ? x : 0; }
HIPSHIFT_PTX float relu(float x) { return x <= 0 ? 0 : x; }

template <class Real> HIPSHIFT_PTX Real whole(Real x, round_mode mode) {
  return detail::round_to_whole(x, mode);
}
template <class Int, class Real> HIPSHIFT_PTX Int to_integer(Real x, round_mode mode) {
  return detail::real_to_integer<Int>(x, mode);
}
template <class Real, class Int> HIPSHIFT_PTX Real to_real(Int x, round_mode mode) {
  return detail::integer_to_real<Real>(x, mode);
}

/* A float from which rounding to 16 bits gives what rounding x would. */
template <class Int> HIPSHIFT_PTX float odd_float(Int x) { return detail::integer_to_odd_float(x); }
HIPSHIFT_PTX float odd_float(double x) {
  const float truncated = detail::narrow<float>(x, round_zero);
  return as<float>(as<unsigned>(truncated) | (truncated != x));
}

/* Ten fraction bits, with ties away from zero. */
HIPSHIFT_PTX unsigned to_tf32(float x) {
  return (as<unsigned>(x) + (detail::is_finite(x) ? 0x1000 : 0)) & ~0x1fffU;
}

#undef HIPSHIFT_PTX

__device__ inline unsigned warp_in_block() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}

__device__ inline uint64_t cycles() { return static_cast<uint64_t>(clock64()); }

#if HIPSHIFT_NVIDIA
__device__ inline unsigned compute_unit() {
  unsigned id;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}
__device__ inline uint64_t nanoseconds() {
  uint64_t time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}
#elif defined(__HIP_DEVICE_COMPILE__)
__device__ inline unsigned compute_unit() { return __smid(); }
__device__ inline uint64_t nanoseconds() { return 10 * static_cast<uint64_t>(wall_clock64()); }
#else
__device__ unsigned compute_unit();
__device__ uint64_t nanoseconds();
#endif

} // namespace ptx
} // namespace v1
} // namespace hipshift
}
#endif
#endif
