/* Puts findings and counts into the session's journal. */
#ifndef CLPAD_LAYER_TELL_H
#define CLPAD_LAYER_TELL_H

#include "report/journal.h"
#include "report/trail.h"

/* What a thread's findings are about. Without one, that is the call which the thread is in. */
typedef struct clpad_witness {
    /* Adds to a new finding's trail, from the arena. NULL if nothing is known. */
    void (*testify)(const struct clpad_witness *witness, const clpad_finding *finding, clpad_trail *trail,
                    clpad_arena *arena);
    bool is_harvest; /* of an earlier launch, whose own thread may be waiting to stop */
} clpad_witness;

extern _Thread_local const clpad_witness *clpad_current_witness;

/* Records a finding with its count; one without a message, for want of memory, fails the run.
 * With --stop-on-error or --capture, returns its severity in the report, which is a note's if it is suppressed. */
clpad_severity clpad_tell(const clpad_finding *finding);

/* The same, for one that explains why the call in hand fails, so that nothing else need. */
void clpad_tell_failure(const clpad_finding *finding);
extern _Thread_local bool clpad_failure_is_told;

/* Counts a launch as one of the records from CLPAD_RECORD_CHECKED to CLPAD_RECORD_REFUSED. */
void clpad_count_launch(clpad_record record, const char *kernel);

/* Where one kernel's launches are counted; zeros at first. Threads may share it. */
typedef struct {
    _Atomic int64_t *_Atomic at[CLPAD_RECORD_REFUSED + 1];
} clpad_counters;

/* The same, faster. It also takes CLPAD_RECORD_IN_FLIGHT, for launches that are unchecked unless they are taken back,
 * with a negative amount, before the run ends. */
void clpad_count_often(clpad_counters *counters, clpad_record record, const char *kernel, int amount);

/* Counts a launch as unchecked. `fix` may be NULL. */
void clpad_count_unchecked(const char *kernel, clpad_location place, const char *reason, const char *fix);

/* With 1, says that the application is waiting for a kernel's twin, and with -1 that it no longer is. PoCL does most of
 * its compiling at the `first_run`. */
void clpad_count_delay(const char *kernel, bool first_run, int amount);

/* Raises SIGTRAP if --stop-on-error has been given, and the process's first error has come since the last call. */
void clpad_stop_if_due(void);

#endif
