/* Evaluates the size formulas of a compiled file: expressions of OpenCL C, with its types and conversions. */
#ifndef CLPAD_LIBRARY_PLAN_FORMULA_H
#define CLPAD_LIBRARY_PLAN_FORMULA_H

#include "library/plan/reals.h"

#include <stdint.h>

typedef struct {
    uint8_t size;
    bool is_signed, is_real;
} clpad_scalar;

typedef struct {
    clpad_scalar type;
    uint64_t bits;       /* extended to 64 as the type says */
    const char *fault;   /* why there is no value, as in "divides by zero"; it counts only where the value is used */
    clpad_interval span; /* of a real, whose bits only tell one input from another */
} clpad_value;

typedef struct {
    unsigned dimensions;
    uint64_t offset[3], global[3], local[3]; /* 0, 1 and 1 in the dimensions that are not used */
} clpad_ndrange;

/* What lies beyond the names. The two functions return NULL, or a fault. */
typedef struct clpad_outside {
    const char *(*read)(struct clpad_outside *outside, size_t parameter, uint64_t offset, void *bytes, size_t size);
    /* `which` counts an image's width, height, depth and layers. */
    const char *(*measure)(struct clpad_outside *outside, size_t parameter, unsigned which, uint64_t *size);
    unsigned doubts;  /* how often devices might have decided differently */
    uint64_t choices; /* a bit for each of those times */
} clpad_outside;

typedef struct {
    const char *const *names;
    const clpad_value *values;
    size_t count;
    const clpad_ndrange *range;
    clpad_outside *outside;             /* may be NULL, as may its functions */
    bool used_local_size, used_outside; /* set by an evaluation */
} clpad_scope;

/* Evaluates the formula at *text, and moves past it. False if it is malformed, whatever the values are.
 * Unsigned arithmetic wraps as in C; what C leaves undefined gives a fault. */
bool clpad_formula_evaluate(const char **text, clpad_scope *scope, clpad_value *value);

/* The number of arguments of a function that formulas may call, or -1. */
int clpad_formula_arity(const char *name);

clpad_value clpad_value_of(clpad_scalar type, uint64_t bits);

/* "uint", "float" and so on. The size is 1, 2, 4 or 8. */
const char *clpad_scalar_name(clpad_scalar type);
bool clpad_scalar_named(const char *name, size_t length, clpad_scalar *type);

/* The length of the ASCII identifier that the text starts with, or 0. */
size_t clpad_name_length(const char *text);

#endif
