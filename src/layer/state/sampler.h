#ifndef CLPAD_LAYER_STATE_SAMPLER_H
#define CLPAD_LAYER_STATE_SAMPLER_H

#include "layer/state/tracked.h"

/* It never changes. */
typedef struct {
    clpad_tracked tracked;
    cl_context context;
    cl_bool normalizes;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
} clpad_sampler_record;

#endif
