/* One command on its way through the check of the host's calls. */
#ifndef CLPAD_LAYER_HOST_DEED_H
#define CLPAD_LAYER_HOST_DEED_H

#include "layer/host/order.h"
#include "layer/host/touch.h"
#include "layer/state/queue.h"

typedef struct clpad_deed {
    clpad_queue_record queue; /* a copy */
    clpad_moment *moment;
    clpad_touch *touches;
    bool has_company;  /* other commands may run beside it */
    bool is_described; /* a checked launch has brought its own touches */
} clpad_deed;

/* Before the driver has the command, and after. Neither may have the lock. The first may return NULL. */
clpad_deed *clpad_deed_begin(const clpad_command *command);
void clpad_deed_end(clpad_deed *deed, const clpad_command *command);

#endif
