NVCC = nvcc
NVCCFLAGS = -O2 -arch=sm_80

smooth: smooth.cu
	$(NVCC) $(NVCCFLAGS) smooth.cu -o smooth
