add_test(NAME real_programs
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${CLPAD_BUILD_BIN_DIR}/clpad quick)
set_tests_properties(real_programs PROPERTIES RUN_SERIAL ON TIMEOUT 900)
add_test(NAME real_pyopencl
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${CLPAD_BUILD_BIN_DIR}/clpad pyopencl)
set_tests_properties(real_pyopencl PROPERTIES RUN_SERIAL ON TIMEOUT 900 LABELS slow)
