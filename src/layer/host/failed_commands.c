#include "layer/host/failed_commands.h"

#include "layer/host/touch.h"
#include "layer/state/memory.h"
#include "layer/state/queue.h"

#include <inttypes.h>

#define SAY(...) (clpad_text_printf(cause, __VA_ARGS__), true)

static const char *preposition(const clpad_range *r) {
    return r->use & CLPAD_MAPS ? "in" : r->use & CLPAD_WRITES ? "into" : "from";
}

static bool leaves_image(const clpad_range *r, const clpad_memory_record *m, clpad_text *cause) {
    const size_t *o = r->origin, *n = r->region, *s = m->sizes;
    for (size_t d = 0; d < 3; d++)
        if (!n[d] || o[d] > s[d] || n[d] > s[d] - o[d])
            return SAY("of %zux%zux%zu pixels at (%zu,%zu,%zu) %s an image of %zux%zux%zu", n[0], n[1], n[2], o[0],
                       o[1], o[2], preposition(r), s[0], s[1], s[2]);
    return false;
}

static bool leaves_buffer(const clpad_range *r, const clpad_memory_record *m, clpad_text *cause) {
    const size_t *o = r->origin, *n = r->region;
    clpad_area area;
    clpad_bytes bytes;
    if (!clpad_locate_range(m->context, r, &area, &bytes)) return false;
    uint64_t end = clpad_bytes_hull(&bytes).end - area.start;
    if (n[0] && n[1] && n[2] && n[0] <= m->size && o[0] <= m->size && end <= m->size) return false;
    if (r->format_of)
        return SAY("of %" PRIu64 " bytes of pixels at offset %zu %s a buffer of %zu", bytes.width, o[0], preposition(r),
                   m->size);
    if (n[1] != 1 || n[2] != 1 || o[1] || o[2])
        return SAY("of a region of %zux%zux%zu at (%zu,%zu,%zu), which ends at byte %" PRIu64 ", %s a buffer of %zu",
                   n[0], n[1], n[2], o[0], o[1], o[2], bytes.width ? end : 0, preposition(r), m->size);
    return o[0] ? SAY("of %zu bytes at offset %zu %s a buffer of %zu", n[0], o[0], preposition(r), m->size)
                : SAY("of %zu bytes %s a buffer of %zu", n[0], preposition(r), m->size);
}

static bool has_bad_pitch(const clpad_range *r, clpad_text *cause) {
    size_t row = r->row_pitch ? r->row_pitch : r->region[0];
    if (r->format_of) return false;
    if (row < r->region[0]) return SAY("of rows of %zu bytes with a row pitch of %zu", r->region[0], row);
    return r->slice_pitch && row && (r->slice_pitch < row * r->region[1] || r->slice_pitch % row) &&
           SAY("with a slice pitch of %zu for %zu rows whose pitch is %zu", r->slice_pitch, r->region[1], row);
}

static bool is_forbidden(const clpad_range *r, const clpad_memory_record *m, clpad_text *cause) {
    const char *flag = m->flags & CL_MEM_HOST_NO_ACCESS                            ? "NO_ACCESS"
                       : m->flags & CL_MEM_HOST_READ_ONLY && r->use & CLPAD_WRITES ? "READ_ONLY"
                       : m->flags & CL_MEM_HOST_WRITE_ONLY && r->use & CLPAD_READS ? "WRITE_ONLY"
                                                                                   : NULL;
    return flag && SAY("on memory that was created with CL_MEM_HOST_%s", flag);
}

static bool explain_range(const clpad_command *c, const clpad_range *r, clpad_text *cause) {
    clpad_memory_record m;
    clpad_queue_record queue;
    bool has_box = r->use & (CLPAD_READS | CLPAD_WRITES) && !(r->use & CLPAD_AT_MOST);
    if (c->error == CL_INVALID_VALUE && has_box && has_bad_pitch(r, cause)) return true;
    if (!r->memory) return c->error == CL_INVALID_VALUE && has_box && !r->address && SAY("with a NULL pointer");
    if (!clpad_copy_record(CLPAD_MEMORY, r->memory, &m, sizeof m)) return false;
    switch (c->error) {
    case CL_INVALID_CONTEXT:
        return clpad_queue_copy(c->queue, &queue) && queue.context != m.context &&
               SAY("on memory of %zu bytes from another context than the queue's", m.size);
    case CL_INVALID_OPERATION: return has_box && is_forbidden(r, &m, cause);
    case CL_MISALIGNED_SUB_BUFFER_OFFSET: return m.offset && SAY("on a sub-buffer at offset %zu", m.offset);
    case CL_INVALID_VALUE:
        if (r->use & CLPAD_UNMAPS) return SAY("of a pointer that is not mapped from this memory of %zu bytes", m.size);
        return has_box && (m.pixel ? leaves_image(r, &m, cause) : leaves_buffer(r, &m, cause));
    default: return false;
    }
}

static bool overlaps_itself(const clpad_command *c, clpad_text *cause) {
    clpad_area areas[2];
    clpad_bytes bytes[2];
    for (size_t i = 0; i < 2; i++)
        if (c->range_count != 2 || !clpad_locate_range(NULL, &c->ranges[i], &areas[i], &bytes[i])) return false;
    clpad_span span = clpad_bytes_shared(&bytes[0], &bytes[1]);
    if (!span.end) return false;
    clpad_text_puts(cause, "whose source and target share ");
    clpad_area_name(cause, &areas[0], span);
    return true;
}

void clpad_explain_command(const clpad_command *c, clpad_text *cause) {
    if (c->error == CL_INVALID_EVENT_WAIT_LIST && !c->wait_count != !c->waits)
        clpad_text_printf(cause, "with a wait list that is %s and a count of %u", c->waits ? "not NULL" : "NULL",
                          c->wait_count);
    if (c->error == CL_MEM_COPY_OVERLAP && overlaps_itself(c, cause)) return;
    for (size_t i = 0; i < c->range_count && !explain_range(c, &c->ranges[i], cause);) i++;
}
