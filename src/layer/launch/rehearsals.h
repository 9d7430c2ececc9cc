/* The answers that the front end has given for groups of one kernel: checks/rehearsal/. */
#ifndef CLPAD_LAYER_LAUNCH_REHEARSALS_H
#define CLPAD_LAYER_LAUNCH_REHEARSALS_H

#include "checks/binding.h"
#include "checks/rehearsal/part.h"
#include "layer/launch/checked_kernel.h"

/* The rehearsal that clears this launch's groups, or NULL. It asks for one where that is likely to repay its time.
 * The kernel is locked, and has a plan. */
const clpad_rehearsal *clpad_rehearsal_for(clpad_checked_kernel *checked, const clpad_launch_facts *facts);

#endif
