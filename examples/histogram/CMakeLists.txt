cmake_minimum_required(VERSION 3.21)
project(histogram LANGUAGES CXX CUDA)

find_package(CUDAToolkit REQUIRED)

add_executable(histogram main.cpp histogram.cu)
target_compile_features(histogram PRIVATE cxx_std_17 cuda_std_17)
target_compile_options(histogram PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
set_target_properties(histogram PROPERTIES CUDA_ARCHITECTURES "80;90")
target_link_libraries(histogram PRIVATE CUDA::cudart)
