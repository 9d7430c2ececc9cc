/* Finds uses of objects that the application has released. None of this may have the lock. */
#ifndef CLPAD_LAYER_HOST_LIFETIMES_H
#define CLPAD_LAYER_HOST_LIFETIMES_H

#include "layer/state/call.h"
#include "layer/state/tracked.h"

void clpad_lifetimes_made(const clpad_tracked *record);
void clpad_lifetimes_released(const clpad_tracked *record);
void clpad_lifetimes_bypassed(const char *function);

/* Reports each released object that the call is given, and returns whether there is one. */
bool clpad_lifetimes_calling(const clpad_call *call);
void clpad_lifetimes_called(const clpad_call *call);

#endif
