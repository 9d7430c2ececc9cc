/* Checked launches whose logs have not been read yet. A launch counts as checked only once it is harvested. */
#ifndef CLPAD_LAYER_PENDING_H
#define CLPAD_LAYER_PENDING_H

#include "layer/logs.h"
#include "layer/subject.h"

typedef struct clpad_pending clpad_pending;

/* Call before a launch, with no lock held: harvests now and then, and waits while a device that has fallen far
 * behind is catching up. */
void clpad_pending_make_room(cl_command_queue queue);

/* A place for one launch, to submit or cancel. NULL if there is none. */
clpad_pending *clpad_pending_reserve(void);
void clpad_pending_cancel(clpad_pending *pending);

/* Takes over the log and one reference to the event, and keeps the subject and its context.
 * `compiles` says that the driver may have more building to do before this launch can run. */
void clpad_pending_submit(clpad_pending *pending, clpad_subject *subject, clpad_log *log, cl_event event,
                          bool compiles);

/* Reports on every launch that has ended, and waits for no other. Call with no lock held.
 * Does nothing inside an event callback, where OpenCL forbids blocking. */
void clpad_harvest(void);

/* Runs an event callback of the application's, after a harvest on another thread. */
void clpad_pending_call_back(void (*callback)(cl_event, cl_int, void *), cl_event event, cl_int status, void *user);

/* The application has let go of this context: its launches are harvested as they end, unasked. */
void clpad_pending_abandon(const clpad_context_record *context);

/* Whether a launch that is still pending holds a reference to `event`. */
bool clpad_pending_holds(cl_event event);

/* For the child of a fork, to which the parent's launches do not belong. */
void clpad_pending_forget(void);

#endif
