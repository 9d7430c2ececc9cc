add_executable(clpad_command application.c asker.c check.c children.c command_line.c compile.c complain.c devices.c
                             environment.c errands.c eviction.c folder.c frontend.c keeper.c main.c outputs.c request.c run.c service.c target.c
                             replay/command.c replay/folder.c replay/player.c replay/vetting.c selftest/judge.c selftest/subject.c
                             trace/directives.c trace/frames.c trace/passages.c trace/tracer.c)
clpad_embed(clpad_command clpad_self_test_kernels selftest/kernels.cl)
clpad_embed(clpad_command clpad_self_test_pool selftest/pool.cl)

target_compile_definitions(clpad_command PRIVATE
  CLPAD_PRIVATE_DIR="${CLPAD_PRIVATE_DIR}" CLPAD_LAYER_FILE="$<TARGET_FILE_NAME:clpad_layer>"
  CLPAD_RELAY_FILE="$<TARGET_FILE_NAME:clpad_relay>")
target_link_libraries(clpad_command PRIVATE clpad_library_objects clpad_cl_objects clpad_facts_objects clpad_plan_objects
                                            clpad_compiler clpad_checks clpad_report OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(clpad_command PROPERTIES OUTPUT_NAME clpad RUNTIME_OUTPUT_DIRECTORY ${CLPAD_BUILD_BIN_DIR})
add_dependencies(clpad_command clpad_layer clpad_relay clpad-symbols)

# Not CMAKE_INSTALL_BINDIR: the command finds its private folder by a fixed relative path.
install(TARGETS clpad_command RUNTIME DESTINATION bin)
if(TARGET clpad-frontend)
  add_dependencies(clpad_command clpad-frontend)
  install(TARGETS clpad-frontend RUNTIME DESTINATION ${CLPAD_PRIVATE_DIR})
endif()
