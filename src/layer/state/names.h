/* The names under which source appears in reports. Each is one that an editor can open. */
#ifndef CLPAD_LAYER_STATE_NAMES_H
#define CLPAD_LAYER_STATE_NAMES_H

#include "layer/state/source.h"

#include "protocol/twin_plan.h"

/* A name for the caller to free, relative to the folder of `clpad run` if it is under it. NULL if there is none.
 * May search the disk, so ask only when there is something to report. */
char *clpad_source_name(const clpad_build_source *source, clpad_origin origin);

#endif
