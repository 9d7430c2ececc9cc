find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# clpad_unit_test(NAME LIBRARY...) builds test_NAME.c of the calling folder into a cmocka test.
function(clpad_unit_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE ${ARGN} ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

# Scores folders or files of tests/cases.
function(clpad_score name)
  add_test(NAME cases_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/cases
           COMMAND Python3::Interpreter score.py ${CLPAD_BUILD_BIN_DIR}/clpad --host $<TARGET_FILE:run_case> --verbose ${ARGN})
  set_tests_properties(cases_${name} PROPERTIES LABELS cases RUN_SERIAL ON)
endfunction()

# A sample of them, and by name all.
function(clpad_sample name every)
  clpad_score(${name} --every ${every} ${ARGN})
  clpad_score(${name}_whole ${ARGN})
  set_property(TEST cases_${name}_whole APPEND PROPERTY LABELS slow)
endfunction()

add_subdirectory(base)
add_subdirectory(library)
if(CLPAD_TOOLS)
  add_subdirectory(report)
  add_subdirectory(layer)
  add_subdirectory(frontend)
  add_subdirectory(fuzz)
  if(NOT CLPAD_SANITIZE)
    add_subdirectory(drivers)
    add_subdirectory(package)
    add_subdirectory(python)
    add_subdirectory(real)
    add_subdirectory(released)
    add_subdirectory(shape)
  endif()
endif()
