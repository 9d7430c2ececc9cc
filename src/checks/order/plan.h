/* What a kernel's fences and atomics do to the order of its accesses. order.cl says how that is followed. */
#ifndef CLPAD_CHECKS_ORDER_PLAN_H
#define CLPAD_CHECKS_ORDER_PLAN_H

#include "checks/order/part.h"
#include "frontend/ir/program.h"

#include "checks/order/layout.h"

/* Of a fence or an atomic. What is no constant counts as the strongest that it could be. */
typedef struct {
    bool releases, acquires;
    unsigned covers, reach;
} ordering;

/* False if the node is no fence. */
bool describe_fence(program *p, const node *n, ordering *fence);
ordering describe_atomic(const site *s);

/* Whether an atomic's result can tell its work-item of a release. */
bool sees_releases(const site *s);

const clpad_order_part *order_of(const program *p);
void plan_order(program *p);

/* How many neighbouring work-items the user vouches to be in lockstep; else 1. */
uint64_t party_size(const program *p);

#endif
