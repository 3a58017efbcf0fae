# hipshift support module (MIT licence): finds ROCm, and makes CMake's HIP language do what its
# CUDA language does. Include it before the language is enabled.
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "CMake has the HIP language from release 3.21 on.")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)

set(CMAKE_HIP_ARCHITECTURES "gfx90a" CACHE STRING "The GPUs to build for")

# CMake wants the Clang behind hipcc, and on some systems that needs to be told where ROCm is.
# hipcc knows both. Gives a list: the compiler and its flags.
function(_hipshift_ask_hipcc result)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env HIPCC_VERBOSE=1 HIP_PLATFORM=amd
      "${ROCm_HIPCC_EXECUTABLE}" --offload-arch=gfx90a "-###" -x hip -c /dev/null
    OUTPUT_VARIABLE said ERROR_QUIET)
  string(REPLACE "\"" "" said "${said}")
  if(said MATCHES "hipcc-cmd: *([^ ]+)([^\n]*)")
    set(clang "${CMAKE_MATCH_1}")
    string(REGEX MATCHALL "--(rocm-path|hip-path|hip-version|hip-device-lib-path)=[^ ]+" flags
      "${CMAKE_MATCH_2}")
    list(REMOVE_DUPLICATES flags)
    # Device code must be linked by the lld of the same LLVM.
    get_filename_component(real "${clang}" REALPATH)
    get_filename_component(tools "${real}" DIRECTORY)
    set(${result} "${clang}" ${flags} "-B${tools}" PARENT_SCOPE)
  endif()
endfunction()

# Older releases of CMake look for the runtime's package in lib/ alone, where Debian does not put it.
function(_hipshift_forward_runtime_package)
  file(GLOB package "${ROCm_ROOT_DIR}/lib*/cmake/hip-lang" "${ROCm_ROOT_DIR}/lib/*/cmake/hip-lang")
  if(NOT package OR CMAKE_HIP_COMPILER_ROCM_ROOT OR EXISTS "${ROCm_ROOT_DIR}/lib/cmake/hip-lang")
    return()
  endif()
  list(GET package -1 package)
  set(root "${CMAKE_BINARY_DIR}/CMakeFiles/rocm")
  file(CONFIGURE OUTPUT "${root}/lib/cmake/hip-lang/hip-lang-config.cmake" @ONLY CONTENT [[
list(APPEND CMAKE_PREFIX_PATH "@package@/..")
include("@package@/hip-lang-config.cmake")
# As a system folder, /usr/include would come before the C++ library's own.
if("@ROCm_ROOT_DIR@" STREQUAL "/usr")
  set_target_properties(hip-lang::device hip-lang::amdhip64 PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "" INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "")
endif()
]])
  set(CMAKE_HIP_COMPILER_ROCM_ROOT "${root}" CACHE INTERNAL "")
endfunction()

# A library that is not installed gets a target with nothing in it, so that only what calls it
# fails to build.
function(_hipshift_add_libraries)
  foreach(name amdhip64 hipblas hipblaslt hipfft hiprand hiprtc hipsolver hipsparse hipsparselt
      MIOpen rccl rocrand roctx64)
    file(GLOB file "${ROCm_ROOT_DIR}/lib*/lib${name}.so" "${ROCm_ROOT_DIR}/lib/*/lib${name}.so")
    list(POP_BACK file found)
    if(NOT EXISTS "${found}")
      set(found "")
    endif()
    if(NOT TARGET ROCm::${name})
      add_library(ROCm::${name} INTERFACE IMPORTED GLOBAL)
    endif()
    set_target_properties(ROCm::${name} PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${ROCm_INCLUDE_DIRS}"
      INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__)
    if(name STREQUAL "amdhip64")
      get_filename_component(folder "${found}" DIRECTORY)
      set(ROCm_LIBRARY_DIR "${folder}" CACHE INTERNAL "")
    else()
      list(APPEND found ROCm::amdhip64)
    endif()
    set_property(TARGET ROCm::${name} PROPERTY INTERFACE_LINK_LIBRARIES ${found})
    set(ROCm_${name}_LIBRARY ROCm::${name} CACHE INTERNAL "")
  endforeach()
  # hipRAND's headers use tables that are in rocRAND.
  target_link_libraries(ROCm::hiprand INTERFACE ROCm::rocrand)
  # CUDA's targets bring these with them, and builds rely on it.
  target_link_libraries(ROCm::hipblas INTERFACE ROCm::hipblaslt)
  target_link_libraries(ROCm::hipsolver INTERFACE ROCm::hipblas ROCm::hipsparse)
  set(ROCm_LIBRARIES ROCm::amdhip64 CACHE INTERNAL "")
endfunction()

function(_hipshift_locate)
  find_program(ROCm_HIPCC_EXECUTABLE hipcc HINTS "$ENV{ROCM_PATH}/bin" PATHS /opt/rocm/bin)
  if(NOT ROCm_HIPCC_EXECUTABLE)
    return()
  endif()
  get_filename_component(root "${ROCm_HIPCC_EXECUTABLE}" REALPATH)
  get_filename_component(root "${root}/../.." ABSOLUTE)
  if(NOT EXISTS "${root}/include/hip")
    set(root /usr)
  endif()
  set(ROCm_ROOT_DIR "${root}" CACHE PATH "Where ROCm is installed")
  set(ROCm_BIN_DIR "${ROCm_ROOT_DIR}/bin" CACHE INTERNAL "")
  set(ROCm_INCLUDE_DIRS "${ROCm_ROOT_DIR}/include" CACHE INTERNAL "")
  list(TRANSFORM CMAKE_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE gpus)
  # Where nvcc is installed too, some releases of hipcc would choose it.
  set(ROCm_HIPCC_COMMAND
    "${CMAKE_COMMAND};-E;env;HIP_PLATFORM=amd;${ROCm_HIPCC_EXECUTABLE};${gpus};-std=c++17" CACHE INTERNAL "")
  # What tests of CUDA's version see, here as in the sources.
  set(ROCm_CUDA_VERSION 12.4 CACHE INTERNAL "")
  set(ROCm_CUDA_VERSION_MAJOR 12 CACHE INTERNAL "")
  set(ROCm_CUDA_VERSION_MINOR 4 CACHE INTERNAL "")
  set(ROCm_CUDA_VERSION_PATCH 0 CACHE INTERNAL "")

  if(NOT _hipshift_compiler)
    _hipshift_ask_hipcc(compiler)
    set(_hipshift_compiler "${compiler}" CACHE INTERNAL "")
  endif()
  # The environment counts least: a toolchain file or -DCMAKE_HIP_COMPILER wins.
  if(_hipshift_compiler AND NOT DEFINED ENV{HIPCXX})
    list(JOIN _hipshift_compiler " " line)
    set(ENV{HIPCXX} "${line}")
  endif()
  # CMake forgets a HIP compiler's own flags when it tests that compiler.
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_HIP_COMPILER_ARG1)
  list(REMOVE_DUPLICATES CMAKE_TRY_COMPILE_PLATFORM_VARIABLES)
  set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES "${CMAKE_TRY_COMPILE_PLATFORM_VARIABLES}" CACHE INTERNAL "")
  _hipshift_forward_runtime_package()
  _hipshift_add_libraries()
endfunction()

# In place of find_package(CUDAToolkit), or with ENABLE_HIP of find_package(CUDA). Sets ROCm_FOUND.
macro(hipshift_find_rocm)
  set(ROCm_FOUND FALSE)
  if(TARGET ROCm::amdhip64)
    set(ROCm_FOUND TRUE)
    if("${ARGN}" MATCHES "ENABLE_HIP")
      enable_language(HIP)
    endif()
  elseif("${ARGN}" MATCHES "REQUIRED")
    message(FATAL_ERROR "ROCm was not found. Put hipcc on the PATH, or set ROCM_PATH.")
  endif()
endmacro()

# In place of check_language(CUDA): sets CMAKE_HIP_COMPILER if there is one.
macro(hipshift_check_hip)
  if(NOT CMAKE_HIP_COMPILER AND _hipshift_compiler)
    set(CMAKE_HIP_COMPILER "${_hipshift_compiler}")
  endif()
endmacro()

# The flags that FindCUDA would have given nvcc: ROCm_HIP_FLAGS, the host's, and what follows
# OPTIONS.
function(_hipshift_flags result)
  set(configs DEBUG RELEASE RELWITHDEBINFO MINSIZEREL)
  cmake_parse_arguments(own "" "" "OPTIONS;${configs}" ${ARGN})
  separate_arguments(host UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
  list(FILTER host INCLUDE REGEX "^-([DUI].|std=|O|march=|f(PIC|pic|openmp)$)")
  list(TRANSFORM host REPLACE "^-Ofast$" -O3)
  string(REPLACE ";" " " common "${host};${ROCm_HIP_FLAGS};${own_OPTIONS}")
  set(flags "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${common}>")
  foreach(config IN LISTS configs)
    string(REPLACE ";" " " more "${ROCm_HIP_FLAGS_${config}};${own_${config}}")
    if(NOT more STREQUAL " ")
      list(APPEND flags "$<$<AND:$<COMPILE_LANGUAGE:HIP>,$<CONFIG:${config}>>:SHELL:${more}>")
    endif()
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# What cuda_add_executable and cuda_add_library did besides adding the target.
function(hipshift_use_hip target)
  _hipshift_flags(flags ${ARGN})
  target_compile_options(${target} PRIVATE ${flags})
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ROCm::amdhip64)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
    $<BUILD_INTERFACE:ROCm::amdhip64>)
  if(CMAKE_HIP_SEPARABLE_COMPILATION)
    set_property(TARGET ${target} PROPERTY HIP_SEPARABLE_COMPILATION ON)
  endif()
endfunction()

# In place of cuda_compile. It gives sources, not objects, and a target takes them just the same.
function(hipshift_compile_hip result)
  cmake_parse_arguments(own "STATIC;SHARED;MODULE" "" OPTIONS ${ARGN})
  _hipshift_flags(flags OPTIONS ${own_OPTIONS})
  string(REPLACE "SHELL:" "" flags "${flags}")
  string(REPLACE ";" " " flags "${flags}")
  set_source_files_properties(${own_UNPARSED_ARGUMENTS} PROPERTIES COMPILE_FLAGS "${flags}")
  set(${result} "${own_UNPARSED_ARGUMENTS}" PARENT_SCOPE)
endfunction()

# CMake's HIP language passes over .cu files without a word.
function(_hipshift_claim_sources owner target property)
  get_property(sources TARGET ${owner} PROPERTY ${property})
  get_property(folders TARGET ${owner} PROPERTY SOURCE_DIR)
  get_property(binary TARGET ${owner} PROPERTY BINARY_DIR)
  foreach(source IN LISTS sources)
    # It may stand inside a generator expression.
    if(NOT source MATCHES "([^:,<>]+\\.cu)([,>].*)?$")
      continue()
    endif()
    set(name "${CMAKE_MATCH_1}")
    foreach(folder IN LISTS folders binary)
      get_filename_component(path "${name}" ABSOLUTE BASE_DIR "${folder}")
      get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
      if(NOT language OR language STREQUAL "CUDA")
        set_source_files_properties("${path}" TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE HIP)
      endif()
      if(EXISTS "${path}")
        break()
      endif()
    endforeach()
  endforeach()
endfunction()

# Whether it is a program with all its device code in one unit. That is built whole, which is
# faster, and avoids faults of Clang's with static variables in relocatable code.
function(_hipshift_is_one_unit target result)
  get_property(type TARGET ${target} PROPERTY TYPE)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  list(FILTER libraries EXCLUDE REGEX "^(ROCm|OpenMP|OpenGL|Threads)::|^::@|^(m|rt|dl|pthread)$")
  set(units 0)
  foreach(source IN LISTS sources)
    get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
    if(NOT EXISTS "${path}")
      return()
    endif()
    get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(language STREQUAL "HIP")
      math(EXPR units "${units} + 1")
    endif()
  endforeach()
  if(type STREQUAL "EXECUTABLE" AND units EQUAL 1 AND NOT libraries)
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

function(_hipshift_finish_target target)
  _hipshift_claim_sources(${target} ${target} SOURCES)
  target_compile_definitions(${target} PRIVATE __HIP_PLATFORM_AMD__)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_HIP_FLAGS)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)

  # nvcc optimises device code, and compiles C++17, unless it is told otherwise.
  if(NOT flags MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE
      "$<$<AND:$<COMPILE_LANGUAGE:HIP>,$<CONFIG:>>:SHELL:-O3 >")
  endif()
  get_property(standard TARGET ${target} PROPERTY HIP_STANDARD)
  if(NOT standard AND NOT "${flags} ${options}" MATCHES "-std=")
    # CUDA's standard follows that of C++ if only that is set.
    get_property(standard TARGET ${target} PROPERTY CXX_STANDARD)
    if(NOT standard OR standard LESS 17 OR standard EQUAL 98)
      set(standard 17)
    endif()
    set_property(TARGET ${target} PROPERTY HIP_STANDARD ${standard})
  endif()

  get_property(separable TARGET ${target} PROPERTY HIP_SEPARABLE_COMPILATION)
  if("${separable}" STREQUAL "")
    get_directory_property(separable DIRECTORY "${folder}" DEFINITION
      CMAKE_HIP_SEPARABLE_COMPILATION)
  endif()
  set(is_one_unit FALSE)
  if(separable)
    _hipshift_is_one_unit(${target} is_one_unit)
  endif()

  # NVTX is all headers, so no build names a library for it; roctx is not.
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(type MATCHES "EXECUTABLE|SHARED|MODULE" AND EXISTS "${ROCm_LIBRARY_DIR}/libroctx64.so")
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES
      "-Wl,--push-state,--as-needed,${ROCm_LIBRARY_DIR}/libroctx64.so,--pop-state")
  endif()

  if((separable AND NOT is_one_unit) OR "${flags} ${options}" MATCHES "-fgpu-rdc")
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)
    set(link "$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>")
    if(type STREQUAL "STATIC_LIBRARY")
      # Older releases of Clang do not look for device code in an archive.
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
        $<BUILD_INTERFACE:$<TARGET_OBJECTS:${target}>>)
    endif()
    if(type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
      target_link_options(${target} INTERFACE "${link}")
    else()
      target_link_options(${target} PRIVATE "${link}")
    endif()
  endif()
endfunction()

# Runs when all targets are known. Those from outside the translated tree are left alone.
function(_hipshift_finish tree)
  set(folders "${CMAKE_SOURCE_DIR}")
  set(compiled "")
  set(lenders "")
  while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(inner DIRECTORY "${folder}" SUBDIRECTORIES)
    list(APPEND folders ${inner})
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    cmake_path(IS_PREFIX tree "${folder}" NORMALIZE is_ours)
    foreach(target IN LISTS targets)
      get_property(type TARGET ${target} PROPERTY TYPE)
      get_property(lent TARGET ${target} PROPERTY INTERFACE_SOURCES)
      if(is_ours AND NOT type MATCHES "UTILITY|INTERFACE_LIBRARY")
        list(APPEND compiled ${target})
      endif()
      if(lent MATCHES "\\.cu")
        list(APPEND lenders ${target})
      endif()
    endforeach()
  endwhile()
  foreach(target IN LISTS compiled)
    _hipshift_finish_target(${target})
    foreach(lender IN LISTS lenders)
      _hipshift_claim_sources(${lender} ${target} INTERFACE_SOURCES)
    endforeach()
  endforeach()
endfunction()

_hipshift_locate()
# In a translated tree this file lies in hipshift/; hipshift's own package has no tree to finish.
if(TARGET ROCm::amdhip64 AND CMAKE_CURRENT_LIST_DIR MATCHES "^(.*)/hipshift$")
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL _hipshift_finish [[${CMAKE_MATCH_1}]])")
endif()
cmake_policy(POP)
