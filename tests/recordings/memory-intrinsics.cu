// Atomics, loads and stores, in CUDA's functions and in PTX; and PTX's warp instructions.
#include "operations.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

template <class T> __device__ T *set(uint4 *cell, T value) {
  memcpy(static_cast<void *>(cell), &value, sizeof value);
  __threadfence_block();
  return reinterpret_cast<T *>(cell);
}

// Records what an atomic operation returned, and what it left.
template <class T> __device__ void both(const char *label, T old, uint4 *cell, Recorder &out) {
  T left;
  __threadfence();
  memcpy(static_cast<void *>(&left), cell, sizeof left);
  out.put(label, old), out.put("  leaves", left);
}

template <class T> __device__ uint64_t hinted(T *cell, const Operands &in) {
  T values[4];
  for (int i = 0; i < 4; ++i) {
    const unsigned long long source[] = {in.wide[i % 3] + i, in.wide[(i + 1) % 3]};
    memcpy(static_cast<void *>(values + i), source, sizeof(T));
  }
  __stwb(cell, values[0]), __stcg(cell + 1, values[1]);
  __stcs(cell + 2, values[2]), __stwt(cell + 3, values[3]);
  __threadfence_block();
  const T loaded[] = {__ldca(cell + 3), __ldcg(cell + 2), __ldcs(cell + 1), __ldcv(cell),
                      __ldlu(cell)};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof loaded; ++i)
    hash = hash * 31 + reinterpret_cast<const unsigned char *>(loaded)[i];
  return hash;
}

struct Atomics {
  __device__ static void run(const Operands &in, Recorder &out, uint4 *scratch) {
    const unsigned a = in.word[0], b = in.word[1], c = in.word[2];
    const unsigned long long p = in.wide[0], q = in.wide[1];
    const long long m = p, n = q;
    both("atomicAdd a", atomicAdd(set(scratch, a), b), scratch, out);
    both("atomicSub a", atomicSub(set(scratch, a), b), scratch, out);
    both("atomicExch a", atomicExch(set(scratch, a), b), scratch, out);
    both("atomicMin a", atomicMin(set(scratch, a), b), scratch, out);
    both("atomicMax a", atomicMax(set(scratch, a), b), scratch, out);
    both("atomicInc a", atomicInc(set(scratch, a), b), scratch, out);
    both("atomicDec a", atomicDec(set(scratch, a), b), scratch, out);
    both("atomicAnd a", atomicAnd(set(scratch, a), b), scratch, out);
    both("atomicOr a", atomicOr(set(scratch, a), b), scratch, out);
    both("atomicXor a", atomicXor(set(scratch, a), b), scratch, out);
    both("atomicCAS a", atomicCAS(set(scratch, a), b, c), scratch, out);
    both("atomicCAS p", atomicCAS(set(scratch, p), q, 5), scratch, out);
    both("atomicMin int(a)", atomicMin(set(scratch, int(a)), b), scratch, out);
    both("atomicAdd float(a)", atomicAdd(set(scratch, float(a)), b), scratch, out);
    both("atomicAdd double(a)", atomicAdd(set(scratch, double(a)), b), scratch, out);
    both("atomicMin m", atomicMin(set(scratch, m), n), scratch, out);
    both("atomicMax m", atomicMax(set(scratch, m), n), scratch, out);
    both("atomicAnd m", atomicAnd(set(scratch, m), n), scratch, out);
    both("atomicOr m", atomicOr(set(scratch, m), n), scratch, out);
    both("atomicXor m", atomicXor(set(scratch, m), n), scratch, out);
    both("atomicAdd make_float2(a, b)",
         atomicAdd(set(scratch, make_float2(a, b)), make_float2(c, 1)), scratch, out);
    RECORD(atomicAdd(set(scratch, make_float4(a, b, c, 1)), make_float4(1, 2, 3, a)).z),
        RECORD(bits<float>(scratch->w + 0U));
    both("atomicAdd_block a", atomicAdd_block(set(scratch, a), b), scratch, out);
    both("atomicSub_block a", atomicSub_block(set(scratch, a), b), scratch, out);
    both("atomicExch_block a", atomicExch_block(set(scratch, a), b), scratch, out);
    both("atomicMin_block a", atomicMin_block(set(scratch, a), b), scratch, out);
    both("atomicMax_block a", atomicMax_block(set(scratch, a), b), scratch, out);
    both("atomicInc_block a", atomicInc_block(set(scratch, a), b), scratch, out);
    both("atomicDec_block a", atomicDec_block(set(scratch, a), b), scratch, out);
    both("atomicAnd_block a", atomicAnd_block(set(scratch, a), b), scratch, out);
    both("atomicOr_block a", atomicOr_block(set(scratch, a), b), scratch, out);
    both("atomicXor_block a", atomicXor_block(set(scratch, a), b), scratch, out);
    both("atomicCAS_block a", atomicCAS_block(set(scratch, a), b, c), scratch, out);
    both("atomicCAS_block p", atomicCAS_block(set(scratch, p), q, 5), scratch, out);
    both("atomicMin_block int(a)", atomicMin_block(set(scratch, int(a)), b), scratch, out);
    both("atomicAdd_block float(a)", atomicAdd_block(set(scratch, float(a)), b), scratch, out);
    both("atomicAdd_block double(a)", atomicAdd_block(set(scratch, double(a)), b), scratch, out);
    both("atomicMin_block m", atomicMin_block(set(scratch, m), n), scratch, out);
    both("atomicMax_block m", atomicMax_block(set(scratch, m), n), scratch, out);
    both("atomicAnd_block m", atomicAnd_block(set(scratch, m), n), scratch, out);
    both("atomicOr_block m", atomicOr_block(set(scratch, m), n), scratch, out);
    both("atomicXor_block m", atomicXor_block(set(scratch, m), n), scratch, out);
    both("atomicAdd_block make_float2(a, b)",
         atomicAdd_block(set(scratch, make_float2(a, b)), make_float2(c, 1)), scratch, out);
    RECORD(atomicAdd_block(set(scratch, make_float4(a, b, c, 1)), make_float4(1, 2, 3, a)).z),
        RECORD(bits<float>(scratch->w + 0U));
    both("atomicAdd_system a", atomicAdd_system(set(scratch, a), b), scratch, out);
    both("atomicSub_system a", atomicSub_system(set(scratch, a), b), scratch, out);
    both("atomicExch_system a", atomicExch_system(set(scratch, a), b), scratch, out);
    both("atomicMin_system a", atomicMin_system(set(scratch, a), b), scratch, out);
    both("atomicMax_system a", atomicMax_system(set(scratch, a), b), scratch, out);
    both("atomicInc_system a", atomicInc_system(set(scratch, a), b), scratch, out);
    both("atomicDec_system a", atomicDec_system(set(scratch, a), b), scratch, out);
    both("atomicAnd_system a", atomicAnd_system(set(scratch, a), b), scratch, out);
    both("atomicOr_system a", atomicOr_system(set(scratch, a), b), scratch, out);
    both("atomicXor_system a", atomicXor_system(set(scratch, a), b), scratch, out);
    both("atomicCAS_system a", atomicCAS_system(set(scratch, a), b, c), scratch, out);
    both("atomicCAS_system p", atomicCAS_system(set(scratch, p), q, 5), scratch, out);
    both("atomicMin_system int(a)", atomicMin_system(set(scratch, int(a)), b), scratch, out);
    both("atomicAdd_system float(a)", atomicAdd_system(set(scratch, float(a)), b), scratch, out);
    both("atomicAdd_system double(a)", atomicAdd_system(set(scratch, double(a)), b), scratch, out);
    both("atomicMin_system m", atomicMin_system(set(scratch, m), n), scratch, out);
    both("atomicMax_system m", atomicMax_system(set(scratch, m), n), scratch, out);
    both("atomicAnd_system m", atomicAnd_system(set(scratch, m), n), scratch, out);
    both("atomicOr_system m", atomicOr_system(set(scratch, m), n), scratch, out);
    both("atomicXor_system m", atomicXor_system(set(scratch, m), n), scratch, out);
    both("atomicAdd_system make_float2(a, b)",
         atomicAdd_system(set(scratch, make_float2(a, b)), make_float2(c, 1)), scratch, out);
    RECORD(atomicAdd_system(set(scratch, make_float4(a, b, c, 1)), make_float4(1, 2, 3, a)).z),
        RECORD(bits<float>(scratch->w + 0U));
    both("atomicCAS uint16_t(a)", atomicCAS(set(scratch, uint16_t(a)), uint16_t(b), uint16_t(c)),
         scratch, out);
    // Finite numbers, so that the bits of no NaN are recorded.
    const unsigned f = a & 0xbbffbbff, g = b & 0xbbffbbff;
    auto *const halves = reinterpret_cast<__half *>(set(scratch, f));
    RECORD(__half2float(atomicAdd(halves + 1, bits<__half2>(g).x))), RECORD(scratch->x + 0U);
    RECORD(bits<unsigned>(atomicAdd(set(scratch, bits<__half2>(f)), bits<__half2>(g)))),
        RECORD(scratch->x + 0U);
    auto *const brains = reinterpret_cast<__nv_bfloat16 *>(set(scratch, f));
    RECORD(float(atomicAdd(brains, bits<__nv_bfloat162>(g).y))), RECORD(scratch->x + 0U);
    RECORD(
        bits<unsigned>(atomicAdd(set(scratch, bits<__nv_bfloat162>(f)), bits<__nv_bfloat162>(g)))),
        RECORD(scratch->x + 0U);

    // All threads at once.
    __shared__ __half2 sums;
    if (threadIdx.x == 0)
      sums = __float2half2_rn(0);
    __syncthreads();
    atomicAdd(a & 1 ? &sums.x : &sums.y, __float2half(1));
    __syncthreads();
    RECORD(__half22float2(sums));

    unsigned *const word = set(scratch, a);
    out.put("fetch_sub",
            __nv_atomic_fetch_sub(word, b, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE) + 0U);
    out.put("load_n", __nv_atomic_load_n(word, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_SYSTEM) + 0U);
  }
};

struct Hints {
  __device__ static void run(const Operands &in, Recorder &out, uint4 *scratch) {
    RECORD(hinted(reinterpret_cast<char *>(scratch), in));
    RECORD(hinted(reinterpret_cast<short *>(scratch), in));
    RECORD(hinted(reinterpret_cast<int *>(scratch), in));
    RECORD(hinted(reinterpret_cast<long *>(scratch), in));
    RECORD(hinted(reinterpret_cast<float *>(scratch), in));
    RECORD(hinted(reinterpret_cast<double *>(scratch), in));
    RECORD(hinted(reinterpret_cast<uchar2 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<short4 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<int2 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<int4 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<float4 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<double2 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<__half *>(scratch), in));
    RECORD(hinted(reinterpret_cast<__half2 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<__nv_bfloat16 *>(scratch), in));
    RECORD(hinted(reinterpret_cast<__nv_bfloat162 *>(scratch), in));
    RECORD(bits<uint16_t>(__ldg(reinterpret_cast<const __nv_bfloat16 *>(in.bf16))));
    RECORD(bits<unsigned>(__ldg(reinterpret_cast<const __half2 *>(in.word))));

    __shared__ uint4 tile[128];
    int local[2] = {1, 2};
    const void *const places[] = {tile, scratch, local};
    const void *const place = places[in.word[0] % 3];
    RECORD(__isShared(place) != 0), RECORD(__isGlobal(place) != 0), RECORD(__isLocal(place) != 0);
    RECORD(__cvta_shared_to_generic(__cvta_generic_to_shared(tile + 1)) == tile + 1);
    RECORD(__cvta_global_to_generic(__cvta_generic_to_global(scratch)) == scratch);
    __pipeline_memcpy_async(tile + threadIdx.x, scratch, 16, 6);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __nanosleep(100);
    const uint4 copied = tile[threadIdx.x];
    RECORD(copied.x + 3 * copied.z + 5 * copied.w);
  }
};

struct PtxMemory {
  __device__ static void run(const Operands &in, Recorder &out, uint4 *scratch) {
    unsigned a = in.word[0], b = in.word[1], c = in.word[2], r, s;
    uint16_t rh;
    uint64_t rl;
    float rf;
    double rd;
    uint4 v;
    uint4 *cell = scratch;
    // clang-format off
    asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, 7};" ::"l"(cell), "r"(a), "r"(b), "r"(c) : "memory");
    asm volatile("st.global.cs.u64 [%0+16], %1;" ::"l"(cell), "l"(in.wide[0]) : "memory");
    asm volatile("st.volatile.f32 [%0+%2], %1;" ::"l"(cell), "f"(in.single[0]), "n"(24) : "memory");
    asm volatile("st.release.gpu.global.u16 [%0+28], %1;" ::"l"(cell), "h"(uint16_t(b)) : "memory");
    asm volatile("st.relaxed.sys.u8 [%0+31], %1;" ::"l"(cell), "r"(c) : "memory");
    asm volatile("st.global.wt.v2.f64 [%0+-32], {%1, %2};" ::"l"(cell + 4), "d"(in.real[0]), "d"(in.real[1]) : "memory");
    asm volatile("ld.global.u32 %0, [%1+0];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.global.u32", r);
    asm volatile("ld.global.ca.u32 %0, [%1+4];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.global.ca.u32", r);
    asm volatile("ld.global.cg.u64 %0, [%1+16];" : "=l"(rl) : "l"(cell) : "memory"); out.put("ld.global.cg.u64", rl);
    asm volatile("ld.global.cs.f32 %0, [%1+24];" : "=f"(rf) : "l"(cell) : "memory"); out.put("ld.global.cs.f32", rf);
    asm volatile("ld.global.lu.f64 %0, [%1+40];" : "=d"(rd) : "l"(cell) : "memory"); out.put("ld.global.lu.f64", rd);
    asm volatile("ld.global.cv.b16 %0, [%1+28];" : "=h"(rh) : "l"(cell) : "memory"); out.put("ld.global.cv.b16", rh);
    asm volatile("ld.volatile.global.u32 %0, [%1+28];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.volatile.global.u32", r);
    asm volatile("ld.relaxed.gpu.u32 %0, [%1+8];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.relaxed.gpu.u32", r);
    asm volatile("ld.acquire.sys.global.u8 %0, [%1+31];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.acquire.sys.global.u8", r);
    asm volatile("ld.acquire.cta.s8 %0, [%1+1];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.acquire.cta.s8", r);
    asm volatile("ld.s16 %0, [%1+2];" : "=l"(rl) : "l"(cell) : "memory"); out.put("ld.s16", rl);
    asm volatile("ld.global.L1::no_allocate.L2::128B.u32 %0, [%1+12];" : "=r"(r) : "l"(cell) : "memory"); out.put("ld.global.L1::no_allocate.L2::128B.u32", r);
    asm("ld.global.nc.u32 %0, [%1];" : "=r"(r) : "l"(&in.word[2])); out.put("ld.nc", r);
    asm volatile("ld.volatile.global.v4.b32 {%0, %1, %2, %3}, [%4];" : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "l"(cell) : "memory"); out.put("ld.v4", v.x + 3 * v.y + 5 * v.z + 7 * v.w);
    r = 5;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p ld.global.v2.u32 {_, %0}, [%1]; }" : "+r"(r) : "l"(a & 1 ? cell : nullptr), "r"(a & 1) : "memory"); out.put("predicated load", r);
    asm volatile("{ .reg .b64 p; createpolicy.fractional.L2::evict_last.b64 p, 1.0; ld.global.L2::cache_hint.u32 %0, [%1], p; }" : "=r"(r) : "l"(cell) : "memory"); out.put("ld with a policy", r);
    asm volatile("prefetch.global.L2 [%0];" ::"l"(cell));
    asm volatile("add.u64 %0, %0, 16;" : "+l"(cell)); out.put("pointer", cell - scratch);
    asm volatile("membar.cta; membar.gl; membar.sys; fence.acq_rel.gpu; fence.sc.sys;" ::: "memory");
    set(cell, a); asm volatile("atom.global.add.u32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.global.add.u32", r, cell, out);
    set(cell, a); asm volatile("atom.add.s32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.add.s32", r, cell, out);
    set(cell, a); asm volatile("atom.global.min.s32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.global.min.s32", r, cell, out);
    set(cell, a); asm volatile("atom.max.u32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.max.u32", r, cell, out);
    set(cell, a); asm volatile("atom.inc.u32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.inc.u32", r, cell, out);
    set(cell, a); asm volatile("atom.dec.u32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.dec.u32", r, cell, out);
    set(cell, a); asm volatile("atom.acq_rel.gpu.and.b32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.acq_rel.gpu.and.b32", r, cell, out);
    set(cell, a); asm volatile("atom.relaxed.sys.or.b32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.relaxed.sys.or.b32", r, cell, out);
    set(cell, a); asm volatile("atom.release.cta.xor.b32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.release.cta.xor.b32", r, cell, out);
    set(cell, a); asm volatile("atom.exch.b32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.exch.b32", r, cell, out);
    set(cell, a); asm volatile("atom.sys.inc.u32 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b) : "memory"); both("atom.sys.inc.u32", r, cell, out);
    set(cell, in.wide[0]); asm volatile("atom.add.u64 %0, [%1], %2;" : "=l"(rl) : "l"(cell), "l"(in.wide[1]) : "memory"); both("atom.add.u64", rl, cell, out);
    set(cell, in.wide[0]); asm volatile("atom.min.s64 %0, [%1], %2;" : "=l"(rl) : "l"(cell), "l"(in.wide[1]) : "memory"); both("atom.min.s64", rl, cell, out);
    set(cell, in.wide[0]); asm volatile("atom.max.u64 %0, [%1], %2;" : "=l"(rl) : "l"(cell), "l"(in.wide[1]) : "memory"); both("atom.max.u64", rl, cell, out);
    set(cell, in.wide[0]); asm volatile("atom.xor.b64 %0, [%1], %2;" : "=l"(rl) : "l"(cell), "l"(in.wide[1]) : "memory"); both("atom.xor.b64", rl, cell, out);
    set(cell, in.wide[0]); asm volatile("atom.sys.exch.b64 %0, [%1], %2;" : "=l"(rl) : "l"(cell), "l"(in.wide[1]) : "memory"); both("atom.sys.exch.b64", rl, cell, out);
    set(cell, in.real[0]); asm volatile("atom.add.f64 %0, [%1], %2;" : "=d"(rd) : "l"(cell), "d"(in.real[1]) : "memory"); both("atom.add.f64", rd, cell, out);
    set(cell, a); asm volatile("atom.cas.b32 %0, [%1], %2, %3;" : "=r"(r) : "l"(cell), "r"(b), "r"(c) : "memory"); both("atom.cas.b32", r, cell, out);
    set(cell, a); asm volatile("atom.cas.b16 %0, [%1], %2, 9;" : "=h"(rh) : "l"(cell), "h"(uint16_t(b)) : "memory"); both("atom.cas.b16", rh, cell, out);
    set(cell, a); asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(cell) : "memory"); both("red.add.u32", 0U, cell, out);
    set(cell, float(a)); asm volatile("red.add.f32 [%0], %1;" ::"l"(cell), "f"(float(b)) : "memory"); both("red.add.f32", 0.0f, cell, out);
    set(cell, a & 0xbbffbbff); asm volatile("atom.add.noftz.f16x2 %0, [%1], %2;" : "=r"(r) : "l"(cell), "r"(b & 0xbbffbbff) : "memory"); both("atom.add.f16x2", r, cell, out);

    __shared__ uint4 tile[128];
    const unsigned own = __cvta_generic_to_shared(tile + threadIdx.x);
    asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(s) : "l"(tile + (threadIdx.x + 33) % 128));
    asm volatile("st.shared.v2.u32 [%0], {%1, %2};" ::"r"(own), "r"(a), "r"(b) : "memory");
    asm volatile("bar.sync 0;" ::: "memory");
    asm volatile("ld.shared.u32 %0, [%1+4];" : "=r"(r) : "r"(s) : "memory"); out.put("ld.shared", r);
    asm volatile("barrier.sync 1;" ::: "memory");
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(own), "l"(scratch) : "memory");
    asm volatile("cp.async.commit_group;"); asm volatile("cp.async.wait_group %0;" ::"n"(0) : "memory");
    out.put("cp.async", tile[threadIdx.x].z);
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2; cp.async.wait_all;" ::"r"(own), "l"(scratch), "r"(a % 9) : "memory");
    out.put("cp.async with zeros", uint64_t{tile[threadIdx.x].y} << 32 | tile[threadIdx.x].x);
    asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "l"(a & 1 ? tile : scratch)); out.put("isspacep", r);
    // clang-format on
  }
};

struct PtxThreads {
  __device__ static void run(const Operands &in, Recorder &out, uint4 *) {
    unsigned a = in.word[0], b = in.word[1], r, s;
    uint64_t first, last;
    // clang-format off
    asm("mov.u32 %0, %%tid.x;" : "=r"(r)); out.put("tid.x", r);
    asm("mov.u32 %0, %%tid.y;" : "=r"(r)); out.put("tid.y", r);
    asm("mov.u32 %0, %%ntid.x;" : "=r"(r)); out.put("ntid.x", r);
    asm("mov.u32 %0, %%ntid.z;" : "=r"(r)); out.put("ntid.z", r);
    asm("mov.u32 %0, %%ctaid.x;" : "=r"(r)); out.put("ctaid.x", r);
    asm("mov.u32 %0, %%nctaid.x;" : "=r"(r)); out.put("nctaid.x", r);
    asm("mov.u32 %0, %%laneid;" : "=r"(r)); out.put("laneid", r);
    asm("mov.u32 %0, %%lanemask_eq;" : "=r"(r)); out.put("lanemask_eq", r);
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(r)); out.put("lanemask_lt", r);
    asm("mov.u32 %0, %%lanemask_le;" : "=r"(r)); out.put("lanemask_le", r);
    asm("mov.u32 %0, %%lanemask_gt;" : "=r"(r)); out.put("lanemask_gt", r);
    asm("mov.u32 %0, %%lanemask_ge;" : "=r"(r)); out.put("lanemask_ge", r);
    asm("mov.u32 %0, WARP_SZ;" : "=r"(r)); out.put("WARP_SZ", r);
    asm volatile("mov.u64 %0, %clock64;" : "=l"(first)); asm volatile("nanosleep.u32 20;"); asm volatile("mov.u64 %0, %clock64;" : "=l"(last)); out.put("clock64", last >= first);
    asm volatile("mov.u64 %0, %globaltimer;" : "=l"(first)); asm volatile("nanosleep.u32 20;"); asm volatile("mov.u64 %0, %globaltimer;" : "=l"(last)); out.put("globaltimer", last >= first);
    asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %2, %3, 0x1f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.up 0x1f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %2, %3, 0, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.up 0", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %2, %3, 0x181f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.up 0x181f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %2, %3, 0x1800, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.up 0x1800", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, %3, 0x1f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.down 0x1f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, %3, 0, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.down 0", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, %3, 0x181f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.down 0x181f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, %3, 0x1800, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.down 0x1800", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.bfly.b32 %0|p, %2, %3, 0x1f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.bfly 0x1f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.bfly.b32 %0|p, %2, %3, 0, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.bfly 0", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.bfly.b32 %0|p, %2, %3, 0x181f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.bfly 0x181f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.bfly.b32 %0|p, %2, %3, 0x1800, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.bfly 0x1800", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.idx.b32 %0|p, %2, %3, 0x1f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.idx 0x1f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.idx.b32 %0|p, %2, %3, 0, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.idx 0", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.idx.b32 %0|p, %2, %3, 0x181f, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.idx 0x181f", r + s);
    asm volatile("{ .reg .pred p; shfl.sync.idx.b32 %0|p, %2, %3, 0x1800, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(s) : "r"(a), "r"(b)); out.put("shfl.idx 0x1800", r + s);
    asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, -1;" : "=r"(r) : "r"(a), "r"(b)); out.put("plain shfl.up 0", r);
    asm volatile("shfl.sync.down.b32 %0, %1, %2, 31, -1;" : "=r"(r) : "r"(a), "r"(b)); out.put("plain shfl.down 31", r);
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=r"(r) : "r"(a), "r"(b)); out.put("plain shfl.bfly 31", r);
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, 0x1f, -1;" : "=r"(r) : "r"(a), "r"(b)); out.put("plain shfl.idx 0x1f", r);
    asm volatile("shfl.sync.down.b32 %0, %1, %2, 0x101f, -1;" : "=r"(r) : "r"(a), "r"(b)); out.put("plain shfl.down 0x101f", r);
    float x = a;
    asm volatile("shfl.sync.bfly.b32 %0, %1, 16, 0x1f, 0xffffffff;" : "=f"(x) : "f"(x)); out.put("shfl of a float", x);
    asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 2; vote.sync.all.pred p, !p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(b)); out.put("vote.all", r);
    asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 2; vote.sync.any.pred p, !p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(b)); out.put("vote.any", r);
    asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 2; vote.sync.uni.pred p, !p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(b)); out.put("vote.uni", r);
    asm volatile("{ .reg .pred p; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(r) : "r"(a)); out.put("vote.ballot", r);
    asm volatile("bar.warp.sync -1; activemask.b32 %0;" : "=r"(r)); out.put("activemask", r);
    asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(r) : "r"(a & 3)); out.put("match.any", r);
    asm volatile("{ .reg .pred p; match.all.sync.b64 %0|p, %2, -1; selp.u32 %1, 5, 0, p; }" : "=r"(r), "=r"(s) : "l"(in.wide[1])); out.put("match.all", r + s);
    asm volatile("redux.sync.add.u32 %0, %1, -1;" : "=r"(r) : "r"(a)); out.put("redux.add.u32", r);
    asm volatile("redux.sync.min.s32 %0, %1, -1;" : "=r"(r) : "r"(a)); out.put("redux.min.s32", r);
    asm volatile("redux.sync.max.u32 %0, %1, -1;" : "=r"(r) : "r"(a)); out.put("redux.max.u32", r);
    asm volatile("redux.sync.and.b32 %0, %1, -1;" : "=r"(r) : "r"(a)); out.put("redux.and.b32", r);
    asm volatile("redux.sync.or.b32 %0, %1, -1;" : "=r"(r) : "r"(a)); out.put("redux.or.b32", r);
    asm volatile("redux.sync.xor.b32 %0, %1, -1;" : "=r"(r) : "r"(a)); out.put("redux.xor.b32", r);
    asm volatile("{ .reg .pred p; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }" : "=r"(r) : "r"(a)); out.put("bar.red.popc", r);
    asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 64; bar.red.and.pred p, 0, p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(b)); out.put("bar.red.and", r);
    asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 64; bar.red.or.pred p, 0, p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(b)); out.put("bar.red.or", r);
    if (out.index < 0)
      asm("trap;");
    // clang-format on
  }
};

int main(int argc, char **) {
  recordOnDevice<Atomics>(argc > 1);
  recordOnDevice<Hints>(argc > 1);
  recordOnDevice<PtxMemory>(argc > 1);
  recordOnDevice<PtxThreads>(argc > 1);
}
