/* Launching. When neither the counts nor the group size have changed, a launch is a lock, a few comparisons and the
 * driver's enqueue; one that uses the pool also sets a new ticket. */
#include "library/kernel.h"

#include <stdlib.h>
#include <string.h>

enum { PICKED_GROUP = 256, SMALLEST_GOOD_GROUP = 32 };

/* library/source.h lists the arguments that follow the user's. */
static cl_uint after_arrays(const clpad_kernel *k) {
    return (cl_uint)(k->source.target->parameter_count + k->source.target->array_count);
}

static cl_int set_pool(const clpad_kernel *k, const clpad_lease *lease) {
    return clSetKernelArg(k->active->kernel, after_arrays(k), sizeof(cl_mem), &lease->buffer);
}

static cl_int set_shape(const clpad_kernel *k, size_t index) {
    const clpad_signature *s = k->source.target;
    const clpad_placement *p = &k->placement;
    uint64_t count = k->sizing ? k->sizing->counts[index] : k->arrays[index].count;
    cl_uint8 shape = {{count, p->layout.offsets[index], p->slots, p->lanes, k->ticket, p->open_slots}};
    size_t size = p->slots && index == s->array_count - 1 ? sizeof(cl_uint8) : sizeof(cl_uint2);
    return clSetKernelArg(k->active->kernel, (cl_uint)(s->parameter_count + index), size, &shape);
}

static cl_int set_hidden_arguments(const clpad_kernel *k) {
    const clpad_layout *layout = &k->placement.layout;
    cl_kernel kernel = k->active->kernel;
    cl_uint at = after_arrays(k);
    cl_int error = CL_SUCCESS;
    for (size_t i = 0; i < k->source.target->array_count && !error; i++) error = set_shape(k, i);
    if (layout->spilled) {
        if (!error && k->lease) error = set_pool(k, k->lease);
        if (!error) error = clSetKernelArg(kernel, at + 1, sizeof(cl_uint), &(cl_uint){layout->slot.bytes});
        at += 2;
    }
    if (!error && layout->local.bytes && !k->active->form.static_bytes)
        error = clSetKernelArg(kernel, at, layout->local.bytes + layout->local.slack, NULL);
    return error;
}

cl_int clpad_bind(clpad_kernel *k, const clpad_placement *placement) {
    k->bound = false;
    k->placement = *placement;
    cl_int error = clpad_activate(k, placement->variant);
    if (error) return error;
    error = set_hidden_arguments(k);
    if (error) return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot pass its arrays", k->source.target->name);
    k->bound = true;
    return CL_SUCCESS;
}

static bool counts_follow_group(const clpad_kernel *k) { return k->sizing && k->sizing->manifest.uses_local_size; }

/* The largest sizes that divide the range, in a group that keeps the arrays local if a fair one does. */
static cl_int pick_local_size(clpad_kernel *k, const clpad_launch_sizes *range) {
    size_t global[3] = {1, 1, 1};
    memcpy(global, range->global, range->dimensions * sizeof *global);
    if (k->picked.valid && !memcmp(global, k->picked.global, sizeof global)) return CL_SUCCESS;

    size_t room = k->limits.kernel_group < PICKED_GROUP ? k->limits.kernel_group : PICKED_GROUP;
    if (!counts_follow_group(k)) {
        clpad_plan_request request;
        cl_int error = clpad_make_request(k, 1, 0, &request);
        if (error) return error;
        size_t fitting = clpad_largest_local_group(&request, room);
        if (fitting >= SMALLEST_GOOD_GROUP || (fitting && k->pinned_local)) room = fitting;
    }
    for (size_t d = 0; d < 3; d++) {
        size_t size = room < k->limits.item_sizes[d] ? room : k->limits.item_sizes[d];
        while (size > 1 && global[d] % size) size--;
        k->picked.global[d] = global[d];
        k->picked.local[d] = size;
        if (size) room /= size;
    }
    k->picked.valid = true;
    return CL_SUCCESS;
}

static cl_int fail_for_unset_argument(const clpad_kernel *k) {
    size_t i = 0;
    while (k->arguments[i].stamp) i++;
    return CLPAD_FAIL(CL_INVALID_KERNEL_ARGS, "kernel '%s': argument %zu, '%s', is not set", k->source.target->name, i,
                      k->source.target->parameters[i].name);
}

cl_int clpad_prepare_range(clpad_kernel *k, clpad_launch_sizes *range, size_t *group_size) {
    const char *name = k->source.target->name;
    if (range->dimensions < 1 || range->dimensions > 3)
        return CLPAD_FAIL(CL_INVALID_WORK_DIMENSION, "kernel '%s': %u dimensions, not 1 to 3", name, range->dimensions);
    if (!range->global) return CLPAD_FAIL(CL_INVALID_GLOBAL_WORK_SIZE, "kernel '%s': the global size is NULL", name);
    if (k->unset_arguments) return fail_for_unset_argument(k);
    if (!range->local && k->limits.required[0]) range->local = k->limits.required;
    cl_int error = k->sizing && !counts_follow_group(k) ? clpad_size_arrays(k, range) : CL_SUCCESS;
    if (error) return error;
    if (!range->local) {
        if ((error = pick_local_size(k, range))) return error;
        range->local = k->picked.local;
    }
    *group_size = 1;
    for (cl_uint d = 0; d < range->dimensions; d++)
        if (__builtin_mul_overflow(*group_size, range->local[d], group_size))
            return CLPAD_FAIL(CL_INVALID_WORK_GROUP_SIZE, "kernel '%s': the local size overflows", name);
    return counts_follow_group(k) ? clpad_size_arrays(k, range) : CL_SUCCESS;
}

static cl_int enqueue(const clpad_kernel *k, cl_command_queue queue, const clpad_launch_sizes *r, cl_uint wait_count,
                      const cl_event *waits, cl_event *event) {
    cl_int error = clEnqueueNDRangeKernel(queue, k->active->kernel, r->dimensions, r->offset, r->global, r->local,
                                          wait_count, waits, event);
    if (!error) return CL_SUCCESS;
    return CLPAD_FAIL_DRIVER(
        error, "kernel '%s': the driver refused a launch with groups of %zu and %llu bytes of local memory",
        k->source.target->name, k->placement.group_size, (unsigned long long)k->placement.layout.local_total);
}

void clpad_end_lease(clpad_kernel *k, bool reusable) {
    if (!k->lease) return;
    cl_event marker = NULL;
    if (reusable && !clEnqueueMarkerWithWaitList(k->lease_queue, 0, NULL, &marker)) {
        clpad_pool_return(k->pool, k->lease, marker);
        clReleaseEvent(marker);
    } else {
        clpad_pool_discard(k->pool, k->lease);
    }
    clReleaseCommandQueue(k->lease_queue);
    k->lease = NULL;
    k->lease_queue = NULL;
}

static cl_int take_lease(clpad_kernel *k, cl_command_queue queue, cl_uint wait_count, const cl_event *waits,
                         clpad_lease **lease) {
    cl_int error = clpad_pool_lease_ordered(k->pool, queue, k->placement.pool_bytes, wait_count, waits, lease);
    if (!error) error = set_pool(k, *lease);
    if (!error) return CL_SUCCESS;
    clpad_pool_return(k->pool, *lease, NULL);
    return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot get a pool of %llu bytes beside those of launches in flight",
                             k->source.target->name, (unsigned long long)k->placement.pool_bytes);
}

/* On an out-of-order queue each launch has a lease of its own, which ends with its event. */
static cl_int launch_out_of_order(clpad_kernel *k, cl_command_queue queue, const clpad_launch_sizes *range,
                                  cl_uint wait_count, const cl_event *waits, cl_event *event) {
    clpad_lease *lease;
    cl_event done = NULL, *all = malloc(((size_t)wait_count + 1) * sizeof *all);
    cl_int error = all ? take_lease(k, queue, wait_count, waits, &lease) : CLPAD_FAIL_MEMORY();
    if (!error) {
        if (wait_count) memcpy(all, waits, wait_count * sizeof *all);
        if (lease->after) all[wait_count++] = lease->after;
        error = enqueue(k, queue, range, wait_count, wait_count ? all : NULL, &done);
        clpad_pool_return(k->pool, lease, error ? NULL : done);
    }
    free(all);
    if (error) return error;
    if (event)
        *event = done;
    else
        clReleaseEvent(done);
    return CL_SUCCESS;
}

cl_int clpad_launch(clpad_kernel *k, cl_command_queue queue, const clpad_launch_sizes *range, cl_uint wait_count,
                    const cl_event *waits, cl_event *event) {
    if (!k->placement.slots) return enqueue(k, queue, range, wait_count, waits, event);

    if (!++k->ticket) k->ticket = 1; /* 0 is what a free lock holds */
    cl_int error = set_shape(k, k->source.target->array_count - 1);
    if (error) return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot pass its arrays", k->source.target->name);
    if (queue != k->lease_queue || k->lease->size < k->placement.pool_bytes) {
        cl_command_queue_properties properties;
        error = clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
        if (error) return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot query the queue", k->source.target->name);
        clpad_end_lease(k, queue != k->lease_queue);
        if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
            return launch_out_of_order(k, queue, range, wait_count, waits, event);
        /* No wait list: this launch may yet be refused, and the lease then serves others that lack its waits. */
        clpad_lease *lease;
        if ((error = take_lease(k, queue, 0, NULL, &lease))) return error;
        k->lease = lease;
        clRetainCommandQueue(k->lease_queue = queue);
    }
    return enqueue(k, queue, range, wait_count, waits, event);
}

cl_int clpad_enqueue(cl_command_queue queue, clpad_kernel *k, cl_uint dimensions, const size_t *global_offset,
                     const size_t *global_size, const size_t *local_size, cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event) {
    if (!queue || !k) return CLPAD_FAIL_NULL("queue and kernel");
    if (!wait_count != !wait_list)
        return CLPAD_FAIL(CL_INVALID_EVENT_WAIT_LIST,
                          "clpad_enqueue: wait_list must be NULL exactly when wait_count is 0");
    clpad_launch_sizes range = {dimensions, global_offset, global_size, local_size, queue, wait_count, wait_list};
    size_t group_size = 0;
    pthread_mutex_lock(&k->mutex);
    cl_int error = clpad_prepare_range(k, &range, &group_size);
    if (!error && !(k->bound && k->placement.group_size == group_size)) {
        clpad_placement placement;
        error = clpad_decide(k, group_size, NULL, &placement);
        if (!error) error = clpad_bind(k, &placement);
    }
    if (!error) error = clpad_launch(k, queue, &range, wait_count, wait_list, event);
    pthread_mutex_unlock(&k->mutex);
    return error;
}
