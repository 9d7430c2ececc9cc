foreach(bench commands launch launches placement)
  add_executable(bench_${bench} ${bench}.c setup.c)
  target_link_libraries(bench_${bench} PRIVATE clpad::clpad)
endforeach()
clpad_embed(bench_placement tally_source tally.cl)

add_library(kernel_times MODULE kernel_times.c)
target_include_directories(kernel_times SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
