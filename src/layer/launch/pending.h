/* Checked launches whose logs have not been read yet. A launch counts as checked only once it is harvested. */
#ifndef CLPAD_LAYER_LAUNCH_PENDING_H
#define CLPAD_LAYER_LAUNCH_PENDING_H

#include "layer/launch/checked_kernel.h"
#include "layer/launch/logs.h"
#include "layer/tell.h"
#include "layer/written/loans.h"
#include "protocol/capture.h"

typedef struct clpad_pending clpad_pending;

/* Call before a launch, with no lock held: harvests now and then, and waits while a device that has fallen far
 * behind is catching up. */
void clpad_pending_make_room(cl_command_queue queue);

/* Makes the next such call wait a moment for all launches to end. */
void clpad_pending_ask_for_pause(void);

/* A place for one launch, to submit or cancel. NULL if there is none. */
clpad_pending *clpad_pending_reserve(void);
void clpad_pending_cancel(clpad_pending *pending);

/* Makes it count as unchecked, for this reason, whatever its log says. False if memory runs out. */
bool clpad_pending_note_gap(clpad_pending *pending, const char *reason);

/* If it turns out clean, the key goes to its kernel's verdicts. */
void clpad_pending_seek_verdict(clpad_pending *pending, uint64_t key);

/* Takes over the loan, and ends it after the harvest. */
void clpad_pending_keep_loan(clpad_pending *pending, clpad_loan *loan);

/* The first few errors and warnings in a launch's log that are not suppressed; all there once it is harvested. */
typedef struct {
    atomic_uint references;
    clpad_captured_finding at[16];
    size_t count;
    clpad_arena arena;
} clpad_faults;

/* NULL if memory runs out, which the second takes. */
clpad_faults *clpad_pending_claim_faults(clpad_pending *pending);
void clpad_faults_release(clpad_faults *faults);

/* Takes over its scene (scene.h), which may be NULL. */
void clpad_pending_set_scene(clpad_pending *pending, clpad_witness *scene);

/* Takes over the log, the watch if there is one, and one reference to the event, and keeps the checked kernel and its
 * context. `compiles` says that the driver may have more building to do before this launch can run. */
void clpad_pending_submit(clpad_pending *pending, clpad_checked_kernel *checked, clpad_log *log, clpad_watch *watch,
                          cl_event event, bool compiles);

/* Reports on every launch that has ended, and waits for no other. Call with no lock held.
 * Does nothing inside an event callback, where OpenCL forbids blocking. */
void clpad_harvest(void);

/* For such a callback: harvests on another thread, and waits for that a little. */
void clpad_harvest_for_callback(void);

/* The application has let go of this context: its launches are harvested as they end, unasked. */
void clpad_pending_abandon(cl_context context);

/* Whether a launch that is still pending holds a reference to `event`. */
bool clpad_pending_holds(cl_event event);

/* For the child of a fork, to which the parent's launches do not belong. */
void clpad_pending_forget(void);

#endif
