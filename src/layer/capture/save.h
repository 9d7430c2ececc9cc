/* Writes a capture's folder. */
#ifndef CLPAD_LAYER_CAPTURE_SAVE_H
#define CLPAD_LAYER_CAPTURE_SAVE_H

#include "layer/capture/snapshot.h"

/* The launch is over, and the rest of the snapshot's `capture` is filled in. `sources` has a text for each unit.
 * Returns the path of a new folder under `parent`, for the caller to free; or NULL with errno set, and leaves nothing.
 */
char *clpad_capture_save(clpad_snapshot *snapshot, const json_t *sources, const char *parent);

#endif
