#include "layer/launch/extras.h"

#include "layer/launch/checked_kernel.h"

#include <stdlib.h>
#include <string.h>

cl_int clpad_extras_borrow(clpad_extras *x, const clpad_watch *watch, const uint64_t *svm) {
    const uint64_t sizes[] = {[CLPAD_LEDGER_POOL] = x->binding->ledger_bytes,
                              [CLPAD_SCRATCH_POOL] = x->binding->scratch_bytes,
                              [CLPAD_STAMP_POOL] = x->binding->stamp_bytes};
    const clpad_launch *l = x->launch;
    clpad_device_state *state = l->checked->state;
    cl_int error;
    x->log = clpad_log_take(state, x->binding->log_bytes, watch, x->seeks_verdict, &error);
    if (!error) clpad_log_begin(x->log, l->order);
    if (!error && svm)
        x->svm_table = clpad_next.clCreateBuffer(state->context, CL_MEM_COPY_HOST_PTR, (1 + 2 * svm[0]) * sizeof *svm,
                                                 (void *)svm, &error);
    for (clpad_pool_use use = 0; !error && use < CLPAD_POOL_COUNT; use++) {
        if (!sizes[use]) continue;
        x->pools[use] = clpad_device_state_pool(state, use);
        error = x->pools[use] ? clpad_pool_lease_ordered(x->pools[use], l->queue, sizes[use], l->wait_count, l->waits,
                                                         &x->leases[use])
                              : CL_OUT_OF_HOST_MEMORY;
    }
    return error;
}

cl_int clpad_extras_set(const clpad_extras *x, cl_kernel kernel) {
    cl_mem buffers[CLPAD_POOL_COUNT];
    for (size_t i = 0; i < CLPAD_POOL_COUNT; i++) buffers[i] = x->leases[i] ? x->leases[i]->buffer : NULL;
    const struct {
        size_t size;
        const void *value;
    } values[] = {
        [CLPAD_EXTRA_LOG] = {sizeof(cl_mem), &x->log->buffer},
        [CLPAD_EXTRA_WORDS] = {x->binding->word_count * sizeof *x->binding->words, x->binding->words},
        [CLPAD_EXTRA_SVM] = {sizeof(cl_mem), &x->svm_table},
        [CLPAD_EXTRA_LEDGER] = {sizeof(cl_mem), &buffers[CLPAD_LEDGER_POOL]},
        [CLPAD_EXTRA_SCRATCH] = {sizeof(cl_mem), &buffers[CLPAD_SCRATCH_POOL]},
        [CLPAD_EXTRA_STAMPS] = {sizeof(cl_mem), &buffers[CLPAD_STAMP_POOL]},
        [CLPAD_EXTRA_SHADOW] = {x->binding->shadow_bytes, NULL},
    };
    cl_uint count = x->binding->shadow_bytes ? CLPAD_EXTRA_COUNT : CLPAD_EXTRA_SHADOW;
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; !error && i < count; i++)
        error =
            clpad_next.clSetKernelArg(kernel, x->launch->kernel->argument_count + i, values[i].size, values[i].value);
    if (!error && x->home)
        error =
            clpad_next.clSetKernelArg(kernel, x->launch->kernel->argument_count + count++, sizeof(cl_mem), &x->home);
    if (error || !x->binding->takes_maps) return error;
    return clpad_loan_set(x->loan, kernel, x->launch->kernel->argument_count + count);
}

/* The pool may have chosen the buffer because its last user is among the launch's waits, so the fill has those too. */
static cl_int clear_stamps(clpad_extras *x, const clpad_launch *l) {
    static const cl_uint zeros[4];
    return clpad_next.clEnqueueFillBuffer(l->queue, x->leases[CLPAD_STAMP_POOL]->buffer, zeros, sizeof zeros, 0,
                                          x->binding->cleared_bytes, l->wait_count, l->wait_count ? l->waits : NULL,
                                          &x->clearing);
}

/* On an out-of-order queue, the launch also waits for the last user of a buffer that it shares. */
cl_int clpad_extras_launch(clpad_extras *x, cl_kernel kernel, cl_event *event) {
    clpad_launch ordered = *x->launch;
    bool waits_longer = x->leases[CLPAD_STAMP_POOL];
    for (size_t i = 0; i < CLPAD_POOL_COUNT; i++) waits_longer |= x->leases[i] && x->leases[i]->after;
    if (!waits_longer || !ordered.wait_count != !ordered.waits) return clpad_launch_enqueue(&ordered, kernel, event);

    cl_event *waits = calloc(ordered.wait_count + CLPAD_POOL_COUNT + 1, sizeof *waits);
    if (!waits) return CL_OUT_OF_HOST_MEMORY;
    if (ordered.wait_count) memcpy(waits, ordered.waits, ordered.wait_count * sizeof *waits);
    ordered.waits = waits;
    for (size_t i = 0; i < CLPAD_POOL_COUNT; i++)
        if (x->leases[i] && x->leases[i]->after) waits[ordered.wait_count++] = x->leases[i]->after;
    cl_int error = x->leases[CLPAD_STAMP_POOL] ? clear_stamps(x, &ordered) : CL_SUCCESS;
    if (x->clearing) waits[ordered.wait_count++] = x->clearing;
    if (!error) error = clpad_launch_enqueue(&ordered, kernel, event);
    free(waits);
    return error;
}

void clpad_extras_return(clpad_extras *x, cl_event event) {
    for (size_t i = 0; i < CLPAD_POOL_COUNT; i++)
        if (x->leases[i])
            clpad_pool_return(x->pools[i], x->leases[i], !event && i == CLPAD_STAMP_POOL ? x->clearing : event);
    /* Whoever waits for the stamps to be free cannot flush this queue. */
    if (x->clearing) clpad_next.clFlush(x->launch->queue), clpad_next.clReleaseEvent(x->clearing);
    if (x->svm_table) clpad_next.clReleaseMemObject(x->svm_table);
    if (event) clpad_log_enqueued(x->log);
    if (x->log && !event) clpad_log_return(x->launch->checked->state, x->log, true);
}
