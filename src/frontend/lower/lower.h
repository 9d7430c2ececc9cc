#ifndef CLPAD_FRONTEND_LOWER_LOWER_H
#define CLPAD_FRONTEND_LOWER_LOWER_H

#include "frontend/ir/program.h"

/* The action that rewrites run-time-sized arrays for libclpad. */
void lower(program *p);

#endif
