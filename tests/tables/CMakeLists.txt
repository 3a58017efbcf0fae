hipshift_add_test(tables.complete COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/complete.py)
hipshift_add_test(tables.rocm-5.2 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile_rows.py 5.2)
hipshift_add_test(tables.rocm-5.7 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile_rows.py 5.7)
