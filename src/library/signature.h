/* The parameters and arrays of a source's kernels, as the driver's own compiler understood them. */
#ifndef CLPAD_LIBRARY_SIGNATURE_H
#define CLPAD_LIBRARY_SIGNATURE_H

#include "base/arena.h"
#include "cl/opencl.h"
#include "library/plan/manifest.h"

#include <stdint.h>

/* Name and type hold only identifiers and spaces, so they are safe to write into source. A compiled file's types
 * are only ever shown. */
typedef struct {
    const char *name, *type;
    uint64_t element_size, alignment;
    bool per_item, is_volatile;
} clpad_declaration;

typedef struct {
    const char *name;
    clpad_parameter *parameters; /* the ordinary ones, which come first */
    clpad_declaration *arrays;
    size_t parameter_count, array_count;
} clpad_signature;

/* Reads every kernel of a program that was built from clpad_describing_source. All memory is the arena's. */
cl_int clpad_read_signatures(cl_program program, clpad_arena *arena, clpad_signature **signatures, size_t *count);

#endif
