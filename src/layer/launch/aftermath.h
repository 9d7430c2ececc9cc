/* What a call does about its own launch under --stop-on-error and --capture. */
#ifndef CLPAD_LAYER_LAUNCH_AFTERMATH_H
#define CLPAD_LAYER_LAUNCH_AFTERMATH_H

#include "layer/capture/snapshot.h"
#include "layer/launch/launch.h"
#include "layer/launch/pending.h"

/* It starts as zeros. */
typedef struct clpad_aftermath {
    cl_event event; /* of the twin, retained; NULL if there was none */
    clpad_faults *faults;
    bool was_tried;
    const char *trouble; /* why there is no snapshot */
    clpad_snapshot snapshot;
    clpad_captured_axis range[3];
} clpad_aftermath;

/* Just before a twin is enqueued, and just after. Both do nothing unless the launch has an `aftermath`. */
void clpad_aftermath_prepare(const clpad_launch *launch);
void clpad_aftermath_follow(const clpad_launch *launch, clpad_pending *pending, cl_event event);

/* With the kernel unlocked, but not yet released: waits for the twin, and saves its launch if that is faulty. */
void clpad_aftermath_conclude(const clpad_launch *launch);

#endif
