/* The bytes of its arguments that a launch can touch at most, from the memory check's claims. */
#ifndef CLPAD_CHECKS_HOST_REACH_H
#define CLPAD_CHECKS_HOST_REACH_H

#include "checks/binding.h"
#include "checks/host/part.h"

/* `count` runs of `width` bytes, `step` apart, inside the argument's memory. `count` is 0 if nothing is touched. */
typedef struct {
    uint64_t start, width, step, count;
} clpad_reach;

/* For reading and for writing. Only those for ways that are not unbounded mean anything. */
typedef struct {
    clpad_reach ways[2];
} clpad_reaches;

/* One for each argument, which last until the kernel's next launch. NULL if memory runs out. */
const clpad_reaches *clpad_find_reaches(const clpad_twin_plan *plan, const clpad_launch_facts *facts);

#endif
