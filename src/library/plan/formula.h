/* Evaluates the size formulas of a compiled file: integer expressions of OpenCL C, with its types and conversions. */
#ifndef CLPAD_LIBRARY_PLAN_FORMULA_H
#define CLPAD_LIBRARY_PLAN_FORMULA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t size;
    bool is_signed;
} clpad_integer;

typedef struct {
    clpad_integer type;
    uint64_t bits;     /* extended to 64 as the type says */
    const char *fault; /* why there is no value, as in "divides by zero"; it counts only where the value is used */
} clpad_value;

typedef struct {
    unsigned dimensions;
    uint64_t offset[3], global[3], local[3]; /* 0, 1 and 1 in the dimensions that are not used */
} clpad_ndrange;

typedef struct {
    const char *const *names;
    const clpad_value *values;
    size_t count;
    const clpad_ndrange *range;
    bool used_local_size; /* set by an evaluation */
} clpad_scope;

/* Evaluates the formula at *text, and moves past it. False if it is malformed, whatever the values are.
 * Unsigned arithmetic wraps as in C; what C leaves undefined gives a fault. */
bool clpad_formula_evaluate(const char **text, clpad_scope *scope, clpad_value *value);

/* The number of arguments of a function that formulas may call, or -1. */
int clpad_formula_arity(const char *name);

clpad_value clpad_value_of(clpad_integer type, uint64_t bits);

/* "uint" and so on. The size is 1, 2, 4 or 8. */
const char *clpad_integer_name(clpad_integer type);
bool clpad_integer_named(const char *name, size_t length, clpad_integer *type);

/* The length of the ASCII identifier that the text starts with, or 0. */
size_t clpad_name_length(const char *text);

#endif
