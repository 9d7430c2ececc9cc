/* The actions that make no twin. */
#ifndef CLPAD_FRONTEND_CHECK_H
#define CLPAD_FRONTEND_CHECK_H

#include "frontend/ir/program.h"

/* Compile errors, and each kernel's arguments and variables. */
void describe(program *p);

/* The same with the faults that show without running a kernel, for `clpad check`. */
void check(program *p);

#endif
