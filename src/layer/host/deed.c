#include "layer/host/deed.h"

#include "layer/host/history.h"
#include "layer/host/lock.h"
#include "layer/host/maps.h"
#include "layer/host/transfers.h"
#include "layer/host/words.h"
#include "layer/state/kernel.h"

#include <stdlib.h>

/* What may change or take away the host's memory must not be taken for the application's doing. */
static void warn_transfers(const clpad_deed *deed, const clpad_command *c) {
    if (c->ndrange) return;
    if (c->type == CL_COMMAND_NATIVE_KERNEL) clpad_transfers_yield((clpad_span){0, UINT64_MAX});
    for (const clpad_range *range = c->ranges; range < c->ranges + c->range_count; range++) {
        clpad_area area;
        clpad_bytes bytes;
        bool unmaps = range->use & CLPAD_UNMAPS, writes_host = !range->memory && range->use == CLPAD_WRITES;
        if ((!unmaps && !writes_host) || !clpad_locate_range(deed->queue.context, range, &area, &bytes)) continue;
        /* A mapped image has the driver's own pitches. */
        uintptr_t address = (uintptr_t)range->address;
        if (unmaps) clpad_transfers_yield((clpad_span){address, area.pixel ? UINT64_MAX : address + area.size});
        if (writes_host && !area.whole) clpad_transfers_yield(clpad_bytes_hull(&bytes));
    }
}

clpad_deed *clpad_deed_begin(const clpad_command *command) {
    clpad_deed *deed = clpad_host_allocate(1, sizeof *deed);
    if (!deed) return NULL;
    clpad_queue_copy(command->queue, &deed->queue);
    deed->has_company = !deed->queue.is_in_order || clpad_count_records(CLPAD_QUEUE) > 1;
    clpad_host_lock();
    deed->moment = clpad_moment_begin();
    if (deed->moment && deed->has_company && command->ndrange) clpad_order_foresee(deed->moment, command, &deed->queue);
    clpad_host_unlock();
    warn_transfers(deed, command);
    return deed;
}

static clpad_touch *add_touch(clpad_deed *deed, const clpad_area *area, const clpad_command *c) {
    clpad_touch *touch = clpad_touch_make(area);
    if (!touch) return NULL;
    touch->type = c->type;
    touch->next = deed->touches;
    return deed->touches = touch;
}

/* Of a kernel that ran unchecked, the flags are all that is known. */
static void guess(clpad_touch *touch, const clpad_bytes *bytes, const clpad_command *c) {
    cl_mem_flags flags = touch->area.flags;
    if (!(flags & CL_MEM_WRITE_ONLY)) touch->bytes[0] = *bytes;
    if (!(flags & CL_MEM_READ_ONLY)) touch->bytes[1] = *bytes;
    touch->certainty[0] = CLPAD_GUESSED;
    touch->certainty[1] = flags & CL_MEM_WRITE_ONLY ? CLPAD_GUESSED : CLPAD_BLIND;
    if (c->ndrange && c->ndrange->kernel) touch->kernel = clpad_portrait_make(c->ndrange->kernel->name, NULL, NULL);
}

/* An unmap writes what was mapped for writing. Fine-grained SVM needs no maps, and so none forbids anything. */
static void describe_range(clpad_deed *deed, const clpad_command *c, const clpad_range *range, const clpad_area *area,
                           const clpad_bytes *bytes) {
    clpad_mapping old = {0};
    bool is_mappable = area->whole && !(area->flags & CL_MEM_SVM_FINE_GRAIN_BUFFER);
    if (range->use & CLPAD_MOVES || (range->use & CLPAD_MAPS && !area->whole)) return;
    if (range->use & CLPAD_UNMAPS && (!clpad_maps_remove(area->whole, range->address, &old) || !old.writes)) return;
    clpad_touch *touch = add_touch(deed, area, c);
    if (!touch) return;
    bool writes = range->use & (CLPAD_WRITES | CLPAD_UNMAPS | CLPAD_FREES);
    if (range->use & CLPAD_AT_MOST)
        guess(touch, bytes, c);
    else
        touch->bytes[writes] = old.writes ? old.bytes : *bytes;
    if (!(range->use & (CLPAD_UNMAPS | CLPAD_FREES))) clpad_maps_judge(touch, range->use & CLPAD_MAPS);
    if (range->use & CLPAD_MAPS && is_mappable)
        clpad_maps_add(area->whole, (clpad_mapping){.address = c->mapped, .bytes = *bytes, .writes = writes});
    if (!area->whole && !c->blocking && !(range->use & CLPAD_AT_MOST))
        clpad_transfers_add(deed->moment, c->type, range->address, bytes, writes);
}

static void release_touches(const clpad_moment *moment, void *list, bool runs) {
    for (clpad_touch *touch = list, *next; touch; touch = next) {
        next = touch->next;
        if (runs) {
            touch->stamp = moment->stamp;
            clpad_history_add(touch, &moment->clock);
        }
        clpad_touch_release(touch);
    }
}

void clpad_deed_end(clpad_deed *deed, const clpad_command *c) {
    bool counts = !c->error && c->queue_serial && deed->moment;
    if (c->lacks_ranges) clpad_host_give_up();
    if (!c->error && !c->queue_serial) {
        clpad_order_is_in_doubt = true;
        clpad_tell_gap("missing-dependency", "clpad did not see how a queue was made");
    }
    for (size_t i = 0; counts && !deed->is_described && i < c->range_count; i++) {
        clpad_area area;
        clpad_bytes bytes;
        if (!clpad_locate_range(deed->queue.context, &c->ranges[i], &area, &bytes)) continue;
        clpad_host_lock();
        describe_range(deed, c, &c->ranges[i], &area, &bytes);
        clpad_host_unlock();
    }
    clpad_host_lock();
    for (clpad_touch *touch = deed->touches; touch; touch = touch->next) {
        touch->queue = c->queue_serial;
        touch->number = c->number;
    }
    if (counts) {
        deed->moment->on_settling = release_touches;
        deed->moment->user = deed->touches;
        clpad_order_enqueue(deed->moment, c, deed->queue.is_in_order);
    } else {
        release_touches(NULL, deed->touches, false);
    }
    clpad_moment_release(deed->moment);
    clpad_host_unlock();
    free(deed);
}
