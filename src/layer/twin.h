/* A twin: the hidden, checked build of a kernel, in one variant. */
#ifndef CLPAD_LAYER_TWIN_H
#define CLPAD_LAYER_TWIN_H

#include "layer/station.h"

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
clpad_twin *clpad_twin_build(const clpad_station *station, const clpad_build_source *source,
                             const clpad_twin_plan *plan, const char *variant, const char *room);
void clpad_twin_free(clpad_twin *twin);

#endif
