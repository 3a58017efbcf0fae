PROGRAMS := $(basename $(wildcard *.cu))

all: $(PROGRAMS)

%: %.cu managed.h
	nvcc -arch=sm_90 $< -o $@
