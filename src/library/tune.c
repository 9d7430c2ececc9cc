/* The tuner. Candidates are the automatic placement, all free arrays in the pool, and each of the first few alone in
 * the pool; those that spill are tried with several numbers of slots. Every run starts from a fresh copy of the user's
 * buffers, as a kernel may change its own input. */
#include "base/cache.h"
#include "cl/probe.h"
#include "library/kernel.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS = 3, MOST_SINGLES = 8, MOST_SLOTS_PER_UNIT = 32 };

/* A candidate must beat the best so far by this much, so that noise does not displace the automatic choice. */
static const double CLEAR_GAIN = 0.97;

/* One buffer argument. Those that share memory, as the same buffer or as sub-buffers, share one copy. */
typedef struct {
    cl_mem original, root; /* the user's: the argument, and the whole buffer that it lies in */
    size_t root_size;
    cl_mem root_copy; /* only in the first argument with this root */
    cl_mem stand_in;
} buffer_copy;

typedef struct {
    clpad_kernel *k;
    const clpad_launch_sizes *range;
    size_t group_size;
    cl_command_queue queue;
    buffer_copy *copies;
    size_t copy_count; /* one for each ordinary parameter */
    clpad_choice best;
    cl_ulong best_time;
} tuner;

static cl_int copy_buffer(tuner *t, size_t index) {
    buffer_copy *c = &t->copies[index];
    cl_buffer_region region;
    cl_int error = clGetMemObjectInfo(c->original, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof c->root, &c->root, NULL);
    if (!c->root) c->root = c->original;
    if (!error) error = clGetMemObjectInfo(c->root, CL_MEM_SIZE, sizeof c->root_size, &c->root_size, NULL);
    if (!error) error = clGetMemObjectInfo(c->original, CL_MEM_OFFSET, sizeof region.origin, &region.origin, NULL);
    if (!error) error = clGetMemObjectInfo(c->original, CL_MEM_SIZE, sizeof region.size, &region.size, NULL);
    buffer_copy *first = t->copies;
    while (first->root != c->root) first++;
    if (!error && first == c)
        c->root_copy = clCreateBuffer(t->k->context, CL_MEM_READ_WRITE, c->root_size, NULL, &error);
    if (error) return error;
    if (c->original == c->root) return clRetainMemObject(c->stand_in = first->root_copy);
    c->stand_in = clCreateSubBuffer(first->root_copy, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    return error;
}

static cl_int swap_in_copies(tuner *t) {
    const clpad_signature *s = t->k->source.target;
    for (cl_uint i = 0; i < t->copy_count; i++) {
        const clpad_argument *a = &t->k->arguments[i];
        if (s->parameters[i].kind != CLPAD_PARAMETER_BUFFER || !a->value || a->size != sizeof(cl_mem)) continue;
        memcpy(&t->copies[i].original, a->value, sizeof(cl_mem));
        if (!t->copies[i].original) continue;
        cl_int error = copy_buffer(t, i);
        if (error)
            return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot copy '%s' for tuning", s->name, s->parameters[i].name);
        if ((error = clpad_store_argument(t->k, i, sizeof(cl_mem), &t->copies[i].stand_in, false))) return error;
    }
    return CL_SUCCESS;
}

static cl_int swap_out_copies(tuner *t) {
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < t->copy_count; i++) {
        buffer_copy *c = &t->copies[i];
        cl_int failure = c->stand_in ? clpad_store_argument(t->k, i, sizeof(cl_mem), &c->original, false) : CL_SUCCESS;
        if (failure) error = failure;
        if (c->stand_in) clReleaseMemObject(c->stand_in);
        if (c->root_copy) clReleaseMemObject(c->root_copy);
    }
    return error;
}

static cl_int run_once(tuner *t, cl_ulong *time) {
    const char *name = t->k->source.target->name;
    for (const buffer_copy *c = t->copies; c < t->copies + t->copy_count; c++) {
        cl_int error = c->root_copy
                           ? clEnqueueCopyBuffer(t->queue, c->root, c->root_copy, 0, 0, c->root_size, 0, NULL, NULL)
                           : CL_SUCCESS;
        if (error) return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot copy a buffer for tuning", name);
    }
    cl_event event;
    cl_int error = clpad_launch(t->k, t->queue, t->range, 0, NULL, &event);
    if (error) return error;
    cl_ulong start = 0, end = 0;
    error = clWaitForEvents(1, &event);
    if (!error) error = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    if (!error) error = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(event);
    *time = end - start;
    return error ? CLPAD_FAIL_DRIVER(error, "kernel '%s': a launch for tuning failed", name) : CL_SUCCESS;
}

static cl_int time_candidate(tuner *t, clpad_choice choice, const clpad_placement *placement) {
    cl_int error = clpad_bind(t->k, placement);
    cl_ulong fastest = CL_ULONG_MAX;
    for (int run = 0; run < RUNS && !error; run++) {
        cl_ulong time = CL_ULONG_MAX;
        error = run_once(t, &time);
        if (time < fastest) fastest = time;
        if (run && fastest / 2 > t->best_time) break; /* hopeless even when warm */
    }
    if (!error && (double)fastest < CLEAR_GAIN * (double)t->best_time) {
        t->best = choice;
        t->best_time = fastest;
    }
    return error;
}

/* Tries one set of spilled arrays with each number of slots. A set that does not fit or compile is no candidate. */
static cl_int try_spill(tuner *t, clpad_array_set spill) {
    uint64_t automatic = 0, previous = 0;
    for (clpad_choice choice = {.spill = spill}; choice.slots_per_unit <= MOST_SLOTS_PER_UNIT;
         choice.slots_per_unit = choice.slots_per_unit ? 2 * choice.slots_per_unit : 1) {
        clpad_placement p;
        if (clpad_decide(t->k, t->group_size, &choice, &p)) return CL_SUCCESS;
        if (choice.slots_per_unit && (p.slots == automatic || p.slots == previous)) continue;
        if (!choice.slots_per_unit) automatic = p.open_slots == p.slots ? p.slots : 0;
        previous = p.slots;
        cl_int error = time_candidate(t, choice, &p);
        if (error) return error;
    }
    return CL_SUCCESS;
}

static cl_int try_candidates(tuner *t, clpad_array_set spilled) {
    const clpad_kernel *k = t->k;
    clpad_array_set movable = clpad_all_arrays(k) & ~k->pinned_local & ~spilled;
    cl_int error = try_spill(t, 0);
    if (!error && movable) error = try_spill(t, spilled | movable);
    if (k->together || __builtin_popcountll(movable) < 2) return error;
    for (int tried = 0; !error && movable && tried < MOST_SINGLES; tried++, movable &= movable - 1)
        error = try_spill(t, spilled | (movable & -movable));
    return error;
}

static cl_int measure(tuner *t, cl_command_queue queue, clpad_array_set spilled) {
    clpad_kernel *k = t->k;
    cl_int error = clFinish(queue);
    if (!error) t->queue = clCreateCommandQueue(k->context, k->device, CL_QUEUE_PROFILING_ENABLE, &error);
    if (error) return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot get a queue for tuning", k->source.target->name);
    t->copy_count = k->source.target->parameter_count;
    t->copies = calloc(t->copy_count + 1, sizeof *t->copies);
    error = t->copies ? swap_in_copies(t) : CLPAD_FAIL_MEMORY();
    if (!error) error = try_candidates(t, spilled);
    clFinish(t->queue);
    cl_int restored = t->copies ? swap_out_copies(t) : CL_SUCCESS;
    clpad_end_lease(k, false); /* it is as large as the largest candidate */
    clReleaseCommandQueue(t->queue);
    free(t->copies);
    return error ? error : restored;
}

static clpad_key stored_key(const clpad_kernel *k, const clpad_launch_sizes *range, clpad_key situation) {
    clpad_key key = situation;
    clpad_key_add_device(&key, k->device);
    clpad_key_add_string(&key, k->source.text);
    clpad_key_add_string(&key, k->source.target->name);
    clpad_key_add_string(&key, k->build_options);
    clpad_key_add(&key, range->global, range->dimensions * sizeof *range->global);
    clpad_key_add(&key, range->local, range->dimensions * sizeof *range->local);
    return key;
}

/* A file that the source includes may have changed since, so the stored choice must still be possible. */
static bool recall(tuner *t, clpad_key key) {
    clpad_text stored = {0};
    clpad_choice choice;
    clpad_placement placement;
    bool known = clpad_cache_get("tuning", key, &stored) && stored.length == sizeof choice;
    if (known) memcpy(&choice, stored.data, sizeof choice);
    clpad_text_free(&stored);
    if (!known || clpad_decide(t->k, t->group_size, &choice, &placement)) return false;
    t->best = choice;
    return true;
}

static cl_int adopt(clpad_kernel *k, clpad_key situation, clpad_choice choice) {
    clpad_tuning **link = &k->tunings;
    while (*link && !clpad_key_equal((*link)->situation, situation)) link = &(*link)->next;
    if (!*link && !(*link = clpad_arena_alloc(&k->arena, 1, sizeof **link))) return CLPAD_FAIL_MEMORY();
    (*link)->situation = situation;
    (*link)->choice = choice;
    return CL_SUCCESS;
}

static cl_int tune(clpad_kernel *k, cl_command_queue queue, clpad_launch_sizes range) {
    const clpad_signature *s = k->source.target;
    for (size_t i = 0; i < s->parameter_count; i++)
        if (s->parameters[i].kind == CLPAD_PARAMETER_OPAQUE || k->arguments[i].is_svm)
            return CLPAD_FAIL(CL_INVALID_OPERATION, "kernel '%s' cannot be tuned: '%s' is %s", s->name,
                              s->parameters[i].name,
                              k->arguments[i].is_svm ? "SVM" : "an image or pipe that it can change");
    tuner t = {.k = k, .range = &range, .best_time = CL_ULONG_MAX};
    clpad_placement placement;
    clpad_plan_request request;
    cl_int error = clpad_prepare_range(k, &range, &t.group_size);
    if (!error) error = clpad_decide(k, t.group_size, NULL, &placement);
    if (!error) error = clpad_decide(k, t.group_size, &(clpad_choice){0}, &placement);
    if (!error) error = clpad_make_request(k, t.group_size, 0, &request);
    if (error) return error;

    clpad_key situation = clpad_situation(&request), key = stored_key(k, &range, situation);
    if (!recall(&t, key)) {
        if ((error = measure(&t, queue, placement.layout.spilled))) return error;
        clpad_cache_put("tuning", key, &t.best, sizeof t.best);
    }
    return adopt(k, situation, t.best);
}

cl_int clpad_tune(cl_command_queue queue, clpad_kernel *k, cl_uint dimensions, const size_t *global_offset,
                  const size_t *global_size, const size_t *local_size) {
    if (!queue || !k) return CLPAD_FAIL_NULL("queue and kernel");
    pthread_mutex_lock(&k->mutex);
    cl_int error =
        tune(k, queue, (clpad_launch_sizes){dimensions, global_offset, global_size, local_size, queue, 0, NULL});
    k->bound = false;
    pthread_mutex_unlock(&k->mutex);
    return error;
}
