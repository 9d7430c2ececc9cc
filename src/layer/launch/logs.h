/* The buffers that twins write their findings into, one for each launch in flight. */
#ifndef CLPAD_LAYER_LAUNCH_LOGS_H
#define CLPAD_LAYER_LAUNCH_LOGS_H

#include "layer/host/watch.h"
#include "layer/launch/device_state.h"
#include "protocol/checks.h"

#include <stdatomic.h>

typedef struct clpad_log {
    struct clpad_log *next;
    atomic_uint holders;
    cl_mem buffer;
    size_t size;
    uint32_t *shared;         /* the buffer's own memory, if the device is expected to work in the host's */
    uint64_t launch, earlier; /* the serials of its launch, and of the one whose log that was given; or 0 */
    uint32_t head[__CK_LOG_PAST + 1];
} clpad_log;

/* A log of zeros but for the `watch`, if that is not NULL; or NULL with `error` set. Return it as `clean` only if it
 * can be used again, which a traced or watched one never can. */
clpad_log *clpad_log_take(clpad_device_state *state, size_t size, const clpad_watch *watch, cl_int *error);
void clpad_log_return(clpad_device_state *state, clpad_log *log, bool clean);
void clpad_log_release(clpad_log *log); /* takes NULL */
void clpad_logs_free(clpad_device_state *state);

/* Twins that follow each other on a queue hand on which of them had something to report, so one read serves them all.
 * `queue` is the serial of an in-order one, or 0. The first is for before a launch, and returns the log for
 * CLPAD_EXTRA_EARLIER, to be released, or NULL. The second is for once it is enqueued. */
clpad_log *clpad_log_follow(clpad_device_state *state, clpad_log *log, uint64_t queue);
void clpad_log_lead(clpad_device_state *state, clpad_log *log, uint64_t queue);

static inline bool clpad_log_follows(const clpad_log *log, const clpad_log *earlier) {
    return log->earlier && log->earlier == earlier->launch;
}

/* Gives a list of logs, whose launches have completed, their `head[__CK_LOG_USED]`: not 0 if in doubt. */
void clpad_logs_glance(const clpad_device_state *state, clpad_log *list);

/* Whether the launch that has just ended wrote straight into `shared`. */
bool clpad_log_is_at_hand(const clpad_log *log);

#endif
