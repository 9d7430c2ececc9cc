#ifndef CLPAD_CHECKS_GLOBAL_PLAN_H
#define CLPAD_CHECKS_GLOBAL_PLAN_H

#include "checks/global/part.h"
#include "frontend/ir/program.h"

typedef struct {
    unsigned *numbers; /* by site: from 1, if it is in the part */
    clpad_global_part part;
} global_plan;

const global_plan *global_of(const program *p);
unsigned kind_of_site(const site *s); /* as layout.h has them */
void plan_global(program *p);

/* Whether an argument is global or constant memory of the application's own. */
bool is_shared_buffer(const object *o);

#endif
