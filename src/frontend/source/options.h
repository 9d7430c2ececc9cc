/* A unit's build options, sorted by who needs them. */
#ifndef CLPAD_FRONTEND_SOURCE_OPTIONS_H
#define CLPAD_FRONTEND_SOURCE_OPTIONS_H

#include "frontend/ir/program.h"

typedef struct {
    string_list directives;      /* -D and -U, as lines for the preprocessor */
    string_list include_folders; /* -I */
    string_list forced_includes; /* -include */
    const char *own_folder;      /* -iquote: where the source is, if it is a file */
    const char *standard;        /* the value of -cl-std=, or NULL */
    const char *rest;            /* what the driver needs to build the preprocessed source */
} build_options;

build_options read_options(program *p, const char *text);

#endif
