foreach(name perl clang wrappers torch stubs roc)
  hipshift_add_test(compat.${name} COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
endforeach()
