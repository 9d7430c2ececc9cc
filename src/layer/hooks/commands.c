#include "layer/hooks/commands.h"

#include "layer/state/event.h"
#include "layer/state/queue.h"

#include <stdlib.h>
#include <string.h>

size_t clpad_command_begin(clpad_command *command, bool *is_done) {
    size_t heard = 0;
    for (*is_done = false; !*is_done && clpad_observers[heard]; heard++)
        *is_done = clpad_observers[heard]->before && clpad_observers[heard]->before(command);
    return heard;
}

void clpad_tell_completed(const clpad_completion *list, size_t count, clpad_tidings how) {
    FOR_OBSERVERS(observer, completed) observer->completed(list, count, how);
}

/* A command is numbered once the driver has it, so that a clFinish covers all that had a number when it began. */
cl_int clpad_command_end(clpad_command *c, size_t heard) {
    clpad_queue_record *queue = c->error ? NULL : clpad_find(CLPAD_QUEUE, c->queue);
    if (queue) {
        c->queue_serial = queue->serial;
        c->number = ++queue->commands;
    }
    clpad_drop(queue);
    if (!c->error && c->event) clpad_event_track(*c->event, c->type, c->queue_serial, c->number);
    for (size_t i = 0; i < heard; i++)
        if (clpad_observers[i]->after) clpad_observers[i]->after(c);
    if (c->blocking)
        clpad_tell_completed(&(clpad_completion){c->queue_serial, c->number, c->number, false}, c->number != 0,
                             CLPAD_WAITED);
    return c->error;
}

clpad_range clpad_box(clpad_range range, const size_t *origin, const size_t *region, size_t row_pitch,
                      size_t slice_pitch) {
    if (origin) memcpy(range.origin, origin, sizeof range.origin);
    if (region) memcpy(range.region, region, sizeof range.region);
    range.row_pitch = row_pitch;
    range.slice_pitch = slice_pitch;
    return range;
}

unsigned clpad_use_of_map(cl_map_flags flags) {
    return CLPAD_MAPS | (flags & CL_MAP_READ ? CLPAD_READS : 0) |
           (flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION) ? CLPAD_WRITES : 0);
}

clpad_range *clpad_command_make_room(clpad_command *command, size_t count) {
    clpad_range *ranges = count ? reallocarray(NULL, count, sizeof *ranges) : NULL;
    command->ranges = ranges;
    command->range_count = ranges ? count : 0;
    command->lacks_ranges = count && !ranges;
    return ranges;
}

clpad_range *clpad_command_list_memory(clpad_command *command, unsigned use, cl_uint count, const cl_mem *objects) {
    clpad_range *ranges = clpad_command_make_room(command, objects ? count : 0);
    for (size_t i = 0; ranges && objects && i < count; i++) ranges[i] = (clpad_range){.use = use, .memory = objects[i]};
    return ranges;
}
