/* The buffers that twins write their findings into, one for each launch in flight. */
#ifndef CLPAD_LAYER_LAUNCH_LOGS_H
#define CLPAD_LAYER_LAUNCH_LOGS_H

#include "layer/host/watch.h"
#include "layer/launch/bells.h"
#include "protocol/checks.h"

typedef struct clpad_log {
    struct clpad_log *next;
    cl_mem buffer;
    size_t size;
    bool seeks_verdict;              /* else __CK_LOG_LEANS is set from the start, so that equal stores cost no read */
    uint32_t *shared;                /* the buffer's own memory, if the device is expected to work in the host's */
    clpad_bell bell;                 /* else this may say whether it is used */
    uint64_t queue, begun, enqueued; /* of its launch: the serial of an in-order queue or 0, and two moments */
    uint32_t is_used;
} clpad_log;

/* A log of zeros but for the `watch`, if that is not NULL; or NULL with `error` set. Return it as `clean` only if it
 * can be used again, which a traced or watched one never can. */
clpad_log *clpad_log_take(clpad_device_state *state, size_t size, const clpad_watch *watch, bool seeks_verdict,
                          cl_int *error);
void clpad_log_return(clpad_device_state *state, clpad_log *log, bool clean);
void clpad_log_release(clpad_log *log);                     /* takes NULL */
clpad_log *clpad_log_take_spare(clpad_device_state *state); /* of a state that nobody else is in; or NULL */
void clpad_logs_free(clpad_device_state *state);

/* For before its launch is enqueued, and after. */
void clpad_log_begin(clpad_log *log, uint64_t queue);
void clpad_log_enqueued(clpad_log *log);

/* Whether its launch cannot start before the other has ended. */
static inline bool clpad_log_follows(const clpad_log *log, const clpad_log *earlier) {
    return log->queue && log->queue == earlier->queue && log->begun > earlier->enqueued;
}

/* Sets `is_used` in a list of logs whose launches have completed: not 0 if in doubt. */
void clpad_logs_glance(const clpad_device_state *state, clpad_log *list);

/* Makes a copy of it, or its own memory, what it was when it was taken. */
void clpad_log_wipe(const clpad_log *log, void *memory);

/* Whether the launch that has just ended wrote straight into `shared`. */
bool clpad_log_is_at_hand(const clpad_log *log);

#endif
