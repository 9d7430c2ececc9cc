/* Faults in what a launch is given that a driver may let pass. They belong to the check of the host's calls. */
#ifndef CLPAD_LAYER_LAUNCH_ARGUMENTS_H
#define CLPAD_LAYER_LAUNCH_ARGUMENTS_H

#include "layer/launch/launch.h"

/* Reports them. True if an argument has been released, so that a twin must not be given it. */
bool clpad_judge_arguments(const clpad_launch *launch);

/* The `mode` of an image's or a sampler's extent. */
unsigned clpad_mode_of_argument(const clpad_object *object, const clpad_argument_record *argument);

/* Appends how the kernel lays a parameter out, if it is a struct, after a line break. */
void clpad_put_layout(clpad_text *detail, const clpad_object *parameter);

#endif
