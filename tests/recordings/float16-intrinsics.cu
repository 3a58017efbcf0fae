// Every function and operator of half and bfloat16, on both sides where CUDA has it there.
#include "operations.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// Records 16-bit numbers as floats, which hold them exactly.
struct Recorder16 {
  Recorder &out;

  template <class T> BOTH void put(const char *label, T value) { out.put(label, value); }
  BOTH void put(const char *label, __half a) { out.put(label, __half2float(a)); }
  BOTH void put(const char *label, __half2 p) { out.put(label, __half22float2(p)); }
  BOTH void put(const char *label, __nv_bfloat16 a) { out.put(label, __bfloat162float(a)); }
  BOTH void put(const char *label, __nv_bfloat162 p) {
    out.put(label, make_float2(__low2float(p), __high2float(p)));
  }
};

template <class T, class P> struct Numbers {
  T a, b, c;
  P p, q, r;

  BOTH explicit Numbers(const Operands &in) {
    const unsigned short *given = std::is_same<T, __half>::value ? in.fp16 : in.bf16;
    a = bits<T>(given[0]), b = bits<T>(given[1]), c = bits<T>(given[2]);
    p.x = a, p.y = c;
    q = P{b, a};
    r = P(c, b);
  }
};

template <class V> BOTH V stepped(V a, V b) {
  a *= b;
  V old = b++;
  --old;
  b -= old;
  return b == b ? a : b;
}

template <class T, class P> struct Arithmetic {
  BOTH static void run(const Operands &in, Recorder &recorder, uint4 *) {
    Recorder16 out{recorder};
    const auto [a, b, c, p, q, r] = Numbers<T, P>(in);
    // Adding zero hides which of two zeros was picked.
    const T zero = 0.0f;
    const P zeros(zero, zero);
    RECORD(__hadd(a, b)), RECORD(__hadd_rn(a, b)), RECORD(__hadd_sat(a, b)), RECORD(__hsub(a, b));
    RECORD(__hsub_rn(a, b)), RECORD(__hsub_sat(a, b)), RECORD(__hmul(a, b));
    RECORD(__hmul_rn(a, b)), RECORD(__hmul_sat(a, b)), RECORD(__hadd2(p, q));
    RECORD(__hadd2_rn(p, q)), RECORD(__hadd2_sat(p, q)), RECORD(__hsub2(p, q));
    RECORD(__hsub2_rn(p, q)), RECORD(__hsub2_sat(p, q)), RECORD(__hmul2(p, q));
    RECORD(__hmul2_rn(p, q)), RECORD(__hmul2_sat(p, q)), RECORD(__hneg(a)), RECORD(__habs(a));
    RECORD(__hneg2(p)), RECORD(__habs2(p)), RECORD(__hisnan(a)), RECORD(__hisinf(a));
    RECORD(__hisnan2(p)), RECORD(__hadd_rn(__hmul_rn(a, b), c));
    RECORD(__hadd2_rn(__hmul2_rn(p, q), r)), RECORD(__hmax(a, b) + zero);
    RECORD(__hmax_nan(a, b) + zero), RECORD(__hmin(a, b) + zero), RECORD(__hmin_nan(a, b) + zero);
    RECORD(__hmax2(p, q) + zeros), RECORD(__hmax2_nan(p, q) + zeros), RECORD(__hmin2(p, q) + zeros);
    RECORD(__hmin2_nan(p, q) + zeros), RECORD(__heq(a, b)), RECORD(__heq2(p, q));
    RECORD(__heq2_mask(p, q)), RECORD(__hbeq2(p, q)), RECORD(__hne(a, b)), RECORD(__hne2(p, q));
    RECORD(__hne2_mask(p, q)), RECORD(__hbne2(p, q)), RECORD(__hlt(a, b)), RECORD(__hlt2(p, q));
    RECORD(__hlt2_mask(p, q)), RECORD(__hblt2(p, q)), RECORD(__hle(a, b)), RECORD(__hle2(p, q));
    RECORD(__hle2_mask(p, q)), RECORD(__hble2(p, q)), RECORD(__hgt(a, b)), RECORD(__hgt2(p, q));
    RECORD(__hgt2_mask(p, q)), RECORD(__hbgt2(p, q)), RECORD(__hge(a, b)), RECORD(__hge2(p, q));
    RECORD(__hge2_mask(p, q)), RECORD(__hbge2(p, q)), RECORD(__hequ(a, b)), RECORD(__hequ2(p, q));
    RECORD(__hequ2_mask(p, q)), RECORD(__hbequ2(p, q)), RECORD(__hneu(a, b)), RECORD(__hneu2(p, q));
    RECORD(__hneu2_mask(p, q)), RECORD(__hbneu2(p, q)), RECORD(__hltu(a, b)), RECORD(__hltu2(p, q));
    RECORD(__hltu2_mask(p, q)), RECORD(__hbltu2(p, q)), RECORD(__hleu(a, b)), RECORD(__hleu2(p, q));
    RECORD(__hleu2_mask(p, q)), RECORD(__hbleu2(p, q)), RECORD(__hgtu(a, b)), RECORD(__hgtu2(p, q));
    RECORD(__hgtu2_mask(p, q)), RECORD(__hbgtu2(p, q)), RECORD(__hgeu(a, b)), RECORD(__hgeu2(p, q));
    RECORD(__hgeu2_mask(p, q)), RECORD(__hbgeu2(p, q)), RECORD(a + b), RECORD(a - b), RECORD(a * b);
    RECORD(a == b), RECORD(a != b), RECORD(a < b), RECORD(a <= b), RECORD(a > b), RECORD(a >= b);
    RECORD(p + q), RECORD(p - q), RECORD(p * q), RECORD(p == q), RECORD(p != q), RECORD(p < q);
    RECORD(p <= q), RECORD(p > q), RECORD(p >= q), RECORD(-a), RECORD(-p), RECORD(+a);
    RECORD(stepped(a, b)), RECORD(stepped(p, q)), RECORD(__low2float(p)), RECORD(__high2float(p));
    RECORD(__lowhigh2highlow(p)), RECORD(p.x), RECORD(p.y), RECORD(float(a));
    RECORD(T(in.single[0])), RECORD(T(in.real[0])), RECORD(T(int(in.word[0])));
    RECORD(T(in.word[0])), RECORD(T(in.wide[0]));
  }
};

template <class T, class P> struct DeviceOnly {
  __device__ static void run(const Operands &in, Recorder &recorder, uint4 *) {
    Recorder16 out{recorder};
    const auto [a, b, c, p, q, r] = Numbers<T, P>(in);
    // Adding zero hides which of two zeros was picked.
    const T zero = 0.0f;
    const P zeros(zero, zero);
    RECORD(__hfma(a, b, c)), RECORD(__hfma_sat(a, b, c)), RECORD(__hfma2(p, q, r));
    RECORD(__hfma2_sat(p, q, r)), RECORD(__hfma_relu(a, b, c) + zero);
    RECORD(__hfma2_relu(p, q, r) + zeros), RECORD(__hcmadd(p, q, r)), RECORD(htrunc(a));
    RECORD(h2trunc(p)), RECORD(hceil(a)), RECORD(h2ceil(p)), RECORD(hfloor(a)), RECORD(h2floor(p));
    RECORD(hrint(a)), RECORD(h2rint(p));
    // Within two units in the last place; the sine and cosine of large numbers are left out.
    const double x = float(a), unit = std::is_same<T, __half>::value ? 0x1p-10 : 0x1p-7;
    const auto near = [&](const char *label, T got, T paired, double exact) {
      const float rounded = float(T(exact));
      const bool skipped = (label[1] == 'c' || label[2] == 'i') && fabs(x) > 100;
      for (const T value : {got, paired})
        recorder.near(label, skipped ? rounded : float(value), rounded, 2 * unit, 0x1p-24);
    };
    near("hsqrt", hsqrt(a), h2sqrt(p).x, sqrt(x));
    near("hrsqrt", hrsqrt(a), h2rsqrt(p).x, 1 / sqrt(x));
    near("hrcp", hrcp(a), h2rcp(p).x, 1 / x);
    near("hlog", hlog(a), h2log(p).x, log(x));
    near("hlog2", hlog2(a), h2log2(p).x, log2(x));
    near("hlog10", hlog10(a), h2log10(p).x, log10(x));
    near("hexp", hexp(a), h2exp(p).x, exp(x));
    near("hexp2", hexp2(a), h2exp2(p).x, exp2(x));
    near("hexp10", hexp10(a), h2exp10(p).x, exp10(x));
    near("hsin", hsin(a), h2sin(p).x, sin(x));
    near("hcos", hcos(a), h2cos(p).x, cos(x));
    near("htanh", htanh(a), h2tanh(p).x, tanh(x));
    near("htanh_approx", htanh_approx(a), h2tanh_approx(p).x, tanh(x));
    near("hdiv", __hdiv(a, b), __h2div(p, q).x, x / float(b));
    near("a / b", a / b, (p / q).x, x / float(b));
  }
};

struct HalfConversions {
  __device__ static void run(const Operands &in, Recorder &recorder, uint4 *) {
    Recorder16 out{recorder};
    const auto [a, b, c, p, q, r] = Numbers<__half, __half2>(in);
    const float x = in.single[0], y = in.single[1];
    const int i = in.word[0];
    const long long l = in.wide[0];
    RECORD(__half2short_rn(a)), RECORD(__half2short_rz(a)), RECORD(__half2short_ru(a));
    RECORD(__half2short_rd(a)), RECORD(__half2ushort_rn(a)), RECORD(__half2ushort_rz(a));
    RECORD(__half2ushort_ru(a)), RECORD(__half2ushort_rd(a)), RECORD(__half2int_rn(a));
    RECORD(__half2int_rz(a)), RECORD(__half2int_ru(a)), RECORD(__half2int_rd(a));
    RECORD(__half2uint_rn(a)), RECORD(__half2uint_rz(a)), RECORD(__half2uint_ru(a));
    RECORD(__half2uint_rd(a)), RECORD(__half2ll_rn(a)), RECORD(__half2ll_rz(a));
    RECORD(__half2ll_ru(a)), RECORD(__half2ll_rd(a)), RECORD(__half2ull_rn(a));
    RECORD(__half2ull_rz(a)), RECORD(__half2ull_ru(a)), RECORD(__half2ull_rd(a));
    RECORD(__half2char_rz(a)), RECORD(__half2uchar_rz(a)), RECORD(__float2half_rn(x));
    RECORD(__float2half_rz(x)), RECORD(__float2half_ru(x)), RECORD(__float2half_rd(x));
    RECORD(__short2half_rn(i)), RECORD(__short2half_rz(i)), RECORD(__short2half_ru(i));
    RECORD(__short2half_rd(i)), RECORD(__ushort2half_rn(i)), RECORD(__ushort2half_rz(i));
    RECORD(__ushort2half_ru(i)), RECORD(__ushort2half_rd(i)), RECORD(__int2half_rn(i));
    RECORD(__int2half_rz(i)), RECORD(__int2half_ru(i)), RECORD(__int2half_rd(i));
    RECORD(__uint2half_rn(i)), RECORD(__uint2half_rz(i)), RECORD(__uint2half_ru(i));
    RECORD(__uint2half_rd(i)), RECORD(__ll2half_rn(l)), RECORD(__ll2half_rz(l));
    RECORD(__ll2half_ru(l)), RECORD(__ll2half_rd(l)), RECORD(__ull2half_rn(l));
    RECORD(__ull2half_rz(l)), RECORD(__ull2half_ru(l)), RECORD(__ull2half_rd(l));
    RECORD(__float2half(x)), RECORD(__double2half(in.real[0])), RECORD(__half2float(a));
    RECORD(__half22float2(p)), RECORD(__float2half2_rn(x)), RECORD(__floats2half2_rn(x, y));
    RECORD(__float22half2_rn(make_float2(x, y))), RECORD(__low2half(p)), RECORD(__high2half(p));
    RECORD(__low2half2(p)), RECORD(__high2half2(p)), RECORD(__lows2half2(p, q));
    RECORD(__highs2half2(p, q)), RECORD(__halves2half2(a, b)), RECORD(__half2half2(a));
    RECORD(make_half2(a, b)), RECORD(__half_as_short(a)), RECORD(__half_as_ushort(a));
    RECORD(__short_as_half(i)), RECORD(__ushort_as_half(i));
  }
};

struct BfloatConversions {
  __device__ static void run(const Operands &in, Recorder &recorder, uint4 *) {
    Recorder16 out{recorder};
    const auto [a, b, c, p, q, r] = Numbers<__nv_bfloat16, __nv_bfloat162>(in);
    const float x = in.single[0], y = in.single[1];
    const int i = in.word[0];
    const long long l = in.wide[0];
    RECORD(__bfloat162short_rn(a)), RECORD(__bfloat162short_rz(a)), RECORD(__bfloat162short_ru(a));
    RECORD(__bfloat162short_rd(a)), RECORD(__bfloat162ushort_rn(a));
    RECORD(__bfloat162ushort_rz(a)), RECORD(__bfloat162ushort_ru(a));
    RECORD(__bfloat162ushort_rd(a)), RECORD(__bfloat162int_rn(a)), RECORD(__bfloat162int_rz(a));
    RECORD(__bfloat162int_ru(a)), RECORD(__bfloat162int_rd(a)), RECORD(__bfloat162uint_rn(a));
    RECORD(__bfloat162uint_rz(a)), RECORD(__bfloat162uint_ru(a)), RECORD(__bfloat162uint_rd(a));
    RECORD(__bfloat162ll_rn(a)), RECORD(__bfloat162ll_rz(a)), RECORD(__bfloat162ll_ru(a));
    RECORD(__bfloat162ll_rd(a)), RECORD(__bfloat162ull_rn(a)), RECORD(__bfloat162ull_rz(a));
    RECORD(__bfloat162ull_ru(a)), RECORD(__bfloat162ull_rd(a)), RECORD(__bfloat162char_rz(a));
    RECORD(__bfloat162uchar_rz(a)), RECORD(__float2bfloat16_rn(x)), RECORD(__float2bfloat16_rz(x));
    RECORD(__float2bfloat16_ru(x)), RECORD(__float2bfloat16_rd(x)), RECORD(__short2bfloat16_rn(i));
    RECORD(__short2bfloat16_rz(i)), RECORD(__short2bfloat16_ru(i)), RECORD(__short2bfloat16_rd(i));
    RECORD(__ushort2bfloat16_rn(i)), RECORD(__ushort2bfloat16_rz(i));
    RECORD(__ushort2bfloat16_ru(i)), RECORD(__ushort2bfloat16_rd(i)), RECORD(__int2bfloat16_rn(i));
    RECORD(__int2bfloat16_rz(i)), RECORD(__int2bfloat16_ru(i)), RECORD(__int2bfloat16_rd(i));
    RECORD(__uint2bfloat16_rn(i)), RECORD(__uint2bfloat16_rz(i)), RECORD(__uint2bfloat16_ru(i));
    RECORD(__uint2bfloat16_rd(i)), RECORD(__ll2bfloat16_rn(l)), RECORD(__ll2bfloat16_rz(l));
    RECORD(__ll2bfloat16_ru(l)), RECORD(__ll2bfloat16_rd(l)), RECORD(__ull2bfloat16_rn(l));
    RECORD(__ull2bfloat16_rz(l)), RECORD(__ull2bfloat16_ru(l)), RECORD(__ull2bfloat16_rd(l));
    RECORD(__float2bfloat16(x)), RECORD(__double2bfloat16(in.real[0])), RECORD(__bfloat162float(a));
    RECORD(__bfloat1622float2(p)), RECORD(__float2bfloat162_rn(x));
    RECORD(__floats2bfloat162_rn(x, y)), RECORD(__float22bfloat162_rn(make_float2(x, y)));
    RECORD(__low2bfloat16(p)), RECORD(__high2bfloat16(p)), RECORD(__low2bfloat162(p));
    RECORD(__high2bfloat162(p)), RECORD(__lows2bfloat162(p, q)), RECORD(__highs2bfloat162(p, q));
    RECORD(__halves2bfloat162(a, b)), RECORD(__bfloat162bfloat162(a)), RECORD(make_bfloat162(a, b));
    RECORD(__bfloat16_as_short(a)), RECORD(__bfloat16_as_ushort(a)), RECORD(__short_as_bfloat16(i));
    RECORD(__ushort_as_bfloat16(i)), RECORD(int(a)), RECORD(short(a)), RECORD(__half(a));
  }
};

struct HostConversions {
  BOTH static void run(const Operands &in, Recorder &recorder, uint4 *) {
    Recorder16 out{recorder};
    const auto [a, b, c, p, q, r] = Numbers<__half, __half2>(in);
    const float x = in.single[0];
    const int i = in.word[0];
    const long long l = in.wide[0];
    RECORD(__float2half(x)), RECORD(__float2half_rz(x)), RECORD(__float2half_ru(x));
    RECORD(__float2half_rd(x)), RECORD(__float2bfloat16(x)), RECORD(__float2bfloat16_rz(x));
    RECORD(__float2bfloat16_ru(x)), RECORD(__float2bfloat16_rd(x));
    RECORD(__double2half(in.real[0])), RECORD(__double2bfloat16(in.real[0]));
    RECORD(__int2half_rn(i)), RECORD(__ll2bfloat16_rn(l)), RECORD(__half2int_rz(a));
    RECORD(__half(__half_raw{in.fp16[0]})), RECORD(__half_raw(a).x), RECORD(__half2_raw(p).y);
    RECORD(__nv_bfloat16(a)), RECORD(__nv_bfloat16(__nv_bfloat16_raw{in.bf16[0]}));
  }
};

int main(int argc, char **) {
  recordOnDevice<Arithmetic<__half, __half2>>(argc > 1);
  recordOnHost<Arithmetic<__half, __half2>>(argc > 1);
  recordOnDevice<DeviceOnly<__half, __half2>>(argc > 1);
  recordOnDevice<Arithmetic<__nv_bfloat16, __nv_bfloat162>>(argc > 1);
  recordOnHost<Arithmetic<__nv_bfloat16, __nv_bfloat162>>(argc > 1);
  recordOnDevice<DeviceOnly<__nv_bfloat16, __nv_bfloat162>>(argc > 1);
  recordOnDevice<HalfConversions>(argc > 1);
  recordOnDevice<BfloatConversions>(argc > 1);
  recordOnHost<HostConversions>(argc > 1);
}
