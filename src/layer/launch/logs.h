/* The buffers that twins write their findings into, one for each launch in flight. */
#ifndef CLPAD_LAYER_LAUNCH_LOGS_H
#define CLPAD_LAYER_LAUNCH_LOGS_H

#include "layer/host/watch.h"
#include "layer/launch/device_state.h"

typedef struct clpad_log {
    struct clpad_log *next;
    cl_mem buffer;
    size_t size;
    uint32_t *shared; /* the buffer's own memory, if the device is expected to work in the host's */
} clpad_log;

/* A log of zeros but for the `watch`, if that is not NULL; or NULL with `error` set. Return it as `clean` only if it
 * can be used again, which a traced or watched one never can. */
clpad_log *clpad_log_take(clpad_device_state *state, size_t size, const clpad_watch *watch, cl_int *error);
void clpad_log_return(clpad_device_state *state, clpad_log *log, bool clean);
void clpad_log_destroy(clpad_log *log);

/* Whether the launch that has just ended wrote straight into `shared`. */
bool clpad_log_is_at_hand(const clpad_log *log);

#endif
