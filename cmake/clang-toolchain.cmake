# The newest Clang that hipshift builds with, and its linker.
find_program(CMAKE_C_COMPILER NAMES clang-22 clang-21 clang-20 clang-19 clang REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++-21 clang++-20 clang++-19 clang++ REQUIRED)
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
