# The Python package, put together from this build. tests/package/wheel.sh runs the same tests on a real wheel.

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(CLPAD_TEST_PYTHON /usr/bin/python3 CACHE FILEPATH "An interpreter that has PyOpenCL and pytest")
add_test(NAME python_assemble COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/assemble.sh ${PROJECT_BINARY_DIR} ${site})
set_tests_properties(python_assemble PROPERTIES FIXTURES_SETUP python)
foreach(part checking program)
  add_test(NAME python_${part} COMMAND ${CLPAD_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
  set_tests_properties(python_${part} PROPERTIES FIXTURES_REQUIRED python LABELS package
                       ENVIRONMENT "PYTHONPATH=${site};PYTEST_PLUGINS=clpad.pytest_plugin")
endforeach()
