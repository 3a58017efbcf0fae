set(here ${CMAKE_CURRENT_SOURCE_DIR})
hipshift_add_test(warp.headers ${here}/compile-headers)
hipshift_add_test(warp.cost python3 ${PROJECT_SOURCE_DIR}/tools/compare_instructions.py
                  ${here}/cost.cu ${here}/cost_by_hand.hip)
