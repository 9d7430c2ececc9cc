#include "layer/written/buffers.h"

#include "base/map.h"
#include "layer/host/words.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static clpad_map buffers;
static uint64_t eras;
atomic_size_t clpad_partial_buffers;

void clpad_buffers_lock(void) { pthread_mutex_lock(&mutex); }
void clpad_buffers_unlock(void) { pthread_mutex_unlock(&mutex); }

static bool give_up(clpad_buffer_state *b, const char *reason) {
    clpad_buffer_make_whole(b);
    clpad_tell_gap("uninitialized", reason);
    return false;
}

static const char no_room[] = "a buffer counts as written, as there was no memory for a map of its bytes";

clpad_buffer_state *clpad_buffer_add(uint64_t serial, uint64_t size, bool is_allocation) {
    clpad_buffer_state *b = malloc(sizeof *b);
    if (b) *b = (clpad_buffer_state){.serial = serial, .size = size, .is_allocation = is_allocation, .era = ++eras};
    if (b && clpad_map_put(&buffers, clpad_key_of(serial), b)) {
        clpad_partial_buffers++;
        return b;
    }
    free(b);
    give_up(NULL, no_room);
    return NULL;
}

clpad_buffer_state *clpad_buffer_hold(const clpad_area *area) {
    clpad_buffer_state *b = clpad_map_get(&buffers, clpad_key_of(area->whole));
    if (!b && area->is_hidden_from_host && (b = clpad_buffer_add(area->whole, area->whole_size, area->is_allocation)))
        clpad_buffer_make_whole(b);
    return b;
}

clpad_buffer_state *clpad_buffer_find(uint64_t serial) {
    clpad_buffer_state *b = clpad_map_get(&buffers, clpad_key_of(serial));
    return b && b->state != CLPAD_WHOLE ? b : NULL;
}

void clpad_buffer_make_whole(clpad_buffer_state *b) {
    if (!b) return;
    free(b->bits);
    if (b->map) clpad_next.clReleaseMemObject(b->map);
    if (b->state != CLPAD_WHOLE) clpad_partial_buffers--;
    b->state = CLPAD_WHOLE, b->bits = NULL, b->map = NULL, b->era = 0;
}

void clpad_buffer_begin_era(clpad_buffer_state *b) { b->era = ++eras; }

void clpad_buffer_end_doubt(uint64_t serial, bool has_lost) {
    clpad_buffer_state *b = clpad_map_get(&buffers, clpad_key_of(serial));
    if (b) b->doubts--;
    if (b && b->state != CLPAD_WHOLE && has_lost) clpad_buffer_begin_era(b);
}

void clpad_buffer_remove(uint64_t serial) {
    clpad_buffer_state *b = clpad_map_get(&buffers, clpad_key_of(serial));
    clpad_map_remove(&buffers, clpad_key_of(serial));
    clpad_buffer_make_whole(b);
    free(b);
}

bool clpad_buffers_make_whole(clpad_buffer_choice which) {
    bool had_map = false;
    clpad_buffer_state *b;
    for (size_t at = 0; (b = clpad_map_next(&buffers, &at));) {
        if (which == CLPAD_ALLOCATIONS ? !b->is_allocation : which == CLPAD_THOSE_ON_DEVICES && !b->map) continue;
        had_map |= b->map != NULL;
        clpad_buffer_make_whole(b);
    }
    return had_map;
}

/* The bits after the last byte are set. */
bool clpad_buffer_put_on_host(clpad_buffer_state *b) {
    if (b->bits) return true;
    if (!(b->bits = calloc(1, clpad_map_bytes(b->size)))) return give_up(b, no_room);
    if (b->state == CLPAD_WHOLE) {
        clpad_partial_buffers++;
        memset(b->bits, 0xFF, clpad_map_bytes(b->size));
    }
    if (b->size % 32) b->bits[b->size / 32] |= ~0U << b->size % 32;
    b->state = CLPAD_ON_HOST;
    b->whole_words = 0;
    return true;
}

/* Two devices cannot change one map at once. */
bool clpad_buffer_put_on_device(clpad_buffer_state *b, cl_context context, cl_device_id device) {
    if (b->map) return b->device == device || give_up(b, "a buffer counts as written once two devices have used it");
    if (!clpad_buffer_put_on_host(b)) return false;
    b->map = clpad_next.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, clpad_map_bytes(b->size), b->bits, NULL);
    if (!b->map) return give_up(b, no_room);
    free(b->bits);
    b->state = CLPAD_ON_DEVICE, b->bits = NULL, b->device = device;
    return true;
}

void clpad_buffer_review(clpad_buffer_state *b) {
    while (32 * b->whole_words < b->size && !~b->bits[b->whole_words]) b->whole_words++;
    if (32 * b->whole_words >= b->size) clpad_buffer_make_whole(b);
}
