find_path(LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
find_library(LIBDW_LIBRARY dw REQUIRED)
add_executable(clpad-symbols main.c)
target_include_directories(clpad-symbols SYSTEM PRIVATE ${LIBDW_INCLUDE_DIR})
# libstdc++ is for its demangler. libclang brings it, but not its development files.
target_link_libraries(clpad-symbols PRIVATE clpad_report ${LIBDW_LIBRARY} -l:libstdc++.so.6)
set_target_properties(clpad-symbols PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLPAD_BUILD_PRIVATE_DIR})
install(TARGETS clpad-symbols RUNTIME DESTINATION ${CLPAD_PRIVATE_DIR})
