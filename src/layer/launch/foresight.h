#ifndef CLPAD_LAYER_LAUNCH_FORESIGHT_H
#define CLPAD_LAYER_LAUNCH_FORESIGHT_H

#include "layer/launch/device_state.h"

/* For when a build takes the application's time: orders stand-ins for the kernels that it has made and not launched
 * yet, unless an earlier run has seen to them. */
void clpad_foresee_launches(clpad_device_state *state);

#endif
