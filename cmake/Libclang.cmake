# libclang, and the clang of the same version. CLPAD_LLVM_ROOT picks one; otherwise the oldest that is supported.

file(GLOB llvm_roots /usr/lib/llvm-1[6-9] /usr/lib/llvm-2[0-9])
find_path(CLPAD_LLVM_ROOT include/clang-c/Index.h PATHS ${llvm_roots} /usr /usr/local NO_DEFAULT_PATH REQUIRED
          DOC "The folder that has libclang's include/, lib/ and bin/")
find_library(libclang clang PATHS ${CLPAD_LLVM_ROOT}/lib ${CLPAD_LLVM_ROOT}/lib64 NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_program(CLPAD_CLANG clang PATHS ${CLPAD_LLVM_ROOT}/bin NO_DEFAULT_PATH NO_CACHE REQUIRED)

execute_process(COMMAND ${CLPAD_CLANG} -dumpversion OUTPUT_VARIABLE clang_version COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CLPAD_CLANG} -print-resource-dir OUTPUT_VARIABLE CLPAD_CLANG_RESOURCES
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" CLPAD_CLANG_MAJOR "${clang_version}")
if(CLPAD_CLANG_MAJOR LESS 16)
  message(FATAL_ERROR "clpad needs libclang 16 or later, and ${CLPAD_LLVM_ROOT} has ${CLPAD_CLANG_MAJOR}")
endif()

add_library(clpad_libclang INTERFACE)
target_include_directories(clpad_libclang SYSTEM INTERFACE ${CLPAD_LLVM_ROOT}/include)
target_link_libraries(clpad_libclang INTERFACE ${libclang})
target_compile_definitions(clpad_libclang INTERFACE CLPAD_CLANG="${CLPAD_CLANG}" CLPAD_CLANG_MAJOR=${CLPAD_CLANG_MAJOR}
                                                    CLPAD_CLANG_RESOURCES="${CLPAD_CLANG_RESOURCES}")

# For the Python package, which no package manager looks after: what the front end needs, by Debian package.
file(REAL_PATH ${libclang} libclang_file)
file(CONFIGURE OUTPUT ${CLPAD_BUILD_PRIVATE_DIR}/needs.txt
     CONTENT "clang-${CLPAD_CLANG_MAJOR} ${CLPAD_CLANG}\nlibclang1-${CLPAD_CLANG_MAJOR} ${libclang_file}\n")
if(SKBUILD)
  install(FILES ${CLPAD_BUILD_PRIVATE_DIR}/needs.txt DESTINATION ${CLPAD_PRIVATE_DIR})
endif()
