#ifndef CLPAD_CHECKS_HOST_USES_H
#define CLPAD_CHECKS_HOST_USES_H

#include "checks/host/part.h"
#include "frontend/ir/program.h"

/* One for each of the kernel's parameters. */
const clpad_argument_use *find_uses(program *p);

#endif
