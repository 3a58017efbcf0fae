/* Stands in for the VDPAU header: the types that the interop calls take. */
typedef unsigned int VdpDevice;
typedef unsigned int VdpOutputSurface;
typedef unsigned int VdpVideoSurface;
typedef int VdpGetProcAddress(VdpDevice, unsigned int, void **);
