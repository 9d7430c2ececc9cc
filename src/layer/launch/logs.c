/* A CPU's driver needs a free thread even to copy four bytes, so a read would wait for all later kernels. There a log
 * lies in the host's memory. OpenCL does not promise that the device works in it, but every twin writes its group's
 * size there, which shows whether it did. */
#include "layer/launch/logs.h"

#include "checks/twin.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096 };

static void free_shared(cl_mem buffer, void *memory) {
    (void)buffer;
    free(memory);
}

static cl_mem make_buffer(const clpad_device_state *state, clpad_log *log, const clpad_watch *watch, cl_int *error) {
    *error = CL_OUT_OF_HOST_MEMORY;
    char *memory = calloc(1, log->size + PAGE), *zeros = memory ? memory + PAGE - (uintptr_t)memory % PAGE : NULL;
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

clpad_log *clpad_log_take(clpad_device_state *state, size_t size, const clpad_watch *watch, cl_int *error) {
    pthread_mutex_lock(&state->mutex);
    clpad_log *log = size == CLPAD_LOG_BYTES ? state->free_logs : NULL;
    if (log) state->free_logs = log->next;
    pthread_mutex_unlock(&state->mutex);
    *error = log ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    if (log || !(log = calloc(1, sizeof *log))) return log;
    log->size = size;
    if ((log->buffer = make_buffer(state, log, watch, error))) return log;
    free(log);
    return NULL;
}

void clpad_log_destroy(clpad_log *log) {
    clpad_next.clReleaseMemObject(log->buffer);
    free(log);
}

void clpad_log_return(clpad_device_state *state, clpad_log *log, bool clean) {
    if (!clean || log->size != CLPAD_LOG_BYTES) {
        clpad_log_destroy(log);
        return;
    }
    if (log->shared) log->shared[__CK_LOG_SIZE] = 0;
    pthread_mutex_lock(&state->mutex);
    log->next = state->free_logs;
    state->free_logs = log;
    pthread_mutex_unlock(&state->mutex);
}

bool clpad_log_is_at_hand(const clpad_log *log) { return log->shared && log->shared[__CK_LOG_SIZE]; }
