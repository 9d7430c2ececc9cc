/* Words that the findings about the host's calls share. */
#ifndef CLPAD_LAYER_HOST_WORDS_H
#define CLPAD_LAYER_HOST_WORDS_H

#include "base/text.h"
#include "layer/state/tracked.h"

/* Such as "clEnqueueReadBuffer". */
const char *clpad_command_name(cl_command_type type);

/* Such as "kernel". */
const char *clpad_object_noun(clpad_object_kind kind);

/* A note that faults of this kind may have been missed, and why. */
void clpad_tell_gap(const char *kind, const char *reason);

#endif
