/* Most variables that are declared without a value get one on every way to their reads, and need no watching. */
#ifndef CLPAD_CHECKS_FLOW_UNSET_H
#define CLPAD_CHECKS_FLOW_UNSET_H

#include "frontend/ir/program.h"

/* Adds the id of each variable that may be used, in any way, before it has been assigned: as a whole, or
 * for a vector in the lanes that are used. */
void find_early_uses(program *p, const function *f, set *found);

#endif
