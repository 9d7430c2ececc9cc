/* Which of a launch's memory needs a shadow. */
#ifndef CLPAD_CHECKS_GLOBAL_NEEDS_H
#define CLPAD_CHECKS_GLOBAL_NEEDS_H

#include "checks/binding.h"
#include "checks/global/part.h"

/* Arguments whose memory overlaps are a *family*, and share a shadow. */
typedef struct {
    size_t family;  /* its first member */
    uint64_t start; /* of this argument's memory, in the family's */

    /* These only for the first member. Work-items may meet, and none writes outside `low` to `high`. */
    bool is_shared;
    uint64_t low, high;
    unsigned granule;
    size_t last_site;
} clpad_need;

/* One for each argument, and a last for the SVM that is reached through memory. They stay until the next call.
 * NULL if memory runs out. */
const clpad_need *clpad_find_needs(const clpad_twin_plan *plan, const clpad_launch_facts *facts);

#endif
