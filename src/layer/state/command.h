/* One call that enqueues something, whether clpad checks it or not. */
#ifndef CLPAD_LAYER_STATE_COMMAND_H
#define CLPAD_LAYER_STATE_COMMAND_H

#include "layer/next.h"

enum {
    CLPAD_READS = 1,
    CLPAD_WRITES = 2,
    CLPAD_MAPS = 4,   /* with the other two for what the host may then do */
    CLPAD_UNMAPS = 8, /* what was mapped at `address` */
    CLPAD_MOVES = 16, /* a migration, or the handing over of shared graphics memory */
    CLPAD_FREES = 32,
    CLPAD_AT_MOST = 64, /* a kernel is given it, and may touch any part of it or none */
};

/* A box of memory. It is counted in pixels in an image, and otherwise in bytes. A pitch of 0 is as tight as can be. */
typedef struct {
    unsigned use;
    cl_mem memory;               /* NULL for the host's memory or SVM, */
    const void *address;         /* which starts here */
    cl_mem format_of;            /* an image, if this is no image but the region counts its pixels */
    size_t origin[3], region[3]; /* a region of zeros is all of the memory object, allocation or mapping */
    size_t row_pitch, slice_pitch;
} clpad_range;

typedef struct {
    cl_kernel handle;
    struct clpad_kernel_record *kernel; /* NULL if it has no record */
    cl_uint dimensions;
    const size_t *offset, *global, *local;
} clpad_kernel_call;

/* All is as the application gave it, and may be wrong. */
typedef struct {
    cl_command_type type;
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event; /* NULL if the application wants none, and then none is made for the observers' sake */
    bool blocking;
    const clpad_range *ranges;
    size_t range_count;
    bool lacks_ranges;                /* memory ran out for them */
    const clpad_kernel_call *ndrange; /* of a launch */
    struct clpad_deed *deed;          /* host/deed.h; NULL unless that check is on */

    /* Known after the call. */
    cl_int error;
    bool is_followed; /* a twin has kept track of the bytes that this launch writes */
    void *mapped;
    uint64_t queue_serial; /* 0 if the queue has no record, or the command was refused */
    uint64_t number;       /* among the queue's commands, from 1 */
} clpad_command;

/* Commands of one queue that are over, from `first` to `last`. What follows from that, by the queue's order or by wait
 * lists, is not listed. */
typedef struct {
    uint64_t queue_serial, first, last;
    bool is_all; /* the queue was finished */
} clpad_completion;

/* How the application has learnt that. Only waiting orders anything. */
typedef enum { CLPAD_WAITED, CLPAD_POLLED, CLPAD_CALLED_BACK } clpad_tidings;

#endif
