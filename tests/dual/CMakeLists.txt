hipshift_add_scripts()
hipshift_add_test(dual.fixtures python3 ${CMAKE_CURRENT_SOURCE_DIR}/fixtures.py)

# A few recordings stand for all. `run.py --dual` with no names runs the rest.
set(recordings ${PROJECT_SOURCE_DIR}/tests/recordings)
hipshift_add_test(dual.recordings python3 ${recordings}/run.py --dual --lanes 64
  ${recordings}/warp-legacy.cu ${recordings}/own-warp-overloads.cu)
