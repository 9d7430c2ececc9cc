add_library(clpad_relay MODULE exports.c find.c relay.c stack.c)
target_include_directories(clpad_relay SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(clpad_relay PRIVATE CLPAD_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
target_link_libraries(clpad_relay PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(clpad_relay PRIVATE LINKER:-soname,libOpenCL.so.1 LINKER:-z,nodelete LINKER:-z,defs
                                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/versions.map)
# It is preloaded into every process of a run, and a sanitized library loads only into a sanitized program.
target_compile_options(clpad_relay PRIVATE -fno-sanitize=all)
target_link_options(clpad_relay PRIVATE -fno-sanitize=all)
set_target_properties(clpad_relay PROPERTIES OUTPUT_NAME clpad-relay LIBRARY_OUTPUT_DIRECTORY ${CLPAD_BUILD_PRIVATE_DIR})
install(TARGETS clpad_relay LIBRARY DESTINATION ${CLPAD_PRIVATE_DIR})
