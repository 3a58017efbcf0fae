// HIP's API: the one device, errors, streams and events.
#include "api.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <map>
#include <utility>

using namespace wavesim;

namespace {

thread_local hipError_t lastError;

hipDeviceProp_t properties() {
  const bool wide = waveSize() == 64;
  hipDeviceProp_t p = {};
  snprintf(p.name, sizeof p.name, "wavesim");
  snprintf(p.gcnArchName, sizeof p.gcnArchName, wide ? "gfx90a" : "gfx1030");
  p.warpSize = int(waveSize());
  p.major = wide ? 9 : 10;
  p.minor = wide ? 0 : 3;
  p.multiProcessorCount = ComputeUnits;
  p.clockRate = 1000000;
  p.regsPerBlock = 64 << 10;
  p.maxThreadsPerBlock = MaxBlockThreads;
  p.maxThreadsPerMultiProcessor = ThreadsPerComputeUnit;
  p.sharedMemPerBlock = p.maxSharedMemoryPerMultiProcessor = MaxSharedBytes;
  p.totalGlobalMem = MemoryBytes;
  p.cooperativeLaunch = p.managedMemory = p.canMapHostMemory = 1;
  std::fill_n(p.maxThreadsDim, 3, MaxBlockThreads);
  std::fill_n(p.maxGridSize, 3, INT_MAX);
  return p;
}

template <class T> hipError_t answer(T *out, T value, int device = 0) {
  if (device != 0)
    return finish(hipErrorInvalidDevice);
  if (!out)
    return finish(hipErrorInvalidValue);
  *out = value;
  return finish();
}

} // namespace

hipError_t wavesim::finish(hipError_t status) { return lastError = status; }

extern "C" {

hipError_t hipGetLastError() { return std::exchange(lastError, hipSuccess); }
hipError_t hipPeekAtLastError() { return lastError; }

hipError_t hipGetDeviceCount(int *count) { return answer(count, 1); }
hipError_t hipGetDevice(int *device) { return answer(device, 0); }
hipError_t hipSetDevice(int device) {
  return finish(device == 0 ? hipSuccess : hipErrorInvalidDevice);
}
hipError_t hipDriverGetVersion(int *version) { return answer(version, HIP_VERSION); }
hipError_t hipRuntimeGetVersion(int *version) { return answer(version, HIP_VERSION); }
hipError_t hipGetDeviceProperties(hipDeviceProp_t *out, int device) {
  return answer(out, properties(), device);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipDeviceProp_t p = properties();
  const std::map<hipDeviceAttribute_t, int> known = {
      {hipDeviceAttributeClockRate, p.clockRate},
      {hipDeviceAttributeComputeCapabilityMajor, p.major},
      {hipDeviceAttributeComputeCapabilityMinor, p.minor},
      {hipDeviceAttributeComputeMode, p.computeMode},
      {hipDeviceAttributeCooperativeLaunch, p.cooperativeLaunch},
      {hipDeviceAttributeIntegrated, p.integrated},
      {hipDeviceAttributeManagedMemory, p.managedMemory},
      {hipDeviceAttributeMaxBlockDimX, p.maxThreadsDim[0]},
      {hipDeviceAttributeMaxGridDimX, p.maxGridSize[0]},
      {hipDeviceAttributeMaxRegistersPerBlock, p.regsPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, p.maxSharedMemoryPerMultiProcessor},
      {hipDeviceAttributeMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {hipDeviceAttributeMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {hipDeviceAttributeMultiprocessorCount, p.multiProcessorCount},
      {hipDeviceAttributeWarpSize, p.warpSize}};
  const auto found = known.find(attribute);
  return found == known.end() ? finish(hipErrorInvalidValue) : answer(value, found->second, device);
}

// Every launch and copy has finished when it returns, so there is nothing to order or wait for.
hipError_t hipInit(unsigned) { return finish(); }
hipError_t hipSetDeviceFlags(unsigned) { return finish(); }
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t) { return finish(); }
hipError_t hipDeviceReset() { return finish(); }
hipError_t hipDeviceSynchronize() { return finish(); }
hipError_t hipStreamCreate(hipStream_t *stream) { return answer<hipStream_t>(stream, nullptr); }
hipError_t hipStreamCreateWithFlags(hipStream_t *s, unsigned) { return hipStreamCreate(s); }
hipError_t hipStreamQuery(hipStream_t) { return finish(); }
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) { return finish(); }
hipError_t hipStreamSynchronize(hipStream_t) { return finish(); }
hipError_t hipStreamDestroy(hipStream_t) { return finish(); }
hipError_t hipEventCreate(hipEvent_t *event) { return answer<hipEvent_t>(event, nullptr); }
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned) { return hipEventCreate(event); }
hipError_t hipEventRecord(hipEvent_t, hipStream_t) { return finish(); }
hipError_t hipEventQuery(hipEvent_t) { return finish(); }
hipError_t hipEventSynchronize(hipEvent_t) { return finish(); }
hipError_t hipEventDestroy(hipEvent_t) { return finish(); }
// Time is not modelled. Not 0, which programs divide by.
hipError_t hipEventElapsedTime(float *ms, hipEvent_t, hipEvent_t) { return answer(ms, 1.0F); }
}
