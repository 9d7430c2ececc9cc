/* Faults that show without running the kernel. */
#ifndef CLPAD_FRONTEND_LINT_WALK_H
#define CLPAD_FRONTEND_LINT_WALK_H

#include "frontend/ir/program.h"

/* Appends the current kernel's findings, as src/cli/check.c reads them. */
void lint_kernel(program *p, json_t *findings);

#endif
