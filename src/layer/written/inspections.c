#include "layer/written/inspections.h"

#include "layer/host/words.h"
#include "layer/tell.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_AT_ONCE = 256 };

typedef struct inspection {
    struct inspection *next;
    cl_context context;
    cl_event event;
    cl_command_type download; /* or 0 */
    uint64_t serial, size, losses, first_word;
    clpad_bytes box;
    uint32_t bits[];
} inspection;

static inspection *pending;
static size_t pending_count;

/* Of the bytes in the box. `bits` may be NULL for zeros. */
static uint64_t count_unwritten(const inspection *i, const uint32_t *bits, uint64_t *first) {
    uint64_t count = 0;
    for (clpad_span run = {0}; (run = clpad_bytes_next(&i->box, run.end)).end;)
        for (uint64_t at = run.begin; at < run.end; at = (at | 31) + 1) {
            uint32_t lacking = ~0U << at % 32 & (run.end / 32 > at / 32 ? ~0U : (1U << run.end % 32) - 1);
            if (bits) lacking &= ~bits[at / 32 - i->first_word];
            if (lacking && !count) *first = at / 32 * 32 + (unsigned)__builtin_ctz(lacking);
            count += (unsigned)__builtin_popcount(lacking);
        }
    return count;
}

static void conclude(const inspection *i, const uint32_t *bits) {
    uint64_t first = 0, count = count_unwritten(i, bits, &first);
    clpad_buffer_state *b = clpad_buffer_find(i->serial);
    if (!count && b && b->losses == i->losses && i->box.width == b->size) clpad_buffer_make_whole(b);
    if (!count || !i->download) return;
    if (b) b->is_noted = true;
    const char *call = clpad_command_name(i->download);
    char *message = clpad_format("%s takes %" PRIu64 " bytes that nobody has written, the first at offset %" PRIu64
                                 " of %" PRIu64 " bytes",
                                 call, count, first, i->size);
    clpad_tell(
        &(clpad_finding){.kind = "uninitialized",
                         .severity = CLPAD_NOTE,
                         .message = message,
                         .site = call,
                         .fix = "if the host uses them, fill the buffer first; a new one holds whatever was there",
                         .fields = {{"call", call, 0},
                                    {"space", "global", 0},
                                    {"offset", NULL, (int64_t)first},
                                    {"bytes", NULL, (int64_t)count},
                                    {"object_size", NULL, (int64_t)i->size}},
                         .field_count = 5});
    free(message);
}

static void start(const clpad_buffer_state *b, inspection head, cl_command_queue queue, cl_uint wait_count,
                  const cl_event *waits) {
    clpad_span hull = clpad_bytes_hull(&head.box);
    head.serial = b->serial, head.size = b->size, head.losses = b->losses;
    if (!b->map) {
        conclude(&head, b->bits);
        return;
    }
    head.first_word = hull.begin / 32;
    size_t skipped = head.first_word * sizeof(uint32_t), bytes = clpad_map_bytes(hull.end) - skipped;
    inspection *i = pending_count < MOST_AT_ONCE ? malloc(sizeof *i + bytes) : NULL;
    if (i) *i = head;
    if (!i || clpad_next.clEnqueueReadBuffer(queue, b->map, CL_FALSE, skipped, bytes, i->bits, wait_count, waits,
                                             &i->event)) {
        free(i);
        return;
    }
    i->next = pending, pending = i, pending_count++;
}

void clpad_inspect_download(clpad_buffer_state *b, const clpad_bytes *box, cl_context context, const clpad_command *c) {
    if (!b->is_noted)
        start(b, (inspection){.context = context, .download = c->type, .box = *box}, c->queue, c->wait_count, c->waits);
}

void clpad_inspect_gain(clpad_buffer_state *b, cl_context context, cl_command_queue queue, cl_event after) {
    uint64_t earlier = b->gains++;
    if (!(earlier & b->gains))
        start(b, (inspection){.context = context, .box = clpad_bytes_row(0, b->size)}, queue, after != NULL,
              after ? &after : NULL);
}

void clpad_inspections_poll(void) {
    for (inspection **link = &pending, *i; (i = *link);) {
        cl_int status = CL_QUEUED;
        clpad_next.clGetEventInfo(i->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        if (status > CL_COMPLETE) {
            link = &i->next;
            continue;
        }
        *link = i->next, pending_count--;
        if (status == CL_COMPLETE) conclude(i, i->bits);
        clpad_next.clReleaseEvent(i->event);
        free(i);
    }
}

static void on_abandoned_end(cl_event event, cl_int status, void *i) {
    (void)event, (void)status;
    free(i);
}

void clpad_inspections_abandon(cl_context context) {
    clpad_inspections_poll();
    for (inspection **link = &pending, *i; (i = *link);) {
        cl_event event = i->event;
        inspection *next = i->next;
        if (i->context != context || clpad_next.clSetEventCallback(event, CL_COMPLETE, on_abandoned_end, i)) {
            link = &i->next;
            continue;
        }
        *link = next, pending_count--;
        clpad_next.clReleaseEvent(event);
    }
}
