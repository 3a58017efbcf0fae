cmake_minimum_required(VERSION 3.25)
project(hipshift VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(HIPSHIFT_WERROR "Treat warnings as errors" OFF)
option(HIPSHIFT_PRECOMPILE "Precompile the common library headers, which hides missing includes" OFF)
option(HIPSHIFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HIPSHIFT_INSTALL "Add the rules that install and package hipshift" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(HIPSHIFT_SIMULATOR "Build what simulate, record and verify need"
  ${PROJECT_IS_TOP_LEVEL} "CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64;CMAKE_CXX_COMPILER_ID STREQUAL Clang" OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

include(cmake/llvm.cmake)
find_package(CLI11 REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
add_subdirectory(src)

# For a project that brings hipshift in with FetchContent or add_subdirectory.
add_executable(hipshift::hipshift ALIAS hipshift)
add_library(hipshift_api INTERFACE)
add_library(hipshift::engine ALIAS hipshift_api)
target_include_directories(hipshift_api INTERFACE include)
target_compile_features(hipshift_api INTERFACE cxx_std_17)
target_link_libraries(hipshift_api INTERFACE $<LINK_ONLY:hipshift_engine>)
include(cmake/translate.cmake)

if(HIPSHIFT_INSTALL)
  add_subdirectory(cmake/package)
endif()

if(HIPSHIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
