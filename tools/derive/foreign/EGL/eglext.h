/* Stands in for the EGL header: the types that the interop calls take. */
typedef void *EGLImageKHR;
typedef void *EGLStreamKHR;
typedef void *EGLSyncKHR;
