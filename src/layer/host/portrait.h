/* What a finding needs to name a kernel, for as long as one of its launches is remembered. */
#ifndef CLPAD_LAYER_HOST_PORTRAIT_H
#define CLPAD_LAYER_HOST_PORTRAIT_H

#include "checks/host/part.h"
#include "layer/state/source.h"
#include "report/finding.h"

typedef struct clpad_portrait {
    atomic_uint references;
    atomic_bool is_suspect; /* a launch of it has been unordered with a command that it might conflict with */
    char *name;
    clpad_build_source *source; /* NULL if only the name is known */
    clpad_origin origin;
    char *file; /* found on demand, under the lock */
    unsigned line;
    size_t argument_count;
    struct {
        char *name;
        unsigned lines[2]; /* where it is read and written; the kernel's own if there are several */
    } arguments[];
} clpad_portrait;

/* `source` and `plan` may be NULL. NULL if memory runs out. */
clpad_portrait *clpad_portrait_make(const char *name, clpad_build_source *source, const clpad_twin_plan *plan);

/* Both take NULL. */
clpad_portrait *clpad_portrait_retain(clpad_portrait *portrait);
void clpad_portrait_release(clpad_portrait *portrait);

/* Needs the lock. Takes NULL. */
clpad_location clpad_portrait_place(clpad_portrait *portrait, size_t argument, bool writes);

#endif
