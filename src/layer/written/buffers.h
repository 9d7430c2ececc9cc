/* What is known of the bytes of each buffer and SVM allocation. One with no entry is wholly written. Whatever goes
 * wrong makes it count as that, so that an error stays real.
 *
 * A map, with a bit for each byte that is written, stays on the host until a twin needs it. From then on it lies on the
 * device, and changes there in the order of the application's own commands. */
#ifndef CLPAD_LAYER_WRITTEN_BUFFERS_H
#define CLPAD_LAYER_WRITTEN_BUFFERS_H

#include "layer/host/touch.h"

#include <stdatomic.h>

typedef struct {
    uint64_t serial, size;
    bool is_allocation;
    enum { CLPAD_UNWRITTEN, CLPAD_ON_HOST, CLPAD_ON_DEVICE, CLPAD_WHOLE } state;
    uint32_t *bits;
    uint64_t whole_words; /* at the start of those, that are known to be all ones */
    cl_mem map;
    cl_device_id device;
    uint64_t losses; /* the commands so far that may have made bytes unwritten */
    uint64_t gains;  /* likewise for those that may have written some, on the device */
    uint64_t era;    /* 0 if every byte is written; else a number of its own, new whenever a byte has been lost */
    unsigned doubts; /* the launches that may have lost some, and are not harvested yet */
    bool is_noted;   /* a download of it has been reported */
} clpad_buffer_state;

/* How many are not whole. */
extern atomic_size_t clpad_partial_buffers;

/* All below need this lock. It may be taken twice, as some drivers call back from inside an enqueue. */
void clpad_buffers_lock(void);
void clpad_buffers_unlock(void);

/* NULL if memory runs out. The first makes one that is unwritten, and the second one that is whole if there is none. */
clpad_buffer_state *clpad_buffer_add(uint64_t serial, uint64_t size, bool is_allocation);
clpad_buffer_state *clpad_buffer_hold(const clpad_area *area);
void clpad_buffer_remove(uint64_t serial);

/* NULL if it is whole. */
clpad_buffer_state *clpad_buffer_find(uint64_t serial);

void clpad_buffer_make_whole(clpad_buffer_state *buffer); /* takes NULL */

/* Some of its bytes may have become unwritten. */
void clpad_buffer_begin_era(clpad_buffer_state *buffer);

/* A launch that was among its doubts is over. */
void clpad_buffer_end_doubt(uint64_t serial, bool has_lost);

/* Of those that match. Returns whether that freed any of the device's memory. */
typedef enum { CLPAD_ALLOCATIONS, CLPAD_THOSE_ON_DEVICES, CLPAD_ALL_BUFFERS } clpad_buffer_choice;
bool clpad_buffers_make_whole(clpad_buffer_choice which);

/* Give it such a map. False if it has been made whole instead. */
bool clpad_buffer_put_on_host(clpad_buffer_state *buffer);
bool clpad_buffer_put_on_device(clpad_buffer_state *buffer, cl_context context, cl_device_id device);

/* After a change to a map on the host. */
void clpad_buffer_review(clpad_buffer_state *buffer);

static inline size_t clpad_map_bytes(uint64_t size) { return (size + 31) / 32 * sizeof(uint32_t); }

#endif
