/* hipshift support header (MIT licence): gives a device's properties with the warp size and the
 * compute capability that the kernels are built for. Valid C and C++. */
#ifndef HIPSHIFT_V1_FILLED_PROPERTIES_H
#define HIPSHIFT_V1_FILLED_PROPERTIES_H

#include "device_query.h"

static inline hipError_t hipshift_get_device_properties(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) {
    properties->major = HIPSHIFT_CAPABILITY_MAJOR(*properties);
    properties->minor = HIPSHIFT_CAPABILITY_MINOR(*properties);
    properties->warpSize = 32;
  }
  return status;
}

#endif
