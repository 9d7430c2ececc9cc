/* The order's part of a twin's plan. */
#ifndef CLPAD_CHECKS_ORDER_PART_H
#define CLPAD_CHECKS_ORDER_PART_H

#include "protocol/twin_plan.h"

typedef struct {
    bool orders_local, orders_global; /* the kernel has releases and acquires that may order this memory */
    bool has_barriers;
    bool has_sub_groups; /* it has their barriers, and races are looked for: see lanes.cl */
} clpad_order_part;

extern const clpad_schema clpad_order_schema;

#endif
