#ifndef CLPAD_CHECKS_HOST_USES_H
#define CLPAD_CHECKS_HOST_USES_H

#include "checks/host/part.h"
#include "frontend/ir/program.h"

/* Whether a site may touch a buffer or an SVM allocation that the kernel is given. */
bool may_touch_argument(const program *p, const site *s);

/* One for each of the kernel's parameters. */
const clpad_argument_use *find_uses(program *p);

#endif
