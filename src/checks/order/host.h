#ifndef CLPAD_CHECKS_ORDER_HOST_H
#define CLPAD_CHECKS_ORDER_HOST_H

#include "checks/binding.h"

/* The bits that it takes to tell the work-items of a group apart, and the groups. */
unsigned clpad_item_bits(const clpad_launch_facts *facts);
unsigned clpad_group_bits(const clpad_launch_facts *facts);

/* Starts the stamps with the table of releases. */
void clpad_bind_releases(const clpad_launch_facts *facts, clpad_binding *binding);

#endif
