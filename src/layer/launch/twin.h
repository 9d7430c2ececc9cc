/* A twin: the hidden, checked build of a kernel, in one variant. */
#ifndef CLPAD_LAYER_LAUNCH_TWIN_H
#define CLPAD_LAYER_LAUNCH_TWIN_H

#include "checks/twin.h"
#include "layer/launch/device_state.h"
#include "layer/state/source.h"

/* How its variant was bound. It serves any launch that gives the same variant when it is bound likewise. */
typedef struct {
    bool is_general, is_rehearsed;
    unsigned spares;
} clpad_twin_traits;

typedef struct clpad_twin {
    struct clpad_twin *next;
    char variant[CLPAD_VARIANT_SIZE];
    char room[CLPAD_VARIANT_SIZE]; /* the options that let it launch with a large group */
    clpad_twin_traits traits;
    struct {
        clpad_key key;
        uint64_t launch, next_look; /* the kernel's twin launches by then; in milliseconds */
    } order;                        /* of one that is not built yet, and which a builder has been asked for */
    bool is_built;
    cl_program program;
    cl_kernel kernel; /* NULL unless the build has succeeded */
    char *failure;    /* why not; NULL if memory ran out */
    uint64_t static_local;
    bool has_run;
} clpad_twin;

/* NULL if memory runs out. */
clpad_twin *clpad_twin_make(const char *variant, const char *room, clpad_twin_traits traits);
void clpad_twin_build(clpad_twin *twin, const clpad_device_state *state, const clpad_build_source *source,
                      const clpad_twin_plan *plan);
void clpad_twin_free(clpad_twin *twin);

#endif
