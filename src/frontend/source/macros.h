/* The device's macros: which ones the preprocessor is told of, and which ones the source asks about. */
#ifndef CLPAD_FRONTEND_SOURCE_MACROS_H
#define CLPAD_FRONTEND_SOURCE_MACROS_H

#include "frontend/ir/program.h"

/* Appends the directives that make clang's preprocessor decide as the device's would. */
void write_device_macros(program *p, const unit *u, clpad_text *out);

/* Where a file's #line directives stand, which reports see through. */
typedef LIST(token) line_directives;

typedef struct {
    string_list tested; /* names in conditions */
    map bodies;         /* from a macro's name to the string_list of names in its definitions */
} macro_uses;

/* Reads the directives of one file, whether or not their conditions hold. */
line_directives scan_directives(program *p, const char *text, size_t length, macro_uses *uses);

/* Adds to program.assumed the names that conditions depend on and that the device was not asked about. */
void assume_undefined(program *p, const unit *u, macro_uses *uses);

/* Likewise for the questions to the compiler, such as __has_builtin, that clang's warnings show to be open. */
void assume_answers(program *p, const unit *u, const char *warnings);
void assume_name_undefined(program *p, const unit *u, const char *name);

#endif
