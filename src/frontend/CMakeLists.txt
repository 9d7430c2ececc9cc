include(${PROJECT_SOURCE_DIR}/cmake/Libclang.cmake)

# Apart, so that nothing else can include libclang's headers.
add_library(clpad_parser STATIC
  clang/constants.c clang/cursor.c clang/declarations.c clang/extensions.c clang/parse.c clang/statics.c
  clang/toolchain.c clang/tree.c clang/types.c)
clpad_embed(clpad_parser clpad_parser_prelude clang/prelude.cl)
clpad_embed(clpad_parser clpad_extension_macros clang/extensions.cl)
target_link_libraries(clpad_parser PRIVATE clpad_libclang clpad_json)

add_executable(clpad-frontend actions.c check.c describe.c instrument.c ../cli/frontend_main.c
  ir/builtins.c ir/memory.c ir/node.c ir/operator.c ir/places.c ir/program.c ir/set.c ir/tokens.c
  source/macros.c source/options.c source/origins.c source/preprocess.c source/units.c
  analysis/alignment.c analysis/assembly.c analysis/covered.c analysis/events.c analysis/forms.c
  analysis/hazards.c analysis/images.c
  analysis/intervals.c analysis/lockstep.c analysis/lookup.c analysis/moves.c analysis/objects.c analysis/pointers.c
  analysis/ranges.c analysis/runs.c analysis/seeds.c analysis/sites.c analysis/uniformity.c analysis/workarounds.c
  emit/access.c emit/barrier.c emit/block.c emit/builtin.c emit/entry.c emit/expression.c emit/hoist.c
  emit/home.c emit/hooks.c emit/pointer.c emit/predicated.c emit/prelude.c emit/reference.c emit/step.c emit/template.c emit/unit.c
  lint/rules.c lint/values.c lint/walk.c
  lower/arrays.c lower/brackets.c lower/flow.c lower/lower.c lower/output.c lower/rewrite.c
  lower/rewrite_declarations.c lower/shapes.c lower/sizes.c lower/source.c lower/spell.c lower/survey.c lower/terms.c)
target_link_libraries(clpad-frontend PRIVATE clpad_check_hooks clpad_parser clpad_facts_objects clpad_plan_objects
                                             Threads::Threads m)
set_target_properties(clpad-frontend PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLPAD_BUILD_PRIVATE_DIR}
                                                INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
