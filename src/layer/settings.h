/* This process's side of the session: the user's choices, and the ways to `clpad run`. */
#ifndef CLPAD_LAYER_SETTINGS_H
#define CLPAD_LAYER_SETTINGS_H

#include "report/journal.h"

#include <jansson.h>

typedef struct {
    char *folder, *directory, *sources; /* see protocol/session.h */
    json_t *checks, *profile;
    bool describes_kernels, dynamic_arrays, reuses_verdicts;
    bool checks_kernels;              /* there is a check or a profile at all */
    bool checks_launches;             /* "memory" is one of the checks */
    bool checks_host, checks_buffers; /* the latter is "global-uninit" */
    uint64_t local_mem_size, lockstep, warp;
    clpad_journal *journal;
} clpad_layer_settings;

/* Constant once loaded. */
extern clpad_layer_settings clpad_settings;

/* False if this process is in no session. */
bool clpad_settings_load(void);
bool clpad_kernel_is_wanted(const char *name);
bool clpad_kernel_drops_faults(const char *name);

/* Records a finding with its count; one without a message, for want of memory, fails the run. */
void clpad_tell(const clpad_finding *finding);

/* The same, for one that explains why the call in hand fails, so that nothing else need. */
void clpad_tell_failure(const clpad_finding *finding);
extern _Thread_local bool clpad_failure_is_told;

/* Counts a launch as one of the records from CLPAD_RECORD_CHECKED to CLPAD_RECORD_REFUSED. */
void clpad_count_launch(clpad_record record, const char *kernel);

/* Counts a launch as unchecked. `fix` may be NULL. */
void clpad_count_unchecked(const char *kernel, clpad_location place, const char *reason, const char *fix);

/* Counts launches that are unchecked unless they are taken back, with a negative amount, before the run ends. */
void clpad_count_in_flight(const char *kernel, int amount);

/* With 1, says that the application is waiting for a kernel's twin, and with -1 that it no longer is. PoCL does most of
 * its compiling at the `first_run`. */
void clpad_count_delay(const char *kernel, bool first_run, int amount);

#endif
