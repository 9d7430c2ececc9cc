#ifndef CLPAD_LAYER_STATE_EVENT_H
#define CLPAD_LAYER_STATE_EVENT_H

#include "layer/state/command.h"
#include "layer/state/tracked.h"

#include <stdatomic.h>

/* It never changes. */
typedef struct {
    clpad_tracked tracked;
    cl_command_type type;
    uint64_t queue_serial, number; /* of its command; zeros for a user event and its kin */
} clpad_event_record;

/* The user events that the application has made and not yet set. Whatever waits for one may wait for its thread. */
extern atomic_int clpad_open_gates;

/* For one that the application has just been given. */
void clpad_event_track(cl_event handle, cl_command_type type, uint64_t queue_serial, uint64_t number);

/* What is over once an event is complete. False if that is no command which the layer knows. */
bool clpad_event_completion(cl_event handle, clpad_completion *completion);

#endif
