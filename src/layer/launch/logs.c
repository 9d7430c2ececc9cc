/* A CPU's driver needs a free thread even to copy four bytes, so a read would wait for all later kernels. There a log
 * lies in the host's memory. OpenCL does not promise that the device works in it, but every twin writes its group's
 * size there, which shows whether it did. */
#include "layer/launch/logs.h"

#include "checks/twin.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096 };

static void free_shared(cl_mem buffer, void *memory) {
    (void)buffer;
    free(memory);
}

void clpad_log_wipe(const clpad_log *log, void *memory) {
    memset(memory, 0, CLPAD_LOG_BYTES);
    ((uint32_t *)memory)[__CK_LOG_LEANS] = !log->seeks_verdict;
    memcpy((uint32_t *)memory + __CK_LOG_BELL, &log->bell.address, sizeof log->bell.address);
}

static cl_mem make_buffer(const clpad_device_state *state, clpad_log *log, const clpad_watch *watch, cl_int *error) {
    *error = CL_OUT_OF_HOST_MEMORY;
    char *memory = calloc(1, log->size + PAGE), *zeros = memory ? memory + PAGE - (uintptr_t)memory % PAGE : NULL;
    if (zeros) clpad_log_wipe(log, zeros);
    if (zeros && watch) clpad_watch_seed(watch, zeros, log->size);
    cl_mem_flags flags = state->driver.facts.is_cpu ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
    cl_mem buffer = memory ? clpad_next.clCreateBuffer(state->context, flags, log->size, zeros, error) : NULL;
    if (buffer && state->driver.facts.is_cpu) {
        log->shared = (uint32_t *)(void *)zeros;
        if (!(*error = clpad_next.clSetMemObjectDestructorCallback(buffer, free_shared, memory))) return buffer;
        clpad_next.clReleaseMemObject(buffer);
        buffer = NULL;
    }
    free(memory);
    return buffer;
}

clpad_log *clpad_log_take(clpad_device_state *state, size_t size, const clpad_watch *watch, bool seeks_verdict,
                          cl_int *error) {
    pthread_mutex_lock(&state->mutex);
    clpad_log *log = size == CLPAD_LOG_BYTES ? state->free_logs[seeks_verdict] : NULL;
    if (log) state->free_logs[seeks_verdict] = log->next;
    pthread_mutex_unlock(&state->mutex);
    *error = log ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    if (log || !(log = calloc(1, sizeof *log))) return log;
    log->size = size, log->seeks_verdict = seeks_verdict;
    if (size == CLPAD_LOG_BYTES) log->bell = clpad_bell_take(state);
    if ((log->buffer = make_buffer(state, log, watch, error))) return log;
    free(log);
    return NULL;
}

void clpad_log_release(clpad_log *log) {
    if (!log) return;
    clpad_next.clReleaseMemObject(log->buffer);
    free(log);
}

void clpad_log_return(clpad_device_state *state, clpad_log *log, bool clean) {
    if (!clean || log->size != CLPAD_LOG_BYTES) {
        clpad_log_release(log);
        return;
    }
    if (log->shared) log->shared[__CK_LOG_SIZE] = 0;
    if (log->bell.word) *log->bell.word = 0;
    pthread_mutex_lock(&state->mutex);
    log->next = state->free_logs[log->seeks_verdict];
    state->free_logs[log->seeks_verdict] = log;
    pthread_mutex_unlock(&state->mutex);
}

clpad_log *clpad_log_take_spare(clpad_device_state *state) {
    clpad_log **list = &state->free_logs[!state->free_logs[0]], *log = *list;
    if (log) *list = log->next;
    return log;
}

void clpad_logs_free(clpad_device_state *state) {
    for (clpad_log *log; (log = clpad_log_take_spare(state));) clpad_log_release(log);
    clpad_bells_free(state);
}

static _Atomic uint64_t moments;

void clpad_log_begin(clpad_log *log, uint64_t queue) { log->queue = queue, log->begun = ++moments; }

void clpad_log_enqueued(clpad_log *log) { log->enqueued = ++moments; }

/* One with a watch or a trace is always used. */
void clpad_logs_glance(const clpad_device_state *state, clpad_log *list) {
    bool is_outstanding = false;
    for (clpad_log *log = list; log; log = log->next) {
        log->is_used = 1;
        if (log->bell.word)
            log->is_used = *log->bell.word;
        else if (clpad_log_is_at_hand(log))
            log->is_used = log->shared[__CK_LOG_USED];
        else if (log->size == CLPAD_LOG_BYTES &&
                 !clpad_next.clEnqueueReadBuffer(state->queue, log->buffer, !log->next,
                                                 __CK_LOG_USED * sizeof log->is_used, sizeof log->is_used,
                                                 &log->is_used, 0, NULL, NULL))
            is_outstanding = log->next;
    }
    if (is_outstanding) clpad_next.clFinish(state->queue);
}

bool clpad_log_is_at_hand(const clpad_log *log) { return log->shared && log->shared[__CK_LOG_SIZE]; }
