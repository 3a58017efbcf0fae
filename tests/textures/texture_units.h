// Gives the simulator texture units, so that the support headers take the paths of a GPU that has
// them. It is included before the program. These units accept only unfiltered, clamped reads, and
// refuse the rest as a real GPU refuses some modes. Like AMD's, they move whole texels as four
// 32-bit channels, and a missing fourth channel is 1. At exit it tells stderr what was used.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace units {

// An array, a texture object and a surface object are each one of these.
struct Image {
  char *data;
  size_t pitch;
  hipChannelFormatDesc desc;
  hipExtent extent;
  unsigned flags;
  long *accesses;

  // Kernels read it, so it lies in memory that they can reach.
  static void *operator new(size_t size) {
    void *start = nullptr;
    return hipHostMalloc(&start, size) == hipSuccess ? start : (abort(), start);
  }
  static void operator delete(void *start) { (void)hipHostFree(start); }

  __host__ __device__ int size() const { return (desc.x + desc.y + desc.z + desc.w) / 8; }
  __host__ __device__ size_t height() const { return extent.height ? extent.height : 1; }
  __host__ __device__ size_t depth() const { return extent.depth ? extent.depth : 1; }
  hipPitchedPtr memory() const { return {data, pitch, pitch, height()}; }
  bool holds(size_t x, size_t y, size_t z) const {
    return x <= pitch && y <= height() && z <= depth();
  }
};

inline struct Counts {
  long arrays, textures, refusals, surfaces, objectsAlive, accesses;
  Counts() { (void)hipHostRegister(&accesses, sizeof accesses, 0); }
  ~Counts() {
    fprintf(stderr, "arrays %ld textures %ld refusals %ld surfaces %ld alive %ld accesses %ld\n",
            arrays, textures, refusals, surfaces, objectsAlive, accesses);
  }
} counts;

inline Image &imageOf(const void *handle) {
  return *static_cast<Image *>(const_cast<void *>(handle));
}

inline hipError_t attribute(int *value, hipDeviceAttribute_t which, int device) {
  *value = 1;
  return which == hipDeviceAttributeImageSupport ? hipSuccess
                                                 : hipDeviceGetAttribute(value, which, device);
}

inline hipError_t mallocArray(hipArray_t *array, const hipChannelFormatDesc *desc, hipExtent extent,
                              unsigned flags) {
  auto *image = new Image{nullptr, 0, *desc, extent, flags, &counts.accesses};
  image->pitch = extent.width * image->size();
  *array = reinterpret_cast<hipArray_t>(image);
  ++counts.arrays;
  return hipMalloc(&image->data, image->pitch * image->height() * image->depth());
}

inline hipError_t freeArray(hipArray_t array) { return hipFree(imageOf(array).data); }

inline hipError_t arrayInfo(hipChannelFormatDesc *desc, hipExtent *extent, unsigned *flags,
                            hipArray_t array) {
  *desc = imageOf(array).desc;
  *extent = imageOf(array).extent;
  *flags = imageOf(array).flags;
  return hipSuccess;
}

inline hipError_t rowsIn(hipArray_t array, size_t x, size_t y, const void *from, size_t pitch,
                         size_t width, size_t height, hipMemcpyKind kind, hipStream_t = nullptr) {
  const Image &to = imageOf(array);
  return to.holds(x + width, y + height, 1)
             ? hipMemcpy2D(to.data + y * to.pitch + x, to.pitch, from, pitch, width, height, kind)
             : hipErrorInvalidValue;
}

inline hipError_t rowsOut(void *to, size_t pitch, hipArray_t array, size_t x, size_t y,
                          size_t width, size_t height, hipMemcpyKind kind, hipStream_t = nullptr) {
  const Image &from = imageOf(array);
  return from.holds(x + width, y + height, 1)
             ? hipMemcpy2D(to, pitch, from.data + y * from.pitch + x, from.pitch, width, height,
                           kind)
             : hipErrorInvalidValue;
}

inline hipError_t copyBox(const hipMemcpy3DParms *wanted, hipStream_t = nullptr) {
  hipMemcpy3DParms copy = *wanted;
  const auto asMemory = [&](hipArray_t &array, hipPitchedPtr &memory, hipPos &at) {
    if (!array)
      return;
    memory = imageOf(array).memory();
    at.x *= imageOf(array).size();
    copy.extent.width = wanted->extent.width * imageOf(array).size();
    array = nullptr;
  };
  asMemory(copy.srcArray, copy.srcPtr, copy.srcPos);
  asMemory(copy.dstArray, copy.dstPtr, copy.dstPos);
  return hipMemcpy3D(&copy);
}

// The recordings use the driver's copies from the host to an array only.
inline hipError_t driverRows(const hip_Memcpy2D *c) {
  return rowsIn(c->dstArray, c->dstXInBytes, c->dstY, c->srcHost, c->srcPitch, c->WidthInBytes,
                c->Height, hipMemcpyHostToDevice);
}

inline hipError_t driverBox(const HIP_MEMCPY3D *wanted) {
  HIP_MEMCPY3D copy = *wanted;
  copy.dstMemoryType = hipMemoryTypeDevice;
  copy.dstDevice = imageOf(copy.dstArray).data;
  copy.dstPitch = imageOf(copy.dstArray).pitch;
  copy.dstHeight = imageOf(copy.dstArray).height();
  return hipDrvMemcpy3D(&copy);
}

inline Image *objectOver(const hipResourceDesc *where) {
  const auto &rows = where->res.pitch2D;
  ++counts.objectsAlive;
  if (where->resType == hipResourceTypeArray)
    return new Image(imageOf(where->res.array.array));
  return new Image{static_cast<char *>(rows.devPtr),
                   rows.pitchInBytes,
                   rows.desc,
                   {rows.width, rows.height, 0},
                   0,
                   &counts.accesses};
}

inline hipError_t createTexture(hipTextureObject_t *texture, const hipResourceDesc *where,
                                const hipTextureDesc *how, const hipResourceViewDesc *) {
  if (how->filterMode != hipFilterModePoint || how->normalizedCoords ||
      how->readMode != hipReadModeElementType || how->addressMode[0] != hipAddressModeClamp) {
    ++counts.refusals;
    return hipSetDevice(-1); // This leaves an error for hipGetLastError.
  }
  ++counts.textures;
  *texture = reinterpret_cast<hipTextureObject_t>(objectOver(where));
  return hipSuccess;
}

inline hipError_t createSurface(hipSurfaceObject_t *surface, const hipResourceDesc *where) {
  ++counts.surfaces;
  *surface = reinterpret_cast<hipSurfaceObject_t>(objectOver(where));
  return hipSuccess;
}

inline hipError_t destroy(void *object) {
  --counts.objectsAlive;
  delete &imageOf(object);
  return hipSuccess;
}

using Handle = unsigned ADDRESS_SPACE_CONSTANT *;
using Channels = float4::Native_vec_;

__device__ inline const Image &described(Handle handle) { return *(const Image *)handle; }

__device__ inline char *texelAt(const Image &image, float x, float y, float z) {
  const auto index = [](float at, size_t size) {
    return at >= 1 ? size_t(fminf(at, size - 1)) : 0;
  };
  ++*image.accesses;
  return image.data + index(x, image.extent.width) * image.size() +
         (index(z, image.depth()) * image.height() + index(y, image.height())) * image.pitch;
}

__device__ inline Channels load(Handle handle, float x, float y, float z) {
  const Image &image = described(handle);
  const char *texel = texelAt(image, x, y, z);
  const int bits = image.desc.x;
  int channels[4] = {0, 0, 0, 1};
  for (int i = 0; i < image.size() * 8 / bits; ++i) {
    __builtin_memcpy(&channels[i], texel + i * bits / 8, bits / 8);
    channels[i] = int(unsigned(channels[i]) << (32 - bits)) >> (32 - bits);
    if (image.desc.f == hipChannelFormatKindUnsigned)
      channels[i] &= ~0U >> (32 - bits);
    else if (image.desc.f == hipChannelFormatKindFloat && bits == 16)
      channels[i] =
          __builtin_bit_cast(int, float(__builtin_bit_cast(_Float16, short(channels[i]))));
  }
  return __builtin_bit_cast(Channels, channels);
}

__device__ inline void store(Handle handle, int x, int y, int z, Channels values) {
  const Image &image = described(handle);
  char *texel = texelAt(image, x, y, z);
  const int size = image.desc.x / 8;
  for (int i = 0; i < image.size() / size; ++i) {
    const float value = values[i];
    const auto half = _Float16(value);
    const bool isHalf = image.desc.f == hipChannelFormatKindFloat && size == 2;
    __builtin_memcpy(texel + i * size, isHalf ? static_cast<const void *>(&half) : &value, size);
  }
}

// HSA's numbers for unsigned channels of each size, and for the orders R, RG and RGBA.
__device__ inline int dataType(Handle handle) { return 11 + described(handle).desc.x / 16; }
__device__ inline int order(Handle handle) {
  return described(handle).desc.z ? 8 : described(handle).desc.y ? 3 : 1;
}

// The device library's functions, which HIP's headers call.
using F2 = float2::Native_vec_;
using I2 = int2::Native_vec_;
using I4 = int4::Native_vec_;
extern "C" {
__device__ Channels __ockl_image_sample_1D(Handle i, Handle, float c) { return load(i, c, 0, 0); }
__device__ Channels __ockl_image_sample_1Da(Handle i, Handle, F2 c) {
  return load(i, c[0], 0, c[1]);
}
__device__ Channels __ockl_image_sample_2D(Handle i, Handle, F2 c) {
  return load(i, c[0], c[1], 0);
}
__device__ Channels __ockl_image_sample_2Da(Handle i, Handle, Channels c) {
  return load(i, c[0], c[1], c[2]);
}
__device__ Channels __ockl_image_sample_3D(Handle i, Handle, Channels c) {
  return load(i, c[0], c[1], c[2]);
}
__device__ Channels __ockl_image_load_1D(Handle i, int c) { return load(i, c, 0, 0); }
__device__ Channels __ockl_image_load_2D(Handle i, I2 c) { return load(i, c[0], c[1], 0); }
__device__ Channels __ockl_image_load_3D(Handle i, I4 c) { return load(i, c[0], c[1], c[2]); }
__device__ void __ockl_image_store_1D(Handle i, int c, Channels v) { store(i, c, 0, 0, v); }
__device__ void __ockl_image_store_2D(Handle i, I2 c, Channels v) { store(i, c[0], c[1], 0, v); }
__device__ void __ockl_image_store_3D(Handle i, I4 c, Channels v) { store(i, c[0], c[1], c[2], v); }
__device__ int __ockl_image_channel_data_type_1D(Handle i) { return dataType(i); }
__device__ int __ockl_image_channel_data_type_2D(Handle i) { return dataType(i); }
__device__ int __ockl_image_channel_data_type_3D(Handle i) { return dataType(i); }
__device__ int __ockl_image_channel_order_1D(Handle i) { return order(i); }
__device__ int __ockl_image_channel_order_2D(Handle i) { return order(i); }
__device__ int __ockl_image_channel_order_3D(Handle i) { return order(i); }
}

} // namespace units

#define hipDeviceGetAttribute units::attribute
#define hipMalloc3DArray units::mallocArray
#define hipFreeArray units::freeArray
#define hipArrayGetInfo units::arrayInfo
#define hipMemcpy2DToArray units::rowsIn
#define hipMemcpy2DToArrayAsync units::rowsIn
#define hipMemcpy2DFromArray units::rowsOut
#define hipMemcpy2DFromArrayAsync units::rowsOut
#define hipMemcpy3D units::copyBox
#define hipMemcpy3DAsync units::copyBox
#define hipMemcpyParam2D units::driverRows
#define hipDrvMemcpy3D units::driverBox
// The support header adds an overload of this one, so its name must be a plain one.
inline hipError_t createInUnits(hipTextureObject_t *texture, const hipResourceDesc *where,
                                const hipTextureDesc *how, const hipResourceViewDesc *view) {
  return units::createTexture(texture, where, how, view);
}
#define hipCreateTextureObject createInUnits
#define hipCreateSurfaceObject units::createSurface
#define hipDestroyTextureObject units::destroy
#define hipDestroySurfaceObject units::destroy
