// HIP's API: what software textures stand on. That is channel formats, and boxes of pitched memory.
// The simulator has no texture units, and so no arrays of
// HIP's own.
#include "api.h"

#include <cstring>

using namespace hipshift;

namespace {

// One side of a copy: the memory, and where the box starts in it.
struct Side {
  hipPitchedPtr memory;
  hipPos at;

  char *row(size_t y, size_t z) const {
    return static_cast<char *>(memory.ptr) + ((at.z + z) * memory.ysize + at.y + y) * memory.pitch +
           at.x;
  }
  bool holds(hipExtent box) const { return memory.ptr && at.x + box.width <= memory.pitch; }
};

hipError_t copyBox(Side to, Side from, hipExtent box) {
  if (!to.holds(box) || !from.holds(box))
    return finish(hipErrorInvalidValue);
  for (size_t z = 0; z < box.depth; ++z)
    for (size_t y = 0; y < box.height; ++y)
      memmove(to.row(y, z), from.row(y, z), box.width);
  return finish();
}

// The address of one side of a copy by the driver API; null for an array.
void *addressOf(hipMemoryType type, const void *host, hipDeviceptr_t device) {
  if (type == hipMemoryTypeArray)
    return nullptr;
  return type == hipMemoryTypeHost ? const_cast<void *>(host) : device;
}

} // namespace

extern "C" {

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

hipError_t hipMalloc3D(hipPitchedPtr *memory, hipExtent box) {
  *memory = {nullptr, 0, box.width, box.height};
  return hipMallocPitch(&memory->ptr, &memory->pitch, box.width, box.height * box.depth);
}

hipError_t hipMemset3D(hipPitchedPtr memory, int value, hipExtent box) {
  const Side to{memory, {}};
  if (!to.holds(box))
    return finish(hipErrorInvalidValue);
  for (size_t z = 0; z < box.depth; ++z)
    for (size_t y = 0; y < box.height; ++y)
      memset(to.row(y, z), value, box.width);
  return finish();
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy) {
  if (copy->srcArray || copy->dstArray)
    return finish(hipErrorInvalidValue);
  return copyBox({copy->dstPtr, copy->dstPos}, {copy->srcPtr, copy->srcPos}, copy->extent);
}
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t) { return hipMemcpy3D(copy); }

hipError_t hipMemcpyParam2D(const hip_Memcpy2D *c) {
  return copyBox({{addressOf(c->dstMemoryType, c->dstHost, c->dstDevice), c->dstPitch, 0, 0},
                  {c->dstXInBytes, c->dstY, 0}},
                 {{addressOf(c->srcMemoryType, c->srcHost, c->srcDevice), c->srcPitch, 0, 0},
                  {c->srcXInBytes, c->srcY, 0}},
                 {c->WidthInBytes, c->Height, 1});
}

hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D *c) {
  return copyBox(
      {{addressOf(c->dstMemoryType, c->dstHost, c->dstDevice), c->dstPitch, 0, c->dstHeight},
       {c->dstXInBytes, c->dstY, c->dstZ}},
      {{addressOf(c->srcMemoryType, c->srcHost, c->srcDevice), c->srcPitch, 0, c->srcHeight},
       {c->srcXInBytes, c->srcY, c->srcZ}},
      {c->WidthInBytes, c->Height, c->Depth});
}
}

SAME_AS(hipMemset3DAsync, hipMemset3D)
ALSO_PER_THREAD(hipMemset3D)
ALSO_PER_THREAD(hipMemcpy3D)
ALSO_PER_THREAD(hipMemcpy3DAsync)
