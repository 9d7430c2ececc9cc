/* The clang that belongs to the libclang in use. libclang's C interface cannot write preprocessed text. */
#ifndef CLPAD_FRONTEND_CLANG_TOOLCHAIN_H
#define CLPAD_FRONTEND_CLANG_TOOLCHAIN_H

#include "frontend/ir/program.h"

/* Where clang's own OpenCL header is. */
const char *clang_header_folder(program *p);

/* Runs clang with these arguments and appends its standard output and error. False if it found errors. */
bool run_clang(program *p, const string_list *arguments, const char *input, clpad_text *output, clpad_text *errors);

#endif
