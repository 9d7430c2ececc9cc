#ifndef CLPAD_LAYER_STATE_QUEUE_H
#define CLPAD_LAYER_STATE_QUEUE_H

#include "layer/state/tracked.h"

#include <stdatomic.h>

typedef struct {
    clpad_tracked tracked;
    cl_context context;
    cl_device_id device;
    bool is_in_order;
    uint64_t serial;           /* from 1, and never used again, as a handle may be */
    _Atomic uint64_t commands; /* that it has taken */
} clpad_queue_record;

/* For one that the application has just made. */
void clpad_queue_track(cl_command_queue handle);

/* All but `commands`. False if it has no record. */
bool clpad_queue_copy(cl_command_queue handle, clpad_queue_record *copy);

/* From its record, or else from the driver. `order`, unless NULL, gets its serial if it is known to be in order. */
cl_int clpad_queue_locate(cl_command_queue handle, cl_context *context, cl_device_id *device, uint64_t *order);

#endif
