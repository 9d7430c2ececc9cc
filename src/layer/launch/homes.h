/* The variables of a program that outlast a launch. They lie either in the application's program, or in a *home*, which
 * only twins use. So the kernels that use them are checked all, or none. */
#ifndef CLPAD_LAYER_LAUNCH_HOMES_H
#define CLPAD_LAYER_LAUNCH_HOMES_H

#include "layer/launch/launch.h"

/* The home for a launch whose plan has `home_bytes`, which its twin fills if it is new. It lasts as long as the
 * application's program. NULL if there can be none, and then `reason` says why. */
cl_mem clpad_home_for(const clpad_launch *launch, const clpad_twin *twin, clpad_text *reason);

/* Such a launch is about to run unchecked. True if twins already have the variables, so that it will not see their
 * values; otherwise no twin will get them. */
bool clpad_home_forgo(const clpad_launch *launch);

#endif
