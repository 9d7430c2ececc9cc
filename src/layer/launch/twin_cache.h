/* The layer's side of cl/binaries.h. */
#ifndef CLPAD_LAYER_LAUNCH_TWIN_CACHE_H
#define CLPAD_LAYER_LAUNCH_TWIN_CACHE_H

#include "layer/launch/device_state.h"

/* A built program, or NULL. */
cl_program clpad_twin_cache_load(const clpad_device_state *state, const char *source, const char *options);

/* Call after each build from source. */
void clpad_twin_cache_note(const clpad_device_state *state, const char *source, const char *options,
                           cl_program program);

#endif
