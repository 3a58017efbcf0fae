/* hipshift support header (MIT licence): vector types and thread indices, as CUDA converts them. */
#ifndef HIPSHIFT_V1_VECTORS_H
#define HIPSHIFT_V1_VECTORS_H

#include <hip/hip_runtime.h>

extern "C++" {
#include <type_traits>

namespace hipshift {
inline namespace v1 {

/* `Vector{value}` for an aggregate: a copy of a vector, or else the first member, and zeros. */
template <class Vector> __host__ __device__ Vector vector_from(const Vector &value) {
  return value;
}

template <class Vector, class Value>
__host__ __device__
    typename std::enable_if<!std::is_convertible<Value, Vector>::value, Vector>::type
    vector_from(const Value &value) {
  Vector vector{};
  vector.x = value;
  return vector;
}

/* A uint3 that also converts to dim3. */
struct index3 : uint3 {
  __host__ __device__ explicit index3(uint3 value) : uint3(value) {}
  __host__ __device__ operator dim3() const { return dim3(x, y, z); }
};

/* The value of threadIdx, blockIdx, blockDim or gridDim. */
template <class Builtin> __host__ __device__ index3 index_of(const Builtin &builtin) {
  return index3(make_uint3(builtin.x, builtin.y, builtin.z));
}

} // namespace v1
} // namespace hipshift
}

#endif
