/* What is mapped: from the call that enqueues the map to the one that enqueues its unmap. All of this needs the lock.
 */
#ifndef CLPAD_LAYER_HOST_MAPS_H
#define CLPAD_LAYER_HOST_MAPS_H

#include "layer/host/touch.h"

typedef struct clpad_mapping {
    struct clpad_mapping *next;
    const void *address;
    clpad_bytes bytes;
    bool writes;
} clpad_mapping;

/* Those of a whole memory object or allocation, newest first. */
const clpad_mapping *clpad_maps_of(uint64_t whole);

void clpad_maps_add(uint64_t whole, clpad_mapping mapping);

/* Of several at one address, the oldest goes. False if there is none. */
bool clpad_maps_remove(uint64_t whole, const void *address, clpad_mapping *removed);
void clpad_maps_forget(uint64_t whole);

/* Reports a touch that a map forbids, as far as that is sure. */
void clpad_maps_judge(const clpad_touch *touch, bool is_of_map);

#endif
