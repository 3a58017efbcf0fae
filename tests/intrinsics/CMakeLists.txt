set(here ${CMAKE_CURRENT_SOURCE_DIR})
hipshift_add_test(intrinsics.complete python3 ${here}/complete.py)
hipshift_add_test(intrinsics.headers python3 ${here}/compile_headers.py)
