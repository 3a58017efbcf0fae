// HIP's API: the one device, errors, streams and events.
#include "api.h"

#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdio>
#include <map>
#include <string>
#include <utility>

using namespace hipshift;

namespace {

using Time = std::chrono::steady_clock::time_point; // An event is one of these.

thread_local hipError_t lastError;

hipDeviceProp_t properties() {
  // In "gfx942" and "gfx1100", the last two digits are the minor version and the stepping.
  const std::string version = simulator().gpu() + 3;
  hipDeviceProp_t p = {};
  snprintf(p.name, sizeof p.name, "hipshift simulator");
  snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s", simulator().gpu());
  p.warpSize = int(simulator().lanes());
  p.major = std::stoi(version.substr(0, version.size() - 2));
  p.minor = version[version.size() - 2] - '0';
  p.multiProcessorCount = ComputeUnits;
  p.clockRate = p.memoryClockRate = 1000000;
  p.memoryBusWidth = 64;
  p.totalConstMem = INT_MAX;
  p.regsPerBlock = 64 << 10;
  p.maxThreadsPerBlock = MaxBlockThreads;
  p.maxThreadsPerMultiProcessor = ThreadsPerComputeUnit;
  p.sharedMemPerBlock = p.maxSharedMemoryPerMultiProcessor = MaxSharedBytes;
#if HIP_VERSION_MAJOR >= 6
  p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor = MaxSharedBytes;
#endif
  p.l2CacheSize = 4 << 20;
  p.textureAlignment = p.texturePitchAlignment = 256;
  p.totalGlobalMem = MemoryBytes;
  p.cooperativeLaunch = p.managedMemory = p.canMapHostMemory = p.concurrentManagedAccess = 1;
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

// From ROCm 7.0 an error is kept until it is read, as in CUDA. Before, a success replaces it.
hipError_t hipshift::finish(hipError_t status) {
  if (status != hipSuccess || HIP_VERSION_MAJOR < 7)
    lastError = status;
  return status;
}

extern "C" {

hipError_t hipGetLastError() { return std::exchange(lastError, hipSuccess); }
hipError_t hipPeekAtLastError() { return lastError; }

hipError_t hipGetDeviceCount(int *count) { return answer(count, 1); }
hipError_t hipGetDevice(int *device) { return answer(device, 0); }
hipError_t hipSetDevice(int device) {
  return finish(device == 0 ? hipSuccess : hipErrorInvalidDevice);
}
hipError_t hipDeviceGet(hipDevice_t *device, int number) { return answer(device, 0, number); }
hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device) {
  return answer(bytes, MemoryBytes, device);
}
hipError_t hipDeviceGetName(char *name, int length, hipDevice_t) {
  snprintf(name, length, "%s", properties().name);
  return finish();
}
hipError_t hipDeviceCanAccessPeer(int *can, int device, int peer) {
  return answer(can, 0, device | peer);
}
hipError_t hipDriverGetVersion(int *version) { return answer(version, HIP_VERSION); }
hipError_t hipRuntimeGetVersion(int *version) { return answer(version, HIP_VERSION); }
hipError_t hipGetDeviceProperties(hipDeviceProp_t *out, int device) {
  return answer(out, properties(), device);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipDeviceProp_t p = properties();
  const std::map<hipDeviceAttribute_t, int> known = {
      {hipDeviceAttributeCanMapHostMemory, p.canMapHostMemory},
      {hipDeviceAttributeClockRate, p.clockRate},
      {hipDeviceAttributeComputeCapabilityMajor, p.major},
      {hipDeviceAttributeComputeCapabilityMinor, p.minor},
      {hipDeviceAttributeComputeMode, p.computeMode},
      {hipDeviceAttributeConcurrentManagedAccess, p.concurrentManagedAccess},
      {hipDeviceAttributeCooperativeLaunch, p.cooperativeLaunch},
      {hipDeviceAttributeImageSupport, 0},
      {hipDeviceAttributeIntegrated, p.integrated},
      {hipDeviceAttributeL2CacheSize, p.l2CacheSize},
      {hipDeviceAttributeManagedMemory, p.managedMemory},
      {hipDeviceAttributeConcurrentKernels, p.concurrentKernels},
      {hipDeviceAttributeCooperativeMultiDeviceLaunch, 0},
      {hipDeviceAttributeEccEnabled, p.ECCEnabled},
      {hipDeviceAttributeKernelExecTimeout, p.kernelExecTimeoutEnabled},
      {hipDeviceAttributeMemoryBusWidth, p.memoryBusWidth},
      {hipDeviceAttributeMemoryClockRate, p.memoryClockRate},
      {hipDeviceAttributeMemoryPoolsSupported, 0},
      {hipDeviceAttributePageableMemoryAccess, p.pageableMemoryAccess},
      {hipDeviceAttributePciBusId, p.pciBusID},
      {hipDeviceAttributePciDeviceId, p.pciDeviceID},
      {hipDeviceAttributeTotalConstantMemory, p.totalConstMem},
      {hipDeviceAttributeMaxBlockDimX, p.maxThreadsDim[0]},
      {hipDeviceAttributeMaxBlockDimY, p.maxThreadsDim[1]},
      {hipDeviceAttributeMaxBlockDimZ, p.maxThreadsDim[2]},
      {hipDeviceAttributeMaxGridDimX, p.maxGridSize[0]},
      {hipDeviceAttributeMaxGridDimY, p.maxGridSize[1]},
      {hipDeviceAttributeMaxGridDimZ, p.maxGridSize[2]},
      {hipDeviceAttributeMaxRegistersPerBlock, p.regsPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, p.maxSharedMemoryPerMultiProcessor},
      {hipDeviceAttributeMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {hipDeviceAttributeMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {hipDeviceAttributeMultiprocessorCount, p.multiProcessorCount},
      {hipDeviceAttributeSharedMemPerBlockOptin, p.sharedMemPerBlock},
      {hipDeviceAttributeTextureAlignment, p.textureAlignment},
      {hipDeviceAttributeTexturePitchAlignment, p.texturePitchAlignment},
#if HIP_VERSION >= 50500000
      {hipDeviceAttributeWallClockRate, p.clockRate},
#endif
      {hipDeviceAttributeWarpSize, p.warpSize}};
  const auto found = known.find(attribute);
  if (found == known.end())
    simulator().stopAtUnsimulated(("hipDeviceGetAttribute " + std::to_string(attribute)).c_str());
  return answer(value, found->second, device);
}

// Every launch and copy has finished when it returns, so there is nothing to order or wait for.
hipError_t hipInit(unsigned) { return finish(); }
hipError_t hipSetDeviceFlags(unsigned) { return finish(); }
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t) { return finish(); }
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig) { return finish(); }
hipError_t hipDeviceSetLimit(hipLimit_t, size_t) { return finish(); }
hipError_t hipDeviceReset() { return finish(); }
hipError_t hipDeviceSynchronize() { return finish(); }
hipError_t hipStreamCreate(hipStream_t *stream) {
  return answer(stream, reinterpret_cast<hipStream_t>(new char));
}
hipError_t hipStreamCreateWithFlags(hipStream_t *s, unsigned) { return hipStreamCreate(s); }
hipError_t hipStreamCreateWithPriority(hipStream_t *s, unsigned, int) { return hipStreamCreate(s); }
hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest) {
  *least = *greatest = 0;
  return finish();
}
int hipGetStreamDeviceId(hipStream_t) { return 0; }
hipError_t hipStreamGetDevice(hipStream_t, hipDevice_t *device) { return answer(device, 0); }
hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus *status) {
  return answer(status, hipStreamCaptureStatusNone);
}
hipError_t hipLaunchHostFunc(hipStream_t, void (*function)(void *), void *data) {
  function(data);
  return finish();
}
hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t call, void *data,
                                unsigned) {
  call(stream, hipSuccess, data);
  return finish();
}
hipError_t hipStreamQuery(hipStream_t) { return finish(); }
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) { return finish(); }
hipError_t hipStreamSynchronize(hipStream_t) { return finish(); }
hipError_t hipStreamDestroy(hipStream_t stream) {
  delete reinterpret_cast<char *>(stream);
  return finish();
}
hipError_t hipEventCreate(hipEvent_t *event) {
  return answer(event, reinterpret_cast<hipEvent_t>(new Time));
}
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned) { return hipEventCreate(event); }
hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
  return answer(reinterpret_cast<Time *>(event), std::chrono::steady_clock::now());
}
hipError_t hipEventQuery(hipEvent_t) { return finish(); }
hipError_t hipEventSynchronize(hipEvent_t) { return finish(); }
hipError_t hipEventDestroy(hipEvent_t event) {
  delete reinterpret_cast<Time *>(event);
  return finish();
}
// This is the time that the simulator took, and says nothing of a GPU's.
hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t end) {
  if (!start || !end)
    return finish(hipErrorInvalidHandle);
  const auto time = *reinterpret_cast<Time *>(end) - *reinterpret_cast<Time *>(start);
  return answer(ms, std::chrono::duration<float, std::milli>(time).count());
}

// make-stand-in leads each function that is not defined here to this one.
void hipshift_stop_at(const char *function) { simulator().stopAtUnsimulated(function); }

SAME_AS(hipEventRecordWithFlags, hipEventRecord)
ALSO_PER_THREAD(hipEventRecord)
ALSO_PER_THREAD(hipLaunchHostFunc)
ALSO_PER_THREAD(hipStreamAddCallback)
ALSO_PER_THREAD(hipStreamIsCapturing)
ALSO_PER_THREAD(hipStreamQuery)
ALSO_PER_THREAD(hipStreamSynchronize)
ALSO_PER_THREAD(hipStreamWaitEvent)
}
