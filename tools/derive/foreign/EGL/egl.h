/* Stands in for the EGL header: the types that the interop calls take. */
typedef int EGLint;
