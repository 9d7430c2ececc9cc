include(${PROJECT_SOURCE_DIR}/cmake/DeviceTest.cmake)

clpad_unit_test(layout clpad_plan_objects clpad_base)
clpad_unit_test(manifest clpad_plan_objects clpad_base)

add_library(library_test_support OBJECT support.c wrappers.c)
target_link_libraries(library_test_support PUBLIC clpad::clpad_static Threads::Threads)
set(wrapped CreateContext CreateCommandQueue CreateBuffer CreateSubBuffer CreateProgramWithSource CreateKernel
            CreateUserEvent BuildProgram CreateKernelsInProgram SetKernelArg EnqueueMarkerWithWaitList
            EnqueueNDRangeKernel)
foreach(noun Context CommandQueue MemObject Program Kernel Event)
  list(APPEND wrapped Retain${noun} Release${noun})
endforeach()
list(TRANSFORM wrapped PREPEND LINKER:--wrap=cl)
target_link_options(library_test_support INTERFACE ${wrapped})

foreach(name errors kernels placements probe queues tuner)
  add_executable(test_library_${name} test_${name}.c)
  target_link_libraries(test_library_${name} PRIVATE library_test_support ${CMOCKA_LIBRARY})
  clpad_device_test(library_${name} test_library_${name})
endforeach()

add_test(NAME library_package COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/package/run.sh ${CMAKE_COMMAND}
                                      ${PROJECT_BINARY_DIR} ${CLPAD_SANITIZE})

if(CLPAD_TOOLS)
  set(cases ${PROJECT_SOURCE_DIR}/tests/cases)
  add_executable(run_compiled run_compiled.c ${cases}/run_case.c)
  target_link_libraries(run_compiled PRIVATE clpad::clpad clpad_base)
  set(replaced BuildProgram CreateKernel ReleaseKernel SetKernelArg EnqueueNDRangeKernel)
  list(TRANSFORM replaced PREPEND LINKER:--wrap=cl)
  target_link_options(run_compiled PRIVATE ${replaced})
  add_executable(test_library_compiled test_compiled.c)
  target_link_libraries(test_library_compiled PRIVATE library_test_support ${CMOCKA_LIBRARY})
  clpad_compile(test_library_compiled sizes.cl sizes.compiled.cl OPTIONS -DEXTRA=3)
  target_compile_definitions(test_library_compiled PRIVATE FRESH_FILE="${CMAKE_CURRENT_BINARY_DIR}/sizes.compiled.cl"
                                                           FORMAT_1_FILE="${CMAKE_CURRENT_SOURCE_DIR}/format1.cl")
  clpad_device_test(library_compiled test_library_compiled)
  add_executable(checked_host checked_host.c)
  target_link_libraries(checked_host PRIVATE library_test_support ${CMOCKA_LIBRARY})
  add_test(NAME library_checked COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_checked.py)
  set_tests_properties(library_checked PROPERTIES ENVIRONMENT CLPAD_BUILD=${PROJECT_BINARY_DIR})
  add_executable(dynamic_host dynamic_host.c)
  target_link_libraries(dynamic_host PRIVATE OpenCL::OpenCL Threads::Threads)

  add_test(NAME dynamic_arrays COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_dynamic.py)
  set_tests_properties(dynamic_arrays PROPERTIES ENVIRONMENT CLPAD_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
  clpad_sample(dynamic 3 --exact --options=--dynamic-arrays dynamic)
  file(GLOB faults CONFIGURE_DEPENDS ${cases}/dynamic/fault-*.cl)
  clpad_score(dynamic_in_pool --exact "--options=--dynamic-arrays --local-mem-size 1K" ${faults})
endif()
