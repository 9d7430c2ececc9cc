# The checker as a whole, on the kernels of tests/cases.

set(cases ${PROJECT_SOURCE_DIR}/tests/cases)
add_executable(run_case ${cases}/run_case.c)
target_link_libraries(run_case PRIVATE OpenCL::OpenCL)
set_target_properties(run_case PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

clpad_score(memory "--options=--checks memory" basic reported tricky --kinds
            clean,out-of-bounds,misaligned,underaligned-base,local-overflow,bad-launch,build-error)
clpad_sample(all 3 basic tricky)
clpad_score(more reported speed)
set_property(TEST cases_memory cases_more APPEND PROPERTY LABELS slow)
clpad_score(profile --options=--profile profile)
clpad_sample(exact 7 --exact --options=--no-shortcuts memory group trust)
clpad_sample(ahead 11 --exact --options=--no-shortcuts memory group global undefined)
set_tests_properties(cases_ahead cases_ahead_whole PROPERTIES ENVIRONMENT "CASE_AHEAD=1;CLPAD_DRIVER_FACTS=builders=1")
clpad_score(roles --options=--no-shortcuts trust/clean-eight-roles-in-a-barrier-loop.cl)
clpad_score(loops "--options=--checks memory --no-shortcuts" trust/clean-even-loop-inside-uneven-loop.cl)
if(NOT CLPAD_SANITIZE)
  clpad_sample(host 3 --exact host)
  clpad_sample(global 3 --exact global undefined)
  clpad_score(relaunch --exact relaunch)
  clpad_sample(unwritten 3 --exact unwritten)
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB speed_cases ${cases}/speed/*.cl)
add_test(NAME generate COMMAND Python3::Interpreter ${cases}/generate.py ${generated}/seeds --count 10)
add_test(NAME remove_barriers
         COMMAND Python3::Interpreter ${cases}/generate.py ${generated}/barriers --without-barriers ${speed_cases})
add_test(NAME generate_flow COMMAND Python3::Interpreter ${cases}/generate_flow.py ${generated}/flow --count 4)
add_test(NAME generate_values COMMAND Python3::Interpreter ${cases}/generate_values.py ${generated}/values --count 4)
add_test(NAME generate_ordinary COMMAND Python3::Interpreter ${cases}/generate_ordinary.py ${generated}/ordinary --count 8)
add_test(NAME generate_races COMMAND Python3::Interpreter ${cases}/generate_races.py ${generated}/races --count 8)
add_test(NAME generate_unwritten COMMAND Python3::Interpreter ${cases}/generate_unwritten.py ${generated}/unwritten --count 6)
add_test(NAME generate_relaunches
         COMMAND Python3::Interpreter ${cases}/generate_relaunches.py ${generated}/relaunches --count 8)
set_tests_properties(generate generate_races generate_flow generate_values generate_ordinary generate_unwritten
                     generate_relaunches remove_barriers PROPERTIES FIXTURES_SETUP generated)
clpad_score(generated_unwritten --exact ${generated}/unwritten)
clpad_score(barriers --exact ${generated}/barriers)
clpad_sample(generated 2 --exact ${generated}/seeds ${generated}/flow ${generated}/values ${generated}/races
            ${generated}/relaunches)
add_test(NAME cases_ordinary COMMAND Python3::Interpreter ${cases}/compare.py ${CLPAD_BUILD_BIN_DIR}/clpad
                                     $<TARGET_FILE:run_case> ${generated}/ordinary)
set_tests_properties(cases_barriers cases_generated cases_generated_whole cases_generated_unwritten cases_ordinary
                     PROPERTIES FIXTURES_REQUIRED generated)
set_tests_properties(cases_ordinary PROPERTIES LABELS cases RUN_SERIAL ON)
set_property(TEST cases_barriers APPEND PROPERTY LABELS slow)

file(GLOB audited CONFIGURE_DEPENDS ${cases}/*/*.cl)
list(FILTER audited EXCLUDE REGEX "/(dynamic|nvidia)/")
list(APPEND audited ${cases}/nvidia/clean-assembly-outputs-in-memory.cl)
add_test(NAME audit COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/audit.py $<TARGET_FILE:clpad-frontend>
                            ${CLPAD_LLVM_ROOT} ${audited})
add_test(NAME audit_sample COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/audit.py $<TARGET_FILE:clpad-frontend>
                                   ${CLPAD_LLVM_ROOT} ${cases}/unwritten/struct-is-built-and-returned.cl ${cases}/speed/sort.cl)
set(amd Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/amd.py $<TARGET_FILE:clpad-frontend> ${CLPAD_LLVM_ROOT})
list(FILTER audited EXCLUDE REGEX "/nvidia/")
add_test(NAME amd COMMAND ${amd} ${audited})
add_test(NAME amd_sample COMMAND ${amd} ${cases}/speed/sort.cl)
set(pragmas Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/pragmas.py $<TARGET_FILE:clpad-frontend> ${CLPAD_LLVM_ROOT})
add_test(NAME pragmas COMMAND ${pragmas} ${cases}/global ${cases}/group ${cases}/memory ${cases}/trust ${cases}/unwritten)
add_test(NAME pragmas_sample COMMAND ${pragmas} ${cases}/lockstep)
set_tests_properties(audit amd pragmas PROPERTIES RUN_SERIAL ON LABELS slow)

foreach(test apart history terms)
  clpad_unit_test(${test} clpad_checks)
endforeach()
foreach(suite assembly cells check drivers forms profile rehearsal slices unset vendors)
  add_test(NAME ${suite} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py)
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT "CLPAD_BUILD=${PROJECT_BINARY_DIR};CLPAD_LLVM=${CLPAD_LLVM_ROOT}")
endforeach()
