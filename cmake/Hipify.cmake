# The CMake functions of PyTorch's hipify, done by hipshift. They run when CMake configures, and
# need CMake 3.19.
#
#   hipify(CUDA_SOURCE_DIR dir [HIP_SOURCE_DIR dir] [HEADER_INCLUDE_DIR dir...]
#          [IGNORES pattern...] [CUSTOM_MAP_FILE file] [V2])
#   hipify(CONFIG_FILE file [V2])
#   get_hipified_list("${FILES}" OUTPUT_VARIABLE)
include_guard(GLOBAL)

function(hipify)
  cmake_parse_arguments(PARSE_ARGV 0 arg "V2"
    "CUDA_SOURCE_DIR;HIP_SOURCE_DIR;CONFIG_FILE;CUSTOM_MAP_FILE" "HEADER_INCLUDE_DIR;IGNORES")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hipify: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_CUDA_SOURCE_DIR AND NOT arg_CONFIG_FILE)
    message(FATAL_ERROR "hipify: give CUDA_SOURCE_DIR or CONFIG_FILE")
  endif()
  find_program(HIPSHIFT_EXECUTABLE hipshift REQUIRED
    HINTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin")

  set(dump "${CMAKE_BINARY_DIR}/hipify_output_dict_dump.txt")
  set(flags "--dump-dict-file=${dump}")
  set(keywords
    CUDA_SOURCE_DIR HIP_SOURCE_DIR CONFIG_FILE CUSTOM_MAP_FILE HEADER_INCLUDE_DIR IGNORES)
  set(names
    project-directory output-directory config-json custom-map-json header-include-dirs ignores)
  foreach(keyword name IN ZIP_LISTS keywords names)
    foreach(value IN LISTS arg_${keyword})
      list(APPEND flags "--${name}=${value}")
    endforeach()
  endforeach()
  if(arg_V2)
    list(APPEND flags --v2)
  endif()
  execute_process(COMMAND "${HIPSHIFT_EXECUTABLE}" hipify-torch ${flags}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "hipify: hipshift failed (${failed})")
  endif()
  # Each call writes the dump anew, and get_hipified_list knows them all, the latest first.
  get_property(count GLOBAL PROPERTY HIPIFY_DUMP_COUNT)
  math(EXPR count "0${count} + 1")
  file(READ "${dump}" result)
  set_property(GLOBAL PROPERTY HIPIFY_DUMP_${count} "${result}")
  set_property(GLOBAL PROPERTY HIPIFY_DUMP_COUNT ${count})
endfunction()

# Gives absolute paths, each replaced by its translation if it has one.
function(get_hipified_list files output)
  get_property(count GLOBAL PROPERTY HIPIFY_DUMP_COUNT)
  if(NOT count)
    message(FATAL_ERROR "get_hipified_list: call hipify first")
  endif()
  set(paths "")
  foreach(file IN LISTS files)
    get_filename_component(path "${file}" ABSOLUTE)
    foreach(n RANGE ${count} 1 -1)
      get_property(result GLOBAL PROPERTY HIPIFY_DUMP_${n})
      string(JSON hipified ERROR_VARIABLE missing GET "${result}" "${path}" hipified_path)
      if(NOT missing AND hipified)
        set(path "${hipified}")
        break()
      endif()
    endforeach()
    list(APPEND paths "${path}")
  endforeach()
  set(${output} "${paths}" PARENT_SCOPE)
endfunction()
