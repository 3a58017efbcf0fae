/* hipshift support header (MIT licence): the driver API's device address. Valid C and C++11. */
#ifndef HIPSHIFT_V1_DEVICEPTR_H
#define HIPSHIFT_V1_DEVICEPTR_H

/* CUdeviceptr is an integer, and programs offset, align and hash it. hipDeviceptr_t is void *, on
 * which none of that compiles, so addresses keep this type and are cast where HIP takes them. */
typedef unsigned long long hipshift_deviceptr_t; /* NOLINT(modernize-use-using): valid C */

#endif
