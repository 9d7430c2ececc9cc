/* Uploads and downloads that do not block, until the application learns that they are over. */
#ifndef CLPAD_LAYER_HOST_TRANSFERS_H
#define CLPAD_LAYER_HOST_TRANSFERS_H

#include "layer/host/bytes.h"
#include "layer/host/order.h"

/* These need the lock. The bytes are counted as addresses, and `base` is any pointer that they are reached from. */
void clpad_transfers_add(clpad_moment *moment, cl_command_type type, const void *base, const clpad_bytes *bytes,
                         bool is_download);

/* Judges those that are known to be over. */
void clpad_transfers_retire(void);

/* Reports the downloads that never were. */
void clpad_transfers_conclude(void);

/* These take the lock. A command is about to change this part of the host's memory, so uploads from it are judged now.
 */
void clpad_transfers_yield(clpad_span span);

/* What the driver does inside a call is not the application's doing. */
void clpad_transfers_pause(bool is_paused);

#endif
