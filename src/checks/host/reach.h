/* The bytes of its arguments that a launch can touch at most, from the memory check's claims. */
#ifndef CLPAD_CHECKS_HOST_REACH_H
#define CLPAD_CHECKS_HOST_REACH_H

#include "checks/binding.h"
#include "checks/host/part.h"

/* `count` runs of `width` bytes, `step` apart, inside the argument's memory. `count` is 0 if nothing is touched. */
typedef struct {
    uint64_t start, width, step, count;
} clpad_reach;

/* Fills in a pair for each argument, for reading and for writing. Only those for ways that are not unbounded mean
 * anything. False if memory runs out. */
bool clpad_find_reaches(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_reach (*reaches)[2]);

#endif
