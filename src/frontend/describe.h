/* The current kernel as the plan of protocol/twin_plan.h. Each function returns a new reference. */
#ifndef CLPAD_FRONTEND_DESCRIBE_H
#define CLPAD_FRONTEND_DESCRIBE_H

#include "frontend/ir/program.h"

/* With its arguments and variables, and no twin. */
json_t *describe_kernel(program *p);
json_t *describe_twin(program *p, const clpad_twin_unit *units);

#endif
