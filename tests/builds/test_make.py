"""Translated Makefiles build and link with the real compiler."""

import unittest

from common import PROGRAM, Case
from machine import require_tools

BY_NVCC = """CUDA_HOME ?= /usr/local/cuda-12.4
NVCC = $(CUDA_HOME)/bin/nvcc
ARCH = sm_70
FLAGS = -arch=$(ARCH) --use_fast_math -Xcompiler "-Wall -fPIC" -Iinclude

scale: scale.cu factor.o main.o devices.o
\t$(NVCC) $(FLAGS) -rdc=true $^ -o $@ -L$(CUDA_HOME)/lib64 -lcudart -lcublasLt -lcudadevrt
%.o: %.cu
\t$(NVCC) $(FLAGS) -dc $< -o $@
%.o: %.c
\t$(NVCC) $(FLAGS) -std=c++17 -c $< -o $@
main.o: main.cpp
\tg++ -Iinclude -c $<
"""

BY_HOST = """CPPFLAGS = -Iinclude -I/usr/local/cuda/include

scale: main.o devices.o scale.o factor.o device.o
\t$(CXX) $^ -o $@ -L/usr/local/cuda/lib64 -lcudart
device.o: scale.o factor.o
\tnvcc -arch=sm_70 -dlink $^ -o $@
%.o: %.cu
\tnvcc -arch=sm_70 -Iinclude -dc $< -o $@
"""


class MakeBuilds(Case):
    def test_linked_by_nvcc(self):
        self.write({**PROGRAM, "Makefile": BY_NVCC})
        self.translate()
        self.call("make", "-C", "out", CUDA_HOME="/nowhere")
        self.assert_has_kernel("out/scale")

    def test_linked_by_the_host_for_another_gpu(self):
        self.write({**PROGRAM, "Makefile": BY_HOST})
        self.translate()
        self.call("make", "-C", "out", "HIP_ARCH=gfx1030")
        self.assert_has_kernel("out/scale", "gfx1030")


require_tools("hipcc", "make", "g++")
unittest.main()
