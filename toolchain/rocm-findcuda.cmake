# hipshift support module (MIT licence), a part of rocm.cmake: the commands of CMake's old FindCUDA
# module, under their own names, built on the HIP language.

# Gives the compile options that FindCUDA would have given nvcc: the host's flags, CUDA_NVCC_FLAGS,
# and what follows OPTIONS in the arguments.
function(_hipshift_findcuda_options result)
  cmake_parse_arguments(own "" "" "OPTIONS;${_hipshift_configs}" ${ARGN})
  if(DEFINED CUDA_PROPAGATE_HOST_FLAGS AND NOT CUDA_PROPAGATE_HOST_FLAGS)
    set(CMAKE_CXX_FLAGS "")
  endif()
  set(options "")
  _hipshift_option(options "" "-DNVCC;${CMAKE_CXX_FLAGS};${CUDA_NVCC_FLAGS};${ROCm_HIP_FLAGS};${own_OPTIONS}")
  foreach(config IN LISTS _hipshift_configs)
    _hipshift_option(options ${config} "${CUDA_NVCC_FLAGS_${config}};${ROCm_HIP_FLAGS_${config}};${own_${config}}")
  endforeach()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# What cuda_add_executable and cuda_add_library do besides adding the target.
function(hipshift_use_hip target)
  _hipshift_findcuda_options(options ${ARGN})
  target_compile_options(${target} PRIVATE ${options})
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ROCm::amdhip64)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ROCm::amdhip64)
  if(CMAKE_HIP_SEPARABLE_COMPILATION OR CUDA_SEPARABLE_COMPILATION)
    set_property(TARGET ${target} PROPERTY HIP_SEPARABLE_COMPILATION ON)
  endif()
endfunction()

# What cuda_compile does. It gives sources, not objects, and a target takes them just the same.
function(hipshift_compile_hip result)
  cmake_parse_arguments(own "STATIC;SHARED;MODULE" "" OPTIONS ${ARGN})
  _hipshift_findcuda_options(options OPTIONS ${own_OPTIONS})
  string(REPLACE "SHELL:" "" options "${options}")
  string(REPLACE ";" " " options "${options}")
  set_source_files_properties(${own_UNPARSED_ARGUMENTS} PROPERTIES COMPILE_FLAGS "${options}")
  set(${result} "${own_UNPARSED_ARGUMENTS}" PARENT_SCOPE)
endfunction()

# Adds a command for each .cu file that compiles it to a code object. `format` is ptx, cubin or fatbin.
function(_hipshift_compile_code_objects format result)
  cmake_parse_arguments(own "STATIC;SHARED;MODULE" "" OPTIONS ${ARGN})
  get_directory_property(folders INCLUDE_DIRECTORIES)
  get_directory_property(macros COMPILE_DEFINITIONS)
  list(TRANSFORM folders PREPEND -I)
  list(TRANSFORM macros PREPEND -D)
  list(JOIN CUDA_NVCC_FLAGS " " flags)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  list(FILTER own_UNPARSED_ARGUMENTS INCLUDE REGEX "\\.(cu|hip)$")
  set(files "")
  foreach(source IN LISTS own_UNPARSED_ARGUMENTS)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    set(file "${CMAKE_CURRENT_BINARY_DIR}/cuda_compile_${format}_1_generated_${name}.${format}")
    add_custom_command(OUTPUT "${file}" DEPENDS "${source}" VERBATIM
      COMMAND ${ROCm_NVCC_COMMAND} -${format} ${flags} ${own_OPTIONS} ${folders} ${macros} "${source}" -o "${file}")
    list(APPEND files "${file}")
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Only a translated tree gets these. Beside hipshift_translate, the real FindCUDA may be in use.
function(_hipshift_define_findcuda_commands)
  function(cuda_add_executable target)
    cmake_parse_arguments(own "" "" OPTIONS ${ARGN})
    add_executable(${target} ${own_UNPARSED_ARGUMENTS})
    hipshift_use_hip(${target} OPTIONS ${own_OPTIONS})
  endfunction()

  function(cuda_add_library target)
    cmake_parse_arguments(own "" "" OPTIONS ${ARGN})
    set(kind ${own_UNPARSED_ARGUMENTS})
    list(FILTER kind INCLUDE REGEX "^(STATIC|SHARED|MODULE|EXCLUDE_FROM_ALL)$")
    list(FILTER own_UNPARSED_ARGUMENTS EXCLUDE REGEX "^(STATIC|SHARED|MODULE|EXCLUDE_FROM_ALL)$")
    add_library(${target} ${kind} ${own_UNPARSED_ARGUMENTS})
    hipshift_use_hip(${target} OPTIONS ${own_OPTIONS})
  endfunction()

  function(cuda_include_directories)
    include_directories(${ARGN})
  endfunction()

  function(cuda_add_cublas_to_target target)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ROCm::hipblas)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ROCm::hipblas)
  endfunction()

  function(cuda_add_cufft_to_target target)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ROCm::hipfft)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ROCm::hipfft)
  endfunction()

  macro(cuda_compile)
    hipshift_compile_hip(${ARGV})
  endmacro()

  foreach(format ptx cubin fatbin)
    cmake_language(EVAL CODE "
      macro(cuda_compile_${format})
        _hipshift_compile_code_objects(${format} \${ARGV})
      endmacro()")
  endforeach()

  macro(cuda_wrap_srcs target format)
    if("${format}" STREQUAL "OBJ")
      hipshift_compile_hip(${ARGN})
    else()
      string(TOLOWER "${format}" _hipshift_format)
      _hipshift_compile_code_objects(${_hipshift_format} ${ARGN})
    endif()
  endmacro()

  # The library's name is ROCm's by now.
  function(cuda_find_library_local_first result names description)
    find_library(${result} NAMES ${names} HINTS "${ROCm_LIBRARY_DIR}" DOC "${description}")
  endfunction()

  # The GPUs are named once for the whole build, and the sources see compute capability 8.0.
  function(cuda_select_nvcc_arch_flags result)
    set(${result} -gencode arch=compute_80,code=sm_80 PARENT_SCOPE)
    set(${result}_readable sm_80 PARENT_SCOPE)
  endfunction()

  function(cuda_detect_installed_gpus result)
    set(${result} 8.0 PARENT_SCOPE)
  endfunction()

  # This removed FindCUDA's own dependency files, and the HIP language writes none of those.
  function(cuda_build_clean_target)
  endfunction()
endfunction()
