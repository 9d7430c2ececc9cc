/* A *bell* is a word in the host's memory that a twin sets when its log has something to say. So a clean launch costs
 * no read. Only a driver that `writes_to_host` has them, and only once a kernel has been seen to ring one. */
#ifndef CLPAD_LAYER_LAUNCH_BELLS_H
#define CLPAD_LAYER_LAUNCH_BELLS_H

#include "layer/launch/device_state.h"

/* All zeros is none. */
typedef struct {
    volatile uint32_t *word;
    uint64_t address; /* on the device */
} clpad_bell;

/* One that is 0, and lasts as long as the state's; or none. The first call may block, unless it is in a callback. */
clpad_bell clpad_bell_take(clpad_device_state *state);
void clpad_bells_free(clpad_device_state *state);

#endif
