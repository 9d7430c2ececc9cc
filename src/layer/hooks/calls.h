/* A guard stands before a hook, or before the driver, and tells the observers of the call as a whole. */
#ifndef CLPAD_LAYER_HOOKS_CALLS_H
#define CLPAD_LAYER_HOOKS_CALLS_H

#include "layer/next.h"

/* clpad_hooks, which must be complete, with the guards in front. */
const cl_icd_dispatch *clpad_guard_calls(void);

#endif
