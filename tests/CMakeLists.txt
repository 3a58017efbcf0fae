# A test that exits with 77 has said why it can't run here, and counts as skipped.
function(hipshift_add_test name)
  list(REMOVE_ITEM ARGN COMMAND)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "HIPSHIFT=${PROJECT_BINARY_DIR}/hipshift;HIPSHIFT_SOURCE_DIR=${PROJECT_SOURCE_DIR};PYTHONDONTWRITEBYTECODE=1")
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  get_filename_component(folder ${area} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
