add_test(NAME released COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_released.py)
set_tests_properties(released PROPERTIES ENVIRONMENT CLPAD_BUILD=${PROJECT_BINARY_DIR})
