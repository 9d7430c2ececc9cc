#include "layer/launch/group.h"

bool clpad_original_local_size(const clpad_launch *l, size_t local[3]) {
    cl_int (*suggest)(cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *) =
        l->checked->state->suggest_local_size;
    return suggest && !suggest(l->queue, l->handle, l->dimensions, l->offset, l->global, local);
}

size_t clpad_sub_group_size(const clpad_launch *l, cl_kernel kernel) {
    size_t size = 0;
    if (l->checked->plan->uses_sub_groups && l->local && clpad_next.clGetKernelSubGroupInfo)
        clpad_next.clGetKernelSubGroupInfo(kernel, l->checked->state->device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                                           l->dimensions * sizeof *l->local, l->local, sizeof size, &size, NULL);
    return size;
}

static bool has_divisor(size_t side, size_t most, size_t least) {
    while (most >= least && side % most) most--;
    return most >= least;
}

/* A driver keeps to its nominal limit, unless a side of the range has no divisor near that: 2,991 work-items run in
 * groups of 997 if the registers allow, and else in groups of 3. */
size_t clpad_group_to_allow(const clpad_launch *l) {

    const clpad_device_state *state = l->checked->state;
    size_t nominal = state->driver.facts.nominal_group_limit;
    if (l->local) return clpad_launch_group_size(l);
    for (cl_uint d = 0; nominal > 1 && l->global && d < l->dimensions && l->dimensions <= 3; d++)
        if (!has_divisor(l->global[d], nominal, nominal / 2) &&
            has_divisor(l->global[d], state->largest_group, nominal + 1))
            return state->largest_group;
    return 0;
}

/* Following a shadow's values can take all the registers that there are, and so few work-items hide no latency. A
 * kernel that needs a quarter of them itself is better off with half, if it has the work-items for that. */
static size_t crowd_for(const clpad_launch *l) {
    clpad_checked_kernel *checked = l->checked;
    const clpad_device_state *state = checked->state;
    size_t crowd = state->largest_group / 2;
    double items = 1;
    for (cl_uint d = 0; d < l->dimensions; d++) items *= (double)l->global[d];
    if (items < (double)(crowd * state->compute_units)) return 0;
    return clpad_checked_kernel_true_limit(checked, l->kernel) >= state->largest_group ? crowd : 0;
}

bool clpad_make_room(const clpad_launch *l, bool is_tuned, clpad_text *options) {
    const clpad_device_state *state = l->checked->state;
    if (!state->driver.make_room_for_group) return false;
    size_t items = clpad_group_to_allow(l), limit = l->checked->largest_group;
    if (!l->local && limit && items > limit) items = limit;
    bool is_needed = items > state->driver.facts.nominal_group_limit;
    if (!is_needed) items = is_tuned ? crowd_for(l) : 0;
    if (items) state->driver.make_room_for_group(state->device, items, options);
    return is_needed && options->length;
}

/* The driver's threads have the default size, which src/relay/stack.c has raised. */
static size_t stack_size(const clpad_device_state *state) {
    pthread_attr_t attributes;
    size_t bytes = 0;
    if (state->driver.facts.runs_on_caller ? pthread_getattr_np(pthread_self(), &attributes)
                                           : pthread_getattr_default_np(&attributes))
        return 0;
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
    return bytes;
}

bool clpad_twin_fits_stack(const clpad_launch *l) {
    enum { ALWAYS_THERE = 1 << 20 };
    const clpad_device_state *state = l->checked->state;
    double items = l->local ? (double)clpad_launch_group_size(l) : 1;
    for (cl_uint d = 0; !l->local && d < l->dimensions; d++) items *= (double)l->global[d];
    if (items > (double)state->largest_group) items = (double)state->largest_group;
    double bytes = items * (double)l->checked->plan->stack_bytes;
    return bytes < ALWAYS_THERE || bytes < (double)stack_size(state);
}
