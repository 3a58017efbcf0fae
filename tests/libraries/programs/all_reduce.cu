// An all-reduce over every GPU of one machine, inside profiler ranges.
#include <cuda_runtime.h>
#include <nccl.h>
#include <nvtx3/nvToolsExt.h>

#include <vector>

ncclResult_t sumEverywhere(const std::vector<float *> &buffers,
                           const std::vector<cudaStream_t> &streams, size_t count) {
  const int devices = static_cast<int>(buffers.size());
  std::vector<ncclComm_t> ranks(devices);
  nvtxRangePushA("all-reduce");
  ncclCommInitAll(ranks.data(), devices, nullptr);
  ncclGroupStart();
  for (int i = 0; i < devices; ++i)
    ncclAllReduce(buffers[i], buffers[i], count, ncclFloat, ncclSum, ranks[i], streams[i]);
  const ncclResult_t result = ncclGroupEnd();
  for (int i = 0; i < devices; ++i) {
    cudaSetDevice(i);
    cudaStreamSynchronize(streams[i]);
    ncclCommDestroy(ranks[i]);
  }
  nvtxRangePop();
  return result;
}
