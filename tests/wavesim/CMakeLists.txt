hipshift_add_test(wavesim.self-test ${CMAKE_CURRENT_SOURCE_DIR}/self-test)
