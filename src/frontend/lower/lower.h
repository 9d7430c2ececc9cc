#ifndef CLPAD_FRONTEND_LOWER_LOWER_H
#define CLPAD_FRONTEND_LOWER_LOWER_H

#include "frontend/ir/program.h"

/* The action that rewrites run-time-sized arrays for libclpad. */
void lower(program *p);

/* For `clpad check`: parses the first unit as lowering does. Gives the places of its run-time sizes, which clang takes
 * for small constants; or NULL if errors remain. */
typedef struct run_time_sizes run_time_sizes;
const run_time_sizes *parse_with_run_time_sizes(program *p);
size_t count_run_time_sizes(const run_time_sizes *sizes);

/* Clears the sizes of such arrays' objects, and makes what measures them no constant. It needs the sites. */
void forget_false_sizes(const run_time_sizes *sizes);

#endif
