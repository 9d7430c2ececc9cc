/* What the compiler can work out. */
#ifndef CLPAD_FRONTEND_CLANG_CONSTANTS_H
#define CLPAD_FRONTEND_CLANG_CONSTANTS_H

#include "frontend/ir/program.h"

/* False unless it is an integer, and a constant. */
bool constant_value(const node *n, int64_t *value);
bool initial_value(const variable *v, int64_t *value);

/* False unless it is a floating-point number that the compiler can work out, as it can INFINITY. */
bool real_value(const node *n, double *value);

/* False unless it is a sampler that is made of an integer there, or is a name at program scope for one. */
bool sampler_value(program *p, const node *n, int64_t *value);

/* Also true of an integer that is always 0. */
bool is_null_pointer(const node *n);

#endif
