/* What one launch was, for the findings that it gives: in its call, or later. */
#ifndef CLPAD_LAYER_LAUNCH_SCENE_H
#define CLPAD_LAYER_LAUNCH_SCENE_H

#include "layer/launch/launch.h"
#include "layer/tell.h"

/* For free(). It needs its checked kernel to live, and that one's plan to stay. NULL if memory runs out. */
clpad_witness *clpad_scene_take(const clpad_launch *launch);

/* A witness for the time of the call, which costs nothing until there is a finding. */
typedef struct {
    clpad_witness witness;
    const clpad_launch *launch;
} clpad_live_scene;

clpad_live_scene clpad_scene_live(const clpad_launch *launch);

#endif
