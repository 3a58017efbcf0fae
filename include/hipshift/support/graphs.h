/* hipshift support header (MIT licence): the forms of the graph calls that CUDA 12 and 13 added,
 * and those that only its C++ header has. Valid C and C++11. */
#ifndef HIPSHIFT_V1_GRAPHS_H
#define HIPSHIFT_V1_GRAPHS_H

#include "base.h"

#include <hip/hip_runtime_api.h>
#include <string.h>

/* NOLINTBEGIN(modernize-use-nullptr): valid C */

typedef struct hipshift_graph_update_info {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode; /* HIP never names one */
} hipshift_graph_update_info;

static inline hipError_t hipshift_graph_update(hipGraphExec_t executable, hipGraph_t graph,
                                               hipshift_graph_update_info *info) {
  if (!info)
    return hipErrorInvalidValue;
  info->errorNode = info->errorFromNode = NULL;
  return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}

/* Every edge that HIP makes is a full dependency, whose data is eight zero bytes. */
static inline hipError_t hipshift_with_plain_edges(hipError_t status, void *edges,
                                                   const size_t *count) {
  if (status == hipSuccess && edges)
    memset(edges, 0, *count * 8);
  return status;
}

static inline hipError_t hipshift_graph_edges(hipGraph_t graph, hipGraphNode_t *from,
                                              hipGraphNode_t *to, void *edges, size_t *count) {
  return hipshift_with_plain_edges(hipGraphGetEdges(graph, from, to, count), edges, count);
}

static inline hipError_t hipshift_node_dependencies(hipGraphNode_t node, hipGraphNode_t *nodes,
                                                    void *edges, size_t *count) {
  return hipshift_with_plain_edges(hipGraphNodeGetDependencies(node, nodes, count), edges, count);
}

static inline hipError_t hipshift_node_dependents(hipGraphNode_t node, hipGraphNode_t *nodes,
                                                  void *edges, size_t *count) {
  return hipshift_with_plain_edges(hipGraphNodeGetDependentNodes(node, nodes, count), edges, count);
}

/* `edges` points to a pointer, which becomes null: the calls that take it read that as full
 * dependencies. */
static inline hipError_t hipshift_capture_info(hipStream_t stream, hipStreamCaptureStatus *status,
                                               unsigned long long *id, hipGraph_t *graph,
                                               const hipGraphNode_t **nodes, void *edges,
                                               size_t *count) {
  if (edges)
    memset(edges, 0, sizeof(void *));
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count);
}

/* NOLINTEND(modernize-use-nullptr) */

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace v1 {

inline hipError_t update_capture(hipStream_t stream, hipGraphNode_t *nodes, size_t count,
                                 unsigned int flags) {
  return hipStreamUpdateCaptureDependencies(stream, nodes, count, flags);
}

inline hipError_t update_capture(hipStream_t stream, hipGraphNode_t *nodes, const void * /*edges*/,
                                 size_t count) {
  return hipStreamUpdateCaptureDependencies(stream, nodes, count, 0);
}

/* A device variable is named by itself, or by its address as a const void *. */
inline const void *symbol(const void *address) { return address; }
template <class T> const void *symbol(const T &variable) {
  return const_cast<const char *>(&reinterpret_cast<const volatile char &>(variable));
}

#if HIPSHIFT_HIP_AT_LEAST(5, 3)
/* A user object that owns `object`, and deletes it with its last reference. */
template <class T>
hipError_t create_user_object(hipUserObject_t *handle, T *object, unsigned int references,
                              unsigned int flags) {
  const hipHostFn_t destroy = [](void *owned) { delete static_cast<T *>(owned); };
  return hipUserObjectCreate(handle, object, destroy, references, flags);
}
#endif

} // namespace v1
} // namespace hipshift
}
#endif

#endif
