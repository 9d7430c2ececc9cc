/* Numbers the places that records can name, as the twin is written. */
#ifndef CLPAD_CHECKS_FLOW_PLACES_H
#define CLPAD_CHECKS_FLOW_PLACES_H

#include "checks/flow/plan.h"

unsigned place_of_use(program *p, const node *n, clpad_role role);

/* `n` is an lvalue, or has a site. */
unsigned place_of_read(program *p, const node *n);

#endif
