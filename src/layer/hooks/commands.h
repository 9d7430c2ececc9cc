/* What the hooks of all commands share. */
#ifndef CLPAD_LAYER_HOOKS_COMMANDS_H
#define CLPAD_LAYER_HOOKS_COMMANDS_H

#include "layer/state/observer.h"

/* Tells the observers, and returns how many have heard. `is_done` says that the last has carried the command out. */
size_t clpad_command_begin(clpad_command *command, bool *is_done);

/* Numbers it, records its event, and tells those observers again. Returns its error. */
cl_int clpad_command_end(clpad_command *command, size_t heard);

void clpad_tell_completed(const clpad_completion *list, size_t count, clpad_tidings how);

/* The whole way of a command. `call` gives it to the driver, and has the driver's error as its value. */
#define CARRY_OUT(command, call)                                                                                       \
    ({                                                                                                                 \
        bool is_done;                                                                                                  \
        size_t heard = clpad_command_begin(command, &is_done);                                                         \
        if (!is_done && clpad_made_room_after((command)->error = (call))) (command)->error = (call);                   \
        clpad_command_end(command, heard);                                                                             \
    })

#define WAIT_LIST cl_uint wait_count, const cl_event *waits, cl_event *event
#define WAITS wait_count, waits, event
#define COMMAND(command_type, ...)                                                                                     \
    { .type = (command_type), .queue = queue, .wait_count = wait_count, .waits = waits, .event = event, __VA_ARGS__ }
#define RANGES(...)                                                                                                    \
    .ranges = (const clpad_range[]){__VA_ARGS__},                                                                      \
    .range_count = sizeof((const clpad_range[]){__VA_ARGS__}) / sizeof(clpad_range)

/* Defines on_NAME for clEnqueueNAME. The queue comes before the `parameters`, and the wait list after them. */
#define UNPACK(...) __VA_ARGS__
#define ENQUEUE_HOOK(name, command_type, parameters, arguments, ...)                                                   \
    static cl_int on_##name(cl_command_queue queue, UNPACK parameters, WAIT_LIST) {                                    \
        clpad_command command = COMMAND(command_type, __VA_ARGS__);                                                    \
        return CARRY_OUT(&command, clpad_next.clEnqueue##name(queue, UNPACK arguments, WAITS));                        \
    }

static inline clpad_range clpad_buffer_range(unsigned use, cl_mem buffer, size_t offset, size_t size) {
    return (clpad_range){.use = use, .memory = buffer, .origin = {offset}, .region = {size, 1, 1}};
}

static inline clpad_range clpad_host_range(unsigned use, const void *address, size_t size) {
    return (clpad_range){.use = use, .address = address, .region = {size, 1, 1}};
}

/* Gives a range its box. Takes NULL for both arrays. */
clpad_range clpad_box(clpad_range range, const size_t *origin, const size_t *region, size_t row_pitch,
                      size_t slice_pitch);

unsigned clpad_use_of_map(cl_map_flags flags);

/* Gives a command room for `count` ranges, which the caller frees; or says that it lacks them, and returns NULL. */
clpad_range *clpad_command_make_room(clpad_command *command, size_t count);

/* The same, filled with whole memory objects. */
clpad_range *clpad_command_list_memory(clpad_command *command, unsigned use, cl_uint count, const cl_mem *objects);

#endif
