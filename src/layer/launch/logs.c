/* A CPU's driver needs a free thread even to copy four bytes, so a read would wait for all later kernels. There a log
 * lies in the host's memory. OpenCL does not promise that the device works in it, but every twin writes its group's
 * size there, which shows whether it did. */
#include "layer/launch/logs.h"

#include "checks/twin.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096, LONGEST_PAST = 32 };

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
    log->holders = 1;
    log->size = size;
    if ((log->buffer = make_buffer(state, log, watch, error))) return log;
    free(log);
    return NULL;
}

void clpad_log_release(clpad_log *log) {
    if (!log || --log->holders) return;
    clpad_next.clReleaseMemObject(log->buffer);
    free(log);
}

void clpad_log_return(clpad_device_state *state, clpad_log *log, bool clean) {
    if (!clean || log->size != CLPAD_LOG_BYTES) {
        clpad_log_release(log);
        return;
    }
    if (log->shared) log->shared[__CK_LOG_SIZE] = 0;
    pthread_mutex_lock(&state->mutex);
    log->next = state->free_logs;
    state->free_logs = log;
    pthread_mutex_unlock(&state->mutex);
}

void clpad_logs_free(clpad_device_state *state) {
    for (clpad_log *log; (log = state->free_logs);) {
        state->free_logs = log->next;
        clpad_log_release(log);
    }
    clpad_log_release(state->latest.log);
}

static struct clpad_forerunner exchange_latest(clpad_device_state *state, struct clpad_forerunner next) {
    pthread_mutex_lock(&state->mutex);
    struct clpad_forerunner old = state->latest;
    state->latest = next;
    pthread_mutex_unlock(&state->mutex);
    return old;
}

/* The earlier log may be harvested and used again before this launch reads it. Its bit is then of no interest. */
clpad_log *clpad_log_follow(clpad_device_state *state, clpad_log *log, uint64_t queue) {
    static _Atomic uint64_t launches;
    log->launch = ++launches, log->earlier = 0;
    if (!state->driver.facts.reads_beside_launches) return NULL;
    struct clpad_forerunner latest = exchange_latest(state, (struct clpad_forerunner){0});
    if (latest.queue != queue || latest.log == log) return clpad_log_release(latest.log), NULL;
    log->earlier = latest.launch;
    return latest.log;
}

void clpad_log_lead(clpad_device_state *state, clpad_log *log, uint64_t queue) {
    if (!state->driver.facts.reads_beside_launches || !queue) return;
    log->holders++;
    clpad_log_release(exchange_latest(state, (struct clpad_forerunner){log, queue, log->launch}).log);
}

/* The last of the row that starts at `log`, which is `*past` further on. */
static clpad_log *end_of_row(clpad_log *log, unsigned *past) {
    for (*past = 0; *past < LONGEST_PAST && log->next && clpad_log_follows(log->next, log); ++*past) log = log->next;
    return log;
}

void clpad_logs_glance(const clpad_device_state *state, clpad_log *list) {
    bool is_outstanding = false;
    unsigned past;
    for (clpad_log *last = list; last; last = last->next) {
        last = end_of_row(last, &past);
        memset(last->head, 0xFF, sizeof last->head);
        if (clpad_log_is_at_hand(last))
            memcpy(last->head, last->shared, sizeof last->head);
        else if (!clpad_next.clEnqueueReadBuffer(state->queue, last->buffer, !last->next, 0, sizeof last->head,
                                                 last->head, 0, NULL, NULL))
            is_outstanding = last->next;
    }
    if (is_outstanding) clpad_next.clFinish(state->queue);
    for (clpad_log *log = list; log; log = log->next) {
        const clpad_log *last = end_of_row(log, &past);
        for (; past--; log = log->next) log->head[__CK_LOG_USED] = last->head[__CK_LOG_PAST] >> past & 1;
    }
}

bool clpad_log_is_at_hand(const clpad_log *log) { return log->shared && log->shared[__CK_LOG_SIZE]; }
