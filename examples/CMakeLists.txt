include(${PROJECT_SOURCE_DIR}/cmake/DeviceTest.cmake)

# Each example checks its own results, and so is a test too.
foreach(example group_tile mixed_types spilling_scratch)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE clpad::clpad)
  clpad_device_test(example_${example} ${example})
endforeach()

if(CLPAD_TOOLS)
  add_executable(median median.c)
  target_link_libraries(median PRIVATE clpad::clpad)
  clpad_compile(median median.cl median.compiled.cl)
  clpad_device_test(example_median median)
endif()
