#include "layer/host/touch.h"

#include "layer/host/lock.h"
#include "layer/host/words.h"
#include "layer/state/memory.h"
#include "layer/state/svm.h"

#include <inttypes.h>
#include <stdlib.h>

bool clpad_area_of_memory(cl_mem memory, clpad_area *area) {
    clpad_memory_record m;
    if (!clpad_copy_record(CLPAD_MEMORY, memory, &m, sizeof m) || m.type == CL_MEM_OBJECT_PIPE) return false;
    uint64_t size = m.pixel ? m.slice * m.sizes[2] : m.size;
    *area = (clpad_area){.whole = clpad_memory_root(&m),
                         .whole_size = m.root ? m.root_size : size,
                         .start = m.root_offset,
                         .size = size,
                         .noun = m.pixel && !m.root ? "an image" : "a buffer",
                         .flags = m.flags,
                         .pixel = m.pixel,
                         .row = m.row,
                         .slice = m.slice,
                         .is_array_of_rows = m.type == CL_MEM_OBJECT_IMAGE1D_ARRAY,
                         .is_hidden_from_host = !m.pixel && !m.host};
    return true;
}

uint64_t clpad_area_of_pointer(cl_context context, const void *pointer, clpad_area *area) {
    clpad_allocation_record a;
    *area = (clpad_area){0};
    if (!clpad_svm_record(context, pointer, &a)) return (uintptr_t)pointer;
    *area = (clpad_area){.whole = a.tracked.serial,
                         .whole_size = a.size,
                         .size = a.size,
                         .noun = "an SVM allocation",
                         .flags = a.flags,
                         .is_allocation = true,
                         .is_hidden_from_host = !(a.flags & CL_MEM_SVM_FINE_GRAIN_BUFFER)};
    return (uintptr_t)pointer - (uintptr_t)a.tracked.handle;
}

bool clpad_locate_range(cl_context context, const clpad_range *range, clpad_area *area, clpad_bytes *bytes) {
    clpad_area format = {.pixel = 1};
    if (range->format_of && !clpad_area_of_memory(range->format_of, &format)) return false;
    if (range->memory && !clpad_area_of_memory(range->memory, area)) return false;
    uint64_t start = range->memory ? area->start : clpad_area_of_pointer(context, range->address, area);
    const size_t *origin = range->origin, *region = range->region;
    if (!region[0] && !region[1]) {
        *bytes = clpad_bytes_row(area->start, area->size);
        return true;
    }
    uint64_t width = region[0] * (area->pixel ? area->pixel : format.pixel);
    uint64_t row = area->pixel ? area->row : range->row_pitch ? range->row_pitch : width;
    uint64_t slice = area->pixel ? area->slice : range->slice_pitch ? range->slice_pitch : row * region[1];
    /* The layers of a one-dimensional array are rows, but the host's pitch for them is that of slices. */
    if (format.is_array_of_rows && range->slice_pitch) row = range->slice_pitch;
    start += origin[0] * (area->pixel ? area->pixel : 1) + origin[1] * row + origin[2] * slice;
    *bytes = clpad_bytes_box(start, width, region[1], row, region[2], slice);
    return true;
}

clpad_touch *clpad_touch_make(const clpad_area *area) {
    clpad_touch *touch = clpad_host_allocate(1, sizeof *touch);
    if (touch) touch->references = 1, touch->area = *area;
    return touch;
}

clpad_touch *clpad_touch_retain(clpad_touch *touch) {
    touch->references++;
    return touch;
}

void clpad_touch_release(clpad_touch *touch) {
    if (--touch->references) return;
    free(touch->bytes[0].bits);
    free(touch->bytes[1].bits);
    clpad_portrait_release(touch->kernel);
    free(touch);
}

clpad_span clpad_touches_share(const clpad_touch *a, bool a_writes, const clpad_touch *b, bool b_writes) {
    if (a->atomics[a_writes] == CLPAD_ONLY_ATOMICS && b->atomics[b_writes] == CLPAD_ONLY_ATOMICS &&
        a->device == b->device)
        return (clpad_span){0};
    return clpad_bytes_shared(&a->bytes[a_writes], &b->bytes[b_writes]);
}

bool clpad_touches_collide(const clpad_touch *a, const clpad_touch *b) {
    return clpad_touches_share(a, true, b, true).end || clpad_touches_share(a, true, b, false).end ||
           clpad_touches_share(a, false, b, true).end;
}

void clpad_touch_name(clpad_text *text, const clpad_touch *touch) {
    const clpad_portrait *kernel = touch->kernel;
    if (kernel)
        clpad_text_printf(text, "kernel '%s'", kernel->name);
    else
        clpad_text_puts(text, clpad_command_name(touch->type));
    if (kernel && touch->argument < kernel->argument_count)
        clpad_text_printf(text, " (through '%s')", kernel->arguments[touch->argument].name);
}

void clpad_area_name(clpad_text *text, const clpad_area *area, clpad_span span) {
    if (area->whole)
        clpad_text_printf(text, "bytes %" PRIu64 " to %" PRIu64 " of %s of %" PRIu64 " bytes", span.begin, span.end - 1,
                          area->noun, area->whole_size);
    else
        clpad_text_printf(text, "%" PRIu64 " bytes of the host's memory", span.end - span.begin);
}
