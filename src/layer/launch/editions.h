/* A buffer's *edition* changes whenever what it holds may. So a launch whose accesses are steered by buffers that it
 * only reads repeats an earlier one, for as long as their editions stay. */
#ifndef CLPAD_LAYER_LAUNCH_EDITIONS_H
#define CLPAD_LAYER_LAUNCH_EDITIONS_H

#include "layer/launch/launch.h"

/* Each change is marked before the driver has it and after. Between the two, the buffer has no edition. */
typedef enum { CLPAD_CHANGE_BEGINS = 1, CLPAD_CHANGE_ENDS = -1 } clpad_change;

/* For what is no launch; and for a launch that is not checked, which may write anywhere. */
void clpad_editions_mark_command(const clpad_command *command, clpad_change change);
void clpad_editions_mark_all(clpad_change change);

/* For a checked launch. The first gives what the second needs of the plan, which may be revised between the marks. */
uint64_t clpad_editions_written(const clpad_launch *launch);
void clpad_editions_mark_launch(const clpad_launch *launch, uint64_t written, clpad_change change);

/* The application has got an extension function. */
void clpad_editions_bypass(const char *function);

/* Stands for what the buffers that steer a launch will hold when it runs. 0 if that is not known. */
uint64_t clpad_editions_digest(const clpad_launch *launch);

#endif
