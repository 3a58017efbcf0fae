// Arithmetic and conversions with a stated rounding, and the mathematical constants.
#include "operations.h"

#include <math_constants.h>

struct Arithmetic {
  __device__ static void run(const Operands &in, Recorder &out, uint4 *) {
    const float x = in.single[0], y = in.single[1], z = in.single[2];
    const double u = in.real[0], v = in.real[1], w = in.real[2];
    RECORD(__fadd_rn(x, y)), RECORD(__fadd_rz(x, y)), RECORD(__fadd_ru(x, y));
    RECORD(__fadd_rd(x, y)), RECORD(__fsub_rn(x, y)), RECORD(__fsub_rz(x, y));
    RECORD(__fsub_ru(x, y)), RECORD(__fsub_rd(x, y)), RECORD(__fmul_rn(x, y));
    RECORD(__fmul_rz(x, y)), RECORD(__fmul_ru(x, y)), RECORD(__fmul_rd(x, y));
    RECORD(__fdiv_rn(x, y)), RECORD(__fdiv_rz(x, y)), RECORD(__fdiv_ru(x, y));
    RECORD(__fdiv_rd(x, y)), RECORD(__frcp_rn(x)), RECORD(__frcp_rz(x)), RECORD(__frcp_ru(x));
    RECORD(__frcp_rd(x)), RECORD(__fsqrt_rn(x)), RECORD(__fsqrt_rz(x)), RECORD(__fsqrt_ru(x));
    RECORD(__fsqrt_rd(x)), RECORD(__dadd_rn(u, v)), RECORD(__dadd_rz(u, v));
    RECORD(__dadd_ru(u, v)), RECORD(__dadd_rd(u, v)), RECORD(__dsub_rn(u, v));
    RECORD(__dsub_rz(u, v)), RECORD(__dsub_ru(u, v)), RECORD(__dsub_rd(u, v));
    RECORD(__dmul_rn(u, v)), RECORD(__dmul_rz(u, v)), RECORD(__dmul_ru(u, v));
    RECORD(__dmul_rd(u, v)), RECORD(__ddiv_rn(u, v)), RECORD(__ddiv_rz(u, v));
    RECORD(__ddiv_ru(u, v)), RECORD(__ddiv_rd(u, v)), RECORD(__drcp_rn(u)), RECORD(__drcp_rz(u));
    RECORD(__drcp_ru(u)), RECORD(__drcp_rd(u)), RECORD(__dsqrt_rn(u)), RECORD(__dsqrt_rz(u));
    RECORD(__dsqrt_ru(u)), RECORD(__dsqrt_rd(u)), RECORD(__fmaf_rn(x, y, z));
    RECORD(__fmaf_rz(x, y, z)), RECORD(__fmaf_ru(x, y, z)), RECORD(__fmaf_rd(x, y, z));
    RECORD(__fmaf_ieee_rn(x, y, z)), RECORD(__fmaf_ieee_rz(x, y, z));
    RECORD(__fmaf_ieee_ru(x, y, z)), RECORD(__fmaf_ieee_rd(x, y, z)), RECORD(__fma_rn(u, v, w));
    RECORD(__fma_rz(u, v, w)), RECORD(__fma_ru(u, v, w)), RECORD(__fma_rd(u, v, w));
    RECORD(__fadd_rn(__fmul_rn(x, y), z)), RECORD(__fsub_rn(z, __fmul_rn(x, y)));
    RECORD(__dadd_rn(__dmul_rn(u, v), w)), RECORD(__fmul_rn(x, y) + z), RECORD(__frsqrt_rn(x));
    RECORD(__saturatef(x));
  }
};

struct Conversions {
  __device__ static void run(const Operands &in, Recorder &out, uint4 *) {
    const unsigned a = in.word[0];
    const unsigned long long p = in.wide[0];
    const float x = in.single[0];
    const double u = in.real[0];
    RECORD(__float2int_rn(x)), RECORD(__float2int_rz(x)), RECORD(__float2int_ru(x));
    RECORD(__float2int_rd(x)), RECORD(__float2uint_rn(x)), RECORD(__float2uint_rz(x));
    RECORD(__float2uint_ru(x)), RECORD(__float2uint_rd(x)), RECORD(__float2ll_rn(x));
    RECORD(__float2ll_rz(x)), RECORD(__float2ll_ru(x)), RECORD(__float2ll_rd(x));
    RECORD(__float2ull_rn(x)), RECORD(__float2ull_rz(x)), RECORD(__float2ull_ru(x));
    RECORD(__float2ull_rd(x)), RECORD(__double2int_rn(u)), RECORD(__double2int_rz(u));
    RECORD(__double2int_ru(u)), RECORD(__double2int_rd(u)), RECORD(__double2uint_rn(u));
    RECORD(__double2uint_rz(u)), RECORD(__double2uint_ru(u)), RECORD(__double2uint_rd(u));
    RECORD(__double2ll_rn(u)), RECORD(__double2ll_rz(u)), RECORD(__double2ll_ru(u));
    RECORD(__double2ll_rd(u)), RECORD(__double2ull_rn(u)), RECORD(__double2ull_rz(u));
    RECORD(__double2ull_ru(u)), RECORD(__double2ull_rd(u)), RECORD(__int2float_rn(a));
    RECORD(__int2float_rz(a)), RECORD(__int2float_ru(a)), RECORD(__int2float_rd(a));
    RECORD(__uint2float_rn(a)), RECORD(__uint2float_rz(a)), RECORD(__uint2float_ru(a));
    RECORD(__uint2float_rd(a)), RECORD(__ll2float_rn(p)), RECORD(__ll2float_rz(p));
    RECORD(__ll2float_ru(p)), RECORD(__ll2float_rd(p)), RECORD(__ull2float_rn(p));
    RECORD(__ull2float_rz(p)), RECORD(__ull2float_ru(p)), RECORD(__ull2float_rd(p));
    RECORD(__ll2double_rn(p)), RECORD(__ll2double_rz(p)), RECORD(__ll2double_ru(p));
    RECORD(__ll2double_rd(p)), RECORD(__ull2double_rn(p)), RECORD(__ull2double_rz(p));
    RECORD(__ull2double_ru(p)), RECORD(__ull2double_rd(p)), RECORD(__double2float_rn(u));
    RECORD(__double2float_rz(u)), RECORD(__double2float_ru(u)), RECORD(__double2float_rd(u));
    RECORD(__int2double_rn(a)), RECORD(__uint2double_rn(a));
  }
};

// Each against the C library, or against its inverse there.
struct Functions {
  BOTH static void run(const Operands &in, Recorder &out, uint4 *) {
    const double u = (in.word[0] + 0.5) * 0x1p-31 - 1, tiny = fabs(u) * 1e-30, pi = CUDART_PI;
    const float x = 0.99 * u;
    out.near("rsqrtf", rsqrtf(x + 1), 1 / sqrt(double(x + 1)), 1e-6, 0);
    out.near("rsqrt", rsqrt(u + 1), 1 / sqrt(u + 1), 1e-15, 0);
    out.near("rcbrt", rcbrt(u), 1 / cbrt(u), 1e-15, 0);
    out.near("erfinv", erf(erfinv(u)), u, 1e-14, 0);
    out.near("erfinvf", erf(double(erfinvf(x))), x, 1e-6, 0);
    out.near("erfcinv", erfc(erfcinv(u + 1)), u + 1, 1e-13, 0);
    out.near("erfcinv in the tail", erfc(erfcinv(tiny)), tiny, 1e-12, 0);
    out.near("erfcx", erfcx(4 * u), exp(16 * u * u) * erfc(4 * u), 1e-13, 0);
    out.near("normcdf", normcdf(normcdfinv(fabs(u))), fabs(u), 1e-13, 0);
    out.near("normcdff", normcdff(x), erfc(-x / sqrt(2.0)) / 2, 1e-6, 0);
    double sine, cosine;
    sincospi(3 * u, &sine, &cosine);
    out.near("sincospi", sine + 2 * cosine, sin(3 * u * pi) + 2 * cos(3 * u * pi), 0, 1e-14);
    float s, c;
    sincos(x, &s, &c);
    out.near("sincos", s + 2 * c, sin(double(x)) + 2 * cos(double(x)), 0, 1e-6);
    out.near("exp10", exp10(x), pow(10.0, double(x)), 1e-6, 0);
    RECORD(sizeof(rsqrt(x)) + sizeof(sinpi(x)) + sizeof(erfinv(x)) + sizeof(exp10(x)) +
           sizeof(j0(x)));
  }
};

struct Constants {
  __device__ static void run(const Operands &, Recorder &out, uint4 *) {
    const double all[] = {CUDART_INF_F,
                          CUDART_NAN_F,
                          CUDART_MIN_DENORM_F,
                          CUDART_MAX_NORMAL_F,
                          CUDART_NEG_ZERO_F,
                          CUDART_ZERO_F,
                          CUDART_ONE_F,
                          CUDART_SQRT_HALF_F,
                          CUDART_SQRT_HALF_HI_F,
                          CUDART_SQRT_HALF_LO_F,
                          CUDART_SQRT_TWO_F,
                          CUDART_THIRD_F,
                          CUDART_PIO4_F,
                          CUDART_PIO2_F,
                          CUDART_3PIO4_F,
                          CUDART_2_OVER_PI_F,
                          CUDART_SQRT_2_OVER_PI_F,
                          CUDART_PI_F,
                          CUDART_L2E_F,
                          CUDART_L2T_F,
                          CUDART_LG2_F,
                          CUDART_LGE_F,
                          CUDART_LN2_F,
                          CUDART_LNT_F,
                          CUDART_LNPI_F,
                          CUDART_TWO_TO_M126_F,
                          CUDART_TWO_TO_126_F,
                          CUDART_NORM_HUGE_F,
                          CUDART_TWO_TO_23_F,
                          CUDART_TWO_TO_24_F,
                          CUDART_TWO_TO_31_F,
                          CUDART_TWO_TO_32_F,
                          CUDART_REMQUO_BITS_F,
                          CUDART_REMQUO_MASK_F,
                          CUDART_TRIG_PLOSS_F,
                          CUDART_INF,
                          CUDART_NAN,
                          CUDART_NEG_ZERO,
                          CUDART_MIN_DENORM,
                          CUDART_ZERO,
                          CUDART_ONE,
                          CUDART_SQRT_TWO,
                          CUDART_SQRT_HALF,
                          CUDART_SQRT_HALF_HI,
                          CUDART_SQRT_HALF_LO,
                          CUDART_THIRD,
                          CUDART_TWOTHIRD,
                          CUDART_PIO4,
                          CUDART_PIO4_HI,
                          CUDART_PIO4_LO,
                          CUDART_PIO2,
                          CUDART_PIO2_HI,
                          CUDART_PIO2_LO,
                          CUDART_3PIO4,
                          CUDART_2_OVER_PI,
                          CUDART_PI,
                          CUDART_PI_HI,
                          CUDART_PI_LO,
                          CUDART_SQRT_2PI,
                          CUDART_SQRT_2PI_HI,
                          CUDART_SQRT_2PI_LO,
                          CUDART_SQRT_PIO2,
                          CUDART_SQRT_PIO2_HI,
                          CUDART_SQRT_PIO2_LO,
                          CUDART_SQRT_2OPI,
                          CUDART_L2E,
                          CUDART_L2E_HI,
                          CUDART_L2E_LO,
                          CUDART_L2T,
                          CUDART_LG2,
                          CUDART_LG2_HI,
                          CUDART_LG2_LO,
                          CUDART_LGE,
                          CUDART_LGE_HI,
                          CUDART_LGE_LO,
                          CUDART_LN2,
                          CUDART_LN2_HI,
                          CUDART_LN2_LO,
                          CUDART_LNT,
                          CUDART_LNT_HI,
                          CUDART_LNT_LO,
                          CUDART_LNPI,
                          CUDART_LN2_X_1024,
                          CUDART_LN2_X_1025,
                          CUDART_LN2_X_1075,
                          CUDART_LG2_X_1024,
                          CUDART_LG2_X_1075,
                          CUDART_TWO_TO_23,
                          CUDART_TWO_TO_52,
                          CUDART_TWO_TO_53,
                          CUDART_TWO_TO_54,
                          CUDART_TWO_TO_M54,
                          CUDART_TWO_TO_M1022,
                          CUDART_TRIG_PLOSS,
                          CUDART_DBL2INT_CVT};
    out.put("constants", all[out.index % (sizeof all / sizeof *all)]);
    out.put("bits of NaN", bits<unsigned>(CUDART_NAN_F) ^ bits<uint64_t>(CUDART_NAN));
  }
};

int main(int argc, char **) {
  recordOnDevice<Arithmetic>(argc > 1);
  recordOnDevice<Conversions>(argc > 1);
  recordOnDevice<Constants>(argc > 1);
  recordOnDevice<Functions>(argc > 1);
  recordOnHost<Functions>(argc > 1);
}
