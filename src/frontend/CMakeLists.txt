include(${PROJECT_SOURCE_DIR}/cmake/Libclang.cmake)

add_executable(clpad-frontend
  actions.c assembly.c builtins.c check.c covered.c emit_access.c emit_barrier.c emit_builtin.c emit_entry.c
  emit_expression.c emit_hoist.c emit_pointer.c emit_predicated.c emit_source.c emit_step.c emit_trace.c emit_unit.c
  events.c fold.c forms.c instrument.c job.c lint_rules.c lint_walk.c lockstep.c macros.c main.c nodes.c objects.c
  options.c parse.c phases.c pointers.c preprocess.c program.c proofs.c ranges.c reply.c serial.c shadow.c sites.c
  toolchain.c tree.c types.c uniformity.c values.c)
clpad_embed(clpad-frontend clpad_parser_prelude ../device/check_parser_prelude.cl)
clpad_embed(clpad-frontend clpad_device_checks ../protocol/log.h ../device/check_base.cl ../device/check_memory.cl
            ../device/check_lookup.cl ../device/check_step.cl ../device/check_shadow.cl ../device/check_group.cl
            ../device/check_trace.cl)
target_link_libraries(clpad-frontend PRIVATE clpad_facts_objects clpad_json clpad_libclang Threads::Threads)
set_target_properties(clpad-frontend PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLPAD_BUILD_PRIVATE_DIR}
                                                INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
add_subdirectory(lower)
