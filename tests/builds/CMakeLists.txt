foreach(area text merge cmake make stand_in package)
  hipshift_add_test(builds-${area} COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_${area}.py)
endforeach()
