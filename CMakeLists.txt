cmake_minimum_required(VERSION 3.25)
project(hipshift VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(HIPSHIFT_WERROR "Treat warnings as errors" OFF)
option(HIPSHIFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

include(cmake/dependencies.cmake)
add_subdirectory(src)

if(HIPSHIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
