#include "layer/written/observer.h"

#include "layer/host/words.h"
#include "layer/state/memory.h"
#include "layer/state/queue.h"
#include "layer/state/svm.h"
#include "layer/written/carrier.h"
#include "layer/written/inspections.h"

#include <fnmatch.h>

static bool is_blind; /* commands can reach the driver unseen */

typedef struct {
    clpad_area area;
    clpad_bytes box;
    clpad_buffer_state *buffer; /* NULL if it is whole */
} side;

static void made(clpad_tracked *record) {
    const clpad_memory_record *m = (const clpad_memory_record *)record;
    const clpad_allocation_record *a = (const clpad_allocation_record *)record;
    bool is_allocation = record->kind == CLPAD_ALLOCATION;
    if (is_allocation ? a->flags & CL_MEM_SVM_FINE_GRAIN_BUFFER
                      : record->kind != CLPAD_MEMORY || m->type != CL_MEM_OBJECT_BUFFER || m->root ||
                            m->flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR))
        return;
    clpad_buffers_lock();
    if (!is_blind) clpad_buffer_add(record->serial, is_allocation ? a->size : m->size, is_allocation);
    clpad_buffers_unlock();
}

static void hide(cl_context context, bool is_of_context) {
    clpad_buffers_lock();
    clpad_inspections_poll();
    if (is_of_context) clpad_carrier_dismiss(context);
    clpad_buffers_unlock();
}

static void released(clpad_tracked *record) {
    if (record->kind != CLPAD_CONTEXT && record->kind != CLPAD_MEMORY && record->kind != CLPAD_ALLOCATION) return;
    clpad_buffers_lock();
    if (record->kind == CLPAD_CONTEXT)
        clpad_inspections_abandon((cl_context)record->handle), clpad_carrier_dismiss((cl_context)record->handle);
    else
        clpad_buffer_remove(record->serial);
    clpad_buffers_unlock();
}

/* False if it lies outside its memory, and the command will fail. */
static bool locate(cl_context context, const clpad_range *range, side *s) {
    *s = (side){0};
    if (!range || !clpad_locate_range(context, range, &s->area, &s->box)) return true;
    clpad_span hull = clpad_bytes_hull(&s->box);
    s->buffer = clpad_buffer_find(s->area.whole);
    return s->box.width && (!s->area.whole || (hull.begin < hull.end && hull.end <= s->area.whole_size &&
                                               clpad_count_bytes(&s->box) <= s->area.whole_size));
}

/* In a queue that is out of order, the command could not be made to wait for the change. */
static void carry_on_device(const clpad_queue_record *queue, const clpad_command *c, side *to, side *from,
                            const clpad_carriage *what) {
    if (!queue->is_in_order) {
        clpad_tell_gap("uninitialized", "a buffer counts as written once kernels and an out-of-order queue's transfers "
                                        "have both written parts of it");
    } else if ((!from || clpad_buffer_put_on_device(from->buffer, queue->context, queue->device)) &&
               clpad_buffer_put_on_device(to->buffer, queue->context, queue->device) &&
               !clpad_carry_on_device(queue->context, c, to->buffer->map, from ? from->buffer->map : NULL, what)) {
        clpad_inspect_gain(to->buffer, queue->context, c->queue, NULL);
        return;
    }
    clpad_buffer_make_whole(to->buffer);
}

/* An earlier launch may be waiting for this command, and has the map. */
static void write_whole(const clpad_command *c, clpad_buffer_state *b) {
    const cl_uint ones = ~0U;
    if (b->map)
        clpad_next.clEnqueueFillBuffer(c->queue, b->map, &ones, sizeof ones, 0, clpad_map_bytes(b->size), c->wait_count,
                                       c->waits, NULL);
    clpad_buffer_make_whole(b);
}

static void carry(const clpad_queue_record *queue, const clpad_command *c, side *to, side *from) {
    clpad_carriage what = {to->box, from->box,
                           !from->buffer || clpad_count_bytes(&to->box) != clpad_count_bytes(&from->box)};
    if (!what.is_written) to->buffer = clpad_buffer_hold(&to->area);
    clpad_buffer_state *b = to->buffer;
    if (!b) return;
    if (!what.is_written) b->losses++, b->whole_words = 0, clpad_buffer_begin_era(b);
    if (what.is_written || from->buffer->state == CLPAD_UNWRITTEN) from = NULL;
    if (what.is_written && to->box.width == b->size) {
        write_whole(c, b);
    } else if (b->map || (from && from->buffer->map)) {
        carry_on_device(queue, c, to, from, &what);
    } else if (clpad_buffer_put_on_host(b)) {
        clpad_carry_on_host(b->bits, from ? from->buffer->bits : NULL, &what);
        clpad_buffer_review(b);
    }
}

static const clpad_range *range_with(const clpad_command *c, unsigned use, unsigned not_use) {
    for (const clpad_range *range = c->ranges; range < c->ranges + c->range_count; range++)
        if (range->use & use && !(range->use & (not_use | CLPAD_AT_MOST))) return range;
    return NULL;
}

/* A map for writing is taken to write all that it covers. */
static bool before(clpad_command *c) {
    if (c->ndrange && !clpad_partial_buffers) return false;
    const clpad_range *read = range_with(c, CLPAD_READS, CLPAD_WRITES), *written = range_with(c, CLPAD_WRITES, 0);
    clpad_queue_record queue = {0};
    if ((read || written) && !clpad_queue_copy(c->queue, &queue))
        clpad_queue_locate(c->queue, &queue.context, &queue.device, NULL);
    side to, from;
    clpad_buffers_lock();
    clpad_inspections_poll();
    if (queue.context && locate(queue.context, read, &from) && locate(queue.context, written, &to)) {
        if (to.area.whole)
            carry(&queue, c, &to, &from);
        else if (from.buffer)
            clpad_inspect_download(from.buffer, &from.box, queue.context, c);
    }
    clpad_buffers_unlock();
    return false;
}

/* What was not followed counts as written: by a kernel, by graphics, or by a copy that failed after all. */
static void after(const clpad_command *c) {
    if (c->is_followed && !c->error && !c->lacks_ranges) return;
    bool is_copy = range_with(c, CLPAD_READS, CLPAD_WRITES);
    bool is_shared = c->type == CL_COMMAND_ACQUIRE_GL_OBJECTS || c->type == CL_COMMAND_ACQUIRE_EGL_OBJECTS_KHR;
    unsigned excused = c->error         ? (is_copy ? CLPAD_WRITES : 0)
                       : is_shared      ? CLPAD_MOVES
                       : c->is_followed ? 0
                                        : CLPAD_AT_MOST;
    cl_context context = NULL;
    cl_device_id device;
    clpad_buffers_lock();
    if (!c->error && c->lacks_ranges) clpad_buffers_make_whole(CLPAD_ALL_BUFFERS);
    if (!c->error && c->ndrange && !c->is_followed && clpad_count_records(CLPAD_ALLOCATION))
        clpad_buffers_make_whole(CLPAD_ALLOCATIONS);
    for (const clpad_range *range = c->ranges; range < c->ranges + c->range_count; range++) {
        side s;
        if (!(range->use & excused) || (!context && clpad_queue_locate(c->queue, &context, &device, NULL))) continue;
        if (locate(context, range, &s)) clpad_buffer_make_whole(s.buffer);
    }
    clpad_buffers_unlock();
}

static void completed(const clpad_completion *list, size_t count, clpad_tidings how) {
    (void)list, (void)count;
    if (how != CLPAD_CALLED_BACK) hide(NULL, false);
}

static void bypassed(const char *function) {
    if (fnmatch("cl@(Enqueue|Command)*", function, FNM_EXTMATCH)) return;
    clpad_buffers_lock();
    is_blind = true;
    clpad_buffers_make_whole(CLPAD_ALL_BUFFERS);
    clpad_buffers_unlock();
    clpad_tell_gap("uninitialized", "all buffers count as written, as an extension can write them unseen");
}

static bool yield(void) {
    clpad_buffers_lock();
    bool has_room = clpad_buffers_make_whole(CLPAD_THOSE_ON_DEVICES);
    clpad_buffers_unlock();
    if (has_room)
        clpad_tell_gap("uninitialized",
                       "some buffers count as written, as the application needed the memory of their maps");
    return has_room;
}

const clpad_observer clpad_written_bytes = {.made = made,
                                            .released = released,
                                            .before = before,
                                            .after = after,
                                            .completed = completed,
                                            .bypassed = bypassed,
                                            .hide = hide,
                                            .yield = yield};
