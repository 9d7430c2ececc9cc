/* Sets, clears or copies a box of bits in a map: on the host, or with a kernel where the map lies on the device. */
#ifndef CLPAD_LAYER_WRITTEN_CARRIER_H
#define CLPAD_LAYER_WRITTEN_CARRIER_H

#include "layer/host/bytes.h"
#include "layer/state/command.h"

/* The boxes have as many bytes each. Without a map to take them from, the bits are all `is_written`. */
typedef struct {
    clpad_bytes to, from;
    bool is_written;
} clpad_carriage;

static inline uint64_t clpad_count_bytes(const clpad_bytes *box) { return box->width * box->rows * box->slices; }

void clpad_carry_on_host(uint32_t *to, const uint32_t *from, const clpad_carriage *what);

/* Enqueues that ahead of a command. These two need the lock of buffers.h. */
cl_int clpad_carry_on_device(cl_context context, const clpad_command *command, cl_mem to, cl_mem from,
                             const clpad_carriage *what);
void clpad_carrier_dismiss(cl_context context);

#endif
