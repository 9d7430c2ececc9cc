/* What the driver would do with a launch's groups. */
#ifndef CLPAD_LAYER_LAUNCH_GROUP_H
#define CLPAD_LAYER_LAUNCH_GROUP_H

#include "layer/launch/launch.h"

/* For a launch with no local size, the one that the application's own kernel would get. False if the driver does not
 * say, or is known to choose without regard to the kernel. */
bool clpad_original_local_size(const clpad_launch *launch, size_t local[3]);

/* The launch's own group size. Without one, the most that the driver may choose if its choice turns on the kernel's
 * registers, and else 0. */
size_t clpad_group_to_allow(const clpad_launch *launch);

/* Whether a group of the twin is sure to fit the stack of a CPU's thread. */
bool clpad_twin_fits_stack(const clpad_launch *launch);

/* That of the original or a twin in this launch; 0 if the kernel does not mind it, or the driver does not tell. */
size_t clpad_sub_group_size(const clpad_launch *launch, cl_kernel kernel);

/* Appends the build options that limit a twin's registers, if any. Returns whether it needs them to launch with any
 * group that its original would. Else they are for one with a shadow that `is_tuned`, and make it faster. */
bool clpad_make_room(const clpad_launch *launch, bool is_tuned, clpad_text *options);

#endif
