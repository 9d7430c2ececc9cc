# The hooks and the records, which know no particular observer.
add_library(clpad_hooks STATIC settings.c tell.c stack/python.c stack/stack.c stack/ways.c
  hooks/calls.c hooks/commands.c hooks/contexts.c hooks/events.c hooks/extensions.c hooks/hooks.c hooks/kernels.c hooks/launches.c
  hooks/lookup.c hooks/memory.c hooks/programs.c hooks/queues.c hooks/samplers.c hooks/svm.c hooks/transfers.c hooks/usm.c
  state/call.c state/context.c state/event.c state/kernel.c state/memory.c state/observer.c state/program.c state/queue.c
  state/source.c state/svm.c state/tracked.c)
target_include_directories(clpad_hooks SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_link_libraries(clpad_hooks PUBLIC clpad_report Threads::Threads ${CMAKE_DL_LIBS})

# Links no OpenCL loader: its way to the driver is the dispatch table that the loader hands it.
add_library(clpad_layer MODULE hooks/entry.c next.c stdin.c state/names.c
  host/bytes.c host/clock.c host/deed.c host/failed_commands.c host/failed_makers.c host/failures.c host/history.c
  host/leaks.c host/lifetimes.c host/lock.c host/maps.c host/observer.c host/order.c host/portrait.c host/touch.c
  host/transfers.c host/tripwire.c host/verdict.c host/watch.c host/words.c
  launch/arguments.c launch/boxes.c launch/build_errors.c launch/checked_kernel.c launch/checker.c launch/device_state.c launch/group.c
  launch/extras.c launch/hidden.c launch/homes.c launch/inquiry.c launch/launch.c launch/local_memory.c launch/logs.c
  launch/orders.c launch/pending.c launch/refusals.c launch/rehearsals.c launch/scene.c launch/values.c launch/waiting.c
  launch/aftermath.c launch/bells.c launch/catalog.c launch/choice.c launch/editions.c launch/foresight.c launch/swap.c launch/twin.c launch/twin_cache.c launch/verdicts.c
  capture/save.c capture/snapshot.c
  written/buffers.c written/carrier.c written/inspections.c written/loans.c written/observer.c
  dynamic/lowered.c dynamic/observer.c dynamic/runner.c)
clpad_embed(clpad_layer clpad_carrier_source written/carry.cl)
target_link_libraries(clpad_layer PRIVATE clpad_library_objects clpad_cl_objects clpad_facts_objects clpad_plan_objects
                                          clpad_hooks clpad_compiler clpad_checks)
# Its copy of the library must not take the place of one that the application has.
target_link_options(clpad_layer PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# nodelete: its exit handler and its callbacks can outlast the loader.
target_link_options(clpad_layer PRIVATE LINKER:-z,nodelete LINKER:--wrap=stdin)
if(NOT CLPAD_SANITIZE)
  target_link_options(clpad_layer PRIVATE LINKER:-z,defs)
endif()
set_target_properties(clpad_layer PROPERTIES OUTPUT_NAME clpad-layer LIBRARY_OUTPUT_DIRECTORY ${CLPAD_BUILD_PRIVATE_DIR})
install(TARGETS clpad_layer LIBRARY DESTINATION ${CLPAD_PRIVATE_DIR})
