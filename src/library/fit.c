/* The largest group or count that fits, by bisection over the planner itself, so that the two cannot disagree. */
#include "library/kernel.h"

#include <string.h>

static void send_unpinned(clpad_plan_request *r, clpad_place place) {
    for (size_t i = 0; i < r->array_count; i++) {
        clpad_array_set unpinned = (clpad_array_set)1 << i & ~(r->pinned_local | r->pinned_pool);
        if (place == CLPAD_LOCAL) r->pinned_local |= unpinned;
        if (place == CLPAD_POOL) r->pinned_pool |= unpinned;
    }
}

/* The largest value from `least` to `most` for `*knob`, a number that the request refers to. If there is none, returns
 * 0 with the knob at `least`. */
static uint64_t largest(const clpad_plan_request *request, uint64_t *knob, uint64_t least, uint64_t most) {
    uint64_t best = 0;
    for (uint64_t low = least; low <= most;) {
        clpad_layout layout;
        *knob = low + (most - low) / 2;
        if (clpad_plan_layout(request, &layout) == CLPAD_PLAN_FITS) {
            best = *knob;
            low = best + 1;
        } else {
            most = *knob - 1;
        }
    }
    *knob = least;
    return best;
}

size_t clpad_largest_local_group(const clpad_plan_request *request, size_t most) {
    clpad_plan_request trial = *request;
    send_unpinned(&trial, CLPAD_LOCAL);
    return largest(&trial, &trial.group_size, 1, most);
}

/* A formula need not grow with the group, so there is nothing to bisect. */
static cl_int find_compiled_group_size(clpad_kernel *k, clpad_place place, size_t *group_size) {
    size_t required = k->limits.required[0] * k->limits.required[1] * k->limits.required[2];
    for (size_t size = required ? required : k->limits.kernel_group;; size--) {
        clpad_plan_request request;
        cl_int error = clpad_size_for_group(k, size);
        if (!error) error = clpad_make_request(k, size, 0, &request);
        if (!error) send_unpinned(&request, place);
        if (!error && clpad_plan_layout(&request, &(clpad_layout){0}) == CLPAD_PLAN_FITS) {
            *group_size = size;
            return CL_SUCCESS;
        }
        if (required || size <= 1) return error ? error : clpad_fail_to_fit(k, &request);
    }
}

static cl_int find_group_size(clpad_kernel *k, clpad_place place, size_t *group_size) {
    if (k->sizing) return find_compiled_group_size(k, place, group_size);
    clpad_plan_request request;
    cl_int error = clpad_make_request(k, 1, 0, &request);
    if (error) return error;
    send_unpinned(&request, place);
    size_t required = k->limits.required[0] * k->limits.required[1] * k->limits.required[2];
    *group_size =
        largest(&request, &request.group_size, required ? required : 1, required ? required : k->limits.kernel_group);
    return *group_size ? CL_SUCCESS : clpad_fail_to_fit(k, &request);
}

static cl_int find_count(const clpad_kernel *k, const char *array, size_t group_size, clpad_place place,
                         size_t *count) {
    size_t index;
    clpad_plan_request request;
    cl_int error = clpad_find_array(k, array, &index);
    if (!error && k->sizing)
        error = CLPAD_FAIL(CL_INVALID_OPERATION, "kernel '%s': array '%s' has its size from the kernel's own formula",
                           k->source.target->name, array);
    if (!error) error = clpad_check_group_size(k, group_size);
    if (!error) error = clpad_make_request(k, group_size, (clpad_array_set)1 << index, &request);
    if (error) return error;
    send_unpinned(&request, place);
    clpad_plan_array arrays[CLPAD_MOST_ARRAYS];
    memcpy(arrays, k->arrays, sizeof arrays);
    request.arrays = arrays;
    *count = largest(&request, &arrays[index].count, 1, CLPAD_MOST_SLOT_BYTES);
    return *count ? CL_SUCCESS : clpad_fail_to_fit(k, &request);
}

cl_int clpad_max_group_size(clpad_kernel *k, clpad_place place, size_t *group_size) {
    if (group_size) *group_size = 0;
    if (!k || !group_size) return CLPAD_FAIL_NULL("kernel and group_size");
    if ((unsigned)place > CLPAD_POOL)
        return CLPAD_FAIL(CL_INVALID_VALUE, "%s: %d is not a place", __func__, (int)place);
    pthread_mutex_lock(&k->mutex);
    cl_int error = find_group_size(k, place, group_size);
    pthread_mutex_unlock(&k->mutex);
    return error;
}

cl_int clpad_max_count(clpad_kernel *k, const char *array, size_t group_size, clpad_place place, size_t *count) {
    if (count) *count = 0;
    if (!k || !array || !count) return CLPAD_FAIL_NULL("kernel, array and count");
    if ((unsigned)place > CLPAD_POOL)
        return CLPAD_FAIL(CL_INVALID_VALUE, "%s: %d is not a place", __func__, (int)place);
    pthread_mutex_lock(&k->mutex);
    cl_int error = find_count(k, array, group_size, place, count);
    pthread_mutex_unlock(&k->mutex);
    return error;
}
