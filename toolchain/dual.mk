# hipshift support module (MIT licence): what `make USE_HIP=1` includes, in a tree whose sources and
# Makefiles are written for CUDA. rocm.mk says how to choose the GPUs and the ROCm.
hipshift_dual_module := $(lastword $(MAKEFILE_LIST))
MAKEFILE_LIST := $(filter-out $(hipshift_dual_module),$(MAKEFILE_LIST))
include $(dir $(hipshift_dual_module))rocm.mk

ifndef hipshift_dual
hipshift_dual := yes
# The generated headers come before those of any CUDA toolkit that the Makefile names.
ROCM_CPPFLAGS := -I$(hipshift_folder)/cuda $(ROCM_CPPFLAGS)
ifneq ($(wildcard $(dir $(hipshift_dual_module))cuda/hipshift_host.h),)
ROCM_CPPFLAGS += -include hipshift_host.h
endif
# These are make's built-in commands, with those flags first and with CUDA's libraries mapped.
COMPILE.c = $(CC) $(ROCM_CPPFLAGS) $(CFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c
COMPILE.cc = $(CXX) $(ROCM_CPPFLAGS) $(CXXFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c
LINK.c = $(HIP_LINK) $(CC) $(ROCM_CPPFLAGS) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)
LINK.cc = $(HIP_LINK) $(CXX) $(ROCM_CPPFLAGS) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)
LINK.o = $(HIP_LINK) $(CC) $(LDFLAGS) $(TARGET_ARCH)
endif
