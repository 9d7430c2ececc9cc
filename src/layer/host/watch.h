/* What a checked launch does to its arguments: as far as its plan tells, or exactly if it is watched. A watched launch
 * also reports what flags and maps forbid. None of this may have the lock. */
#ifndef CLPAD_LAYER_HOST_WATCH_H
#define CLPAD_LAYER_HOST_WATCH_H

#include "checks/binding.h"
#include "layer/host/deed.h"
#include "layer/state/kernel.h"

typedef struct clpad_watch clpad_watch;

/* Sets the facts' `watch_bytes`. NULL if memory runs out. The kernel must be locked. */
clpad_watch *clpad_watch_prepare(const clpad_deed *deed, const clpad_kernel_record *kernel, clpad_portrait *portrait,
                                 const clpad_twin_plan *plan, clpad_launch_facts *facts);

/* Writes the watch at the end of a log of zeros, and marks the log as one that must be read. */
void clpad_watch_seed(const clpad_watch *watch, void *log, size_t log_bytes);

/* The twin has been enqueued. Returns the watch if it `is_watched`, and else frees it. */
clpad_watch *clpad_watch_commit(clpad_watch *watch, clpad_deed *deed, bool is_watched);

/* Frees it. `log` is what the launch has left, or NULL. Takes a NULL watch. */
void clpad_watch_conclude(clpad_watch *watch, const void *log, size_t log_bytes);

#endif
