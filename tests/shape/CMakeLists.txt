add_test(NAME shape COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_shape.py)
set_tests_properties(shape PROPERTIES ENVIRONMENT CLPAD_BUILD=${PROJECT_BINARY_DIR})
