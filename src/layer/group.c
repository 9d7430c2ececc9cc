#include "layer/group.h"

bool clpad_original_local_size(const clpad_launch *l, size_t local[3]) {
    cl_int (*suggest)(cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *) =
        l->subject->station->suggest_local_size;
    return suggest && !suggest(l->queue, l->handle, l->dimensions, l->offset, l->global, local);
}

/* PoCL's threads have the default size, which src/relay/stack.c has raised. */
static size_t stack_size(const clpad_station *station) {
    pthread_attr_t attributes;
    size_t bytes = 0;
    if (station->runs_on_caller ? pthread_getattr_np(pthread_self(), &attributes)
                                : pthread_getattr_default_np(&attributes))
        return 0;
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
    return bytes;
}

bool clpad_twin_fits_stack(const clpad_launch *l) {
    enum { ALWAYS_THERE = 1 << 20 };
    const clpad_station *station = l->subject->station;
    double items = l->local ? (double)clpad_launch_group_size(l) : 1;
    for (cl_uint d = 0; !l->local && d < l->dimensions; d++) items *= (double)l->global[d];
    if (items > (double)station->largest_group) items = (double)station->largest_group;
    double bytes = items * (double)l->subject->recipe->stack_bytes;
    return bytes < ALWAYS_THERE || bytes < (double)stack_size(station);
}
