# Links no OpenCL loader: its way to the driver is the dispatch table that the loader hands it.
add_library(clpad_layer MODULE context.c entry.c extensions.c fault_build.c fault_launch.c fault_local.c  inquiry.c logs.c  group.c
                               kernel.c launch.c lowered.c lowered_hooks.c names.c next.c pending.c program.c  runner.c
                               settings.c source.c
                               station.c stdin.c subject.c svm.c swap.c twin.c twin_cache.c waits.c)
target_link_libraries(clpad_layer PRIVATE clpad_library_objects clpad_cl_objects clpad_facts_objects clpad_plan_objects clpad_compiler
                                          clpad_checks clpad_report Threads::Threads)
# Its copy of the library must not take the place of one that the application has.
target_link_options(clpad_layer PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# nodelete: its exit handler and its callbacks can outlast the loader.
target_link_options(clpad_layer PRIVATE LINKER:-z,nodelete LINKER:--wrap=stdin)
if(NOT CLPAD_SANITIZE)
  target_link_options(clpad_layer PRIVATE LINKER:-z,defs)
endif()
set_target_properties(clpad_layer PROPERTIES OUTPUT_NAME clpad-layer LIBRARY_OUTPUT_DIRECTORY ${CLPAD_BUILD_PRIVATE_DIR})
install(TARGETS clpad_layer LIBRARY DESTINATION ${CLPAD_PRIVATE_DIR})
