/* A twin: the hidden, checked build of a kernel, in one variant. */
#ifndef CLPAD_LAYER_LAUNCH_TWIN_H
#define CLPAD_LAYER_LAUNCH_TWIN_H

#include "checks/twin.h"
#include "layer/launch/device_state.h"
#include "layer/state/source.h"

typedef struct clpad_twin {
    struct clpad_twin *next;
    char variant[CLPAD_VARIANT_SIZE];
    char room[CLPAD_VARIANT_SIZE]; /* the options that let it launch with a large group */
    cl_program program;
    cl_kernel kernel; /* NULL if the build failed */
    char *failure;    /* why; NULL if memory ran out */
    size_t largest_group;
    uint64_t static_local;
    bool has_run;
} clpad_twin;

/* NULL if memory runs out. */
clpad_twin *clpad_twin_build(const clpad_device_state *state, const clpad_build_source *source,
                             const clpad_twin_plan *plan, const char *variant, const char *room);
void clpad_twin_free(clpad_twin *twin);

#endif
