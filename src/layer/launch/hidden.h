/* The objects that the layer keeps in one of the application's contexts. They go as soon as it can launch no more: only
 * then does the driver destroy the context, and call its destructors, when it would have without clpad. */
#ifndef CLPAD_LAYER_LAUNCH_HIDDEN_H
#define CLPAD_LAYER_LAUNCH_HIDDEN_H

#include "layer/launch/device_state.h"
#include "layer/state/context.h"

/* Those for one device, which stay until they are left. NULL if they cannot be made. */
clpad_device_state *clpad_hidden_enter(clpad_context_record *context, cl_device_id device);
void clpad_hidden_enter_again(clpad_device_state *state);
void clpad_hidden_leave(clpad_device_state *state);

/* The context's record is going. */
void clpad_hidden_abandon(clpad_context_record *context);

/* Releases those that would show in a reference count, if no launch needs them: those that hold the application's
 * events and queues, or `everything`. They are made again on demand. */
void clpad_hidden_shed(cl_context handle, bool everything);

#endif
