#ifndef CLPAD_LAYER_LAUNCH_SWAP_H
#define CLPAD_LAYER_LAUNCH_SWAP_H

#include "layer/launch/launch.h"

/* Launches a twin in place of the application's kernel. Returns false, with a reason, if nothing was enqueued. */
bool clpad_launch_checked(const clpad_launch *launch, clpad_text *reason);

#endif
