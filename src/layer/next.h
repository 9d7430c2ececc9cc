/* The way down to the driver, and the hooks on the way. Include this before any other OpenCL header. */
#ifndef CLPAD_LAYER_NEXT_H
#define CLPAD_LAYER_NEXT_H

#define CL_TARGET_OPENCL_VERSION 300
#include "cl/opencl.h"
#include <CL/cl_layer.h>

/* The next layer, or the loader's own dispatch. Calls through it are not seen by the hooks. */
extern cl_icd_dispatch clpad_next;

/* The layer's own hooks, as the loader gets them. NULL where there is none. */
extern cl_icd_dispatch clpad_hooks;

/* The layer links no loader. The plain OpenCL names that src/cl/ and libclpad call go straight down, unless the thread
 * is a guest: then they go through the hooks, as an application's calls do. Inside a hook it is no guest. */
typedef struct {
    bool is_guest;
    bool is_making_program; /* a guest's clCreateProgramWithSource is going on */
    bool has_launched;      /* a guest's launch has come to the hooks */
} clpad_caller_state;

extern _Thread_local clpad_caller_state clpad_caller;

#endif
