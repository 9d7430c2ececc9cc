#include "layer/launch/hidden.h"

#include "layer/launch/checked_kernel.h"
#include "layer/launch/logs.h"

#include <stdlib.h>

/* Guarded by the records' lock. */
typedef struct clpad_hidden {
    unsigned visits; /* launches under way or unharvested, and others who have entered */
    bool is_abandoned;
    clpad_device_state *states;
} hidden;

static void close_states(clpad_device_state *state) {
    for (clpad_device_state *next; state; state = next) {
        next = state->next;
        clpad_checked_kernels_free(state);
        clpad_logs_free(state);
        clpad_device_state_close(state);
    }
}

/* Enters the state for `device`, which is `fresh` if there is none yet. That may be NULL. */
static clpad_device_state *enter(clpad_context_record *context, cl_device_id device, clpad_device_state *fresh) {
    clpad_records_lock();
    hidden *all = context->hidden ? context->hidden : (context->hidden = calloc(1, sizeof *all));
    clpad_device_state *state = all ? all->states : NULL;
    while (state && state->device != device) state = state->next;
    if (all && !state && fresh) {
        fresh->owner = all;
        fresh->next = all->states;
        all->states = state = fresh;
    }
    if (state) all->visits++;
    clpad_records_unlock();
    return state;
}

clpad_device_state *clpad_hidden_enter(clpad_context_record *context, cl_device_id device) {
    clpad_device_state *state = enter(context, device, NULL);
    if (state) return state;
    clpad_device_state *fresh = clpad_device_state_open(context->handle, device);
    state = enter(context, device, fresh);
    if (state != fresh) close_states(fresh);
    return state;
}

void clpad_hidden_enter_again(clpad_device_state *state) {
    clpad_records_lock();
    state->owner->visits++;
    clpad_records_unlock();
}

static void let_go(hidden *all, bool abandons) {
    clpad_records_lock();
    all->is_abandoned |= abandons;
    all->visits -= !abandons;
    bool dead = all->is_abandoned && !all->visits;
    clpad_records_unlock();
    if (!dead) return;
    close_states(all->states);
    free(all);
}

void clpad_hidden_leave(clpad_device_state *state) { let_go(state->owner, false); }

void clpad_hidden_abandon(clpad_context_record *context) {
    if (context->hidden) let_go(context->hidden, true);
}

/* With the lock. */
static clpad_device_state *idle_states(const clpad_context_record *context) {
    return context->hidden && !context->hidden->visits ? context->hidden->states : NULL;
}

static clpad_pool *take_pool(const clpad_context_record *context) {
    clpad_pool *pool = NULL;
    clpad_records_lock();
    for (clpad_device_state *s = idle_states(context); s && !pool; s = s->next)
        for (size_t i = 0; i < CLPAD_COUNT_OF(s->pools) && !pool; i++) {
            pthread_mutex_lock(&s->mutex);
            pool = s->pools[i];
            s->pools[i] = NULL;
            pthread_mutex_unlock(&s->mutex);
        }
    clpad_records_unlock();
    return pool;
}

/* A log holds the event of its last launch. */
static clpad_log *take_log(const clpad_context_record *context) {
    clpad_log *log = NULL;
    clpad_records_lock();
    for (clpad_device_state *s = idle_states(context); s && !log; s = s->next) log = clpad_log_take_spare(s);
    clpad_records_unlock();
    return log;
}

void clpad_hidden_shed(cl_context handle, bool everything) {
    clpad_context_record *context = clpad_find(CLPAD_CONTEXT, handle);
    if (!context) return;
    for (clpad_log *log; (log = take_log(context));) clpad_log_release(log);
    for (clpad_pool *pool; (pool = take_pool(context));) clpad_pool_destroy(pool);
    clpad_records_lock();
    clpad_device_state *states = everything ? idle_states(context) : NULL;
    if (states) context->hidden->states = NULL;
    clpad_records_unlock();
    close_states(states);
    clpad_drop(context);
}
