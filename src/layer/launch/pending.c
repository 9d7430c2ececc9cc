/* Keeps pending launches in a list, oldest first, and harvests those whose events have completed. Logs are read on
 * the device state's hidden queue, and only after their launch is over, so no read can wait for a user event.
 *
 * Only a thread that holds `harvesting` unlinks a launch, and it keeps that lock until the launch is in the journal:
 * whoever returns from a harvest knows that all that had ended is recorded, even if another thread did the work.
 *
 * The application may hang before it asks about a launch, so a watcher records those that have ended, a few times a
 * second. It releases nothing: when an object dies is for the application's own calls to decide. */
#include "layer/launch/pending.h"

#include "base/clock.h"
#include "checks/reuse/host.h"
#include "layer/launch/hidden.h"
#include "layer/state/observer.h"
#include "layer/tell.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    HARVEST_EVERY = 32,  /* launches, if the application does not wait for them sooner */
    USUAL_BACKLOG = 256, /* from here a launch waits for earlier ones, as long as they keep ending */
    LARGEST_BACKLOG = 8192,
    BACKLOG_PATIENCE_MS = 200,
    LAST_PATIENCE_MS = 30000, /* when there is no more room */
    PAUSE_PATIENCE_MS = 20,
    WATCH_EVERY_MS = 200,
    CALLBACK_PATIENCE_MS = 250,
    EXIT_PATIENCE_MS = 5000,
    MOST_STALLS = 3,
    QUEUE_SLOTS = 8,
};

struct clpad_pending {
    clpad_pending *next;
    clpad_checked_kernel *checked;
    clpad_log *log;
    clpad_watch *watch;
    clpad_loan *loan;
    char *gap;
    uint64_t verdict_key;
    clpad_witness *scene;
    clpad_faults *faults;
    cl_event event;
    cl_int status;
    bool compiles, delays; /* see clpad_pending_submit; the command has been told that this launch holds things up */
    bool clean, recorded;
    bool has_verdict, has_lost_nothing; /* as far as its log has shown */
};

static pthread_mutex_t harvesting = PTHREAD_MUTEX_INITIALIZER, listing = PTHREAD_MUTEX_INITIALIZER;
static clpad_pending *first, **end = &first;
static atomic_uint backlog, launches, stalls, unrecorded, ended_count;
static atomic_bool watched, exiting, is_pause_due;
static _Thread_local unsigned is_harvester;

static bool must_not_block(void) { return is_harvester || clpad_callback_depth; }

static clpad_pending *take_all(void) {
    pthread_mutex_lock(&listing);
    clpad_pending *list = first;
    first = NULL;
    end = &first;
    pthread_mutex_unlock(&listing);
    return list;
}

/* Ahead of those that were submitted meanwhile. */
static void put_back(clpad_pending *list) {
    if (!list) return;
    clpad_pending *last = list;
    while (last->next) last = last->next;
    pthread_mutex_lock(&listing);
    last->next = first;
    if (!first) end = &last->next;
    first = list;
    pthread_mutex_unlock(&listing);
}

static void poll_status(clpad_pending *p) {
    cl_int error =
        clpad_next.clGetEventInfo(p->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof p->status, &p->status, NULL);
    if (error) p->status = error;
    bool delays = p->compiles && (p->status == CL_SUBMITTED || p->status == CL_RUNNING);
    if (delays != p->delays) clpad_count_delay(p->checked->name, true, delays ? 1 : -1);
    p->delays = delays;
}

static clpad_pending *take_ended(void) {
    clpad_pending *running = take_all(), *ended = NULL, **tail = &ended;
    const clpad_log *running_on[QUEUE_SLOTS] = {0};
    for (clpad_pending **link = &running, *p; (p = *link);) {
        const clpad_log **ahead = &running_on[p->log->queue % QUEUE_SLOTS];
        bool is_behind = !p->recorded && *ahead && clpad_log_follows(p->log, *ahead);
        if (!p->recorded && !is_behind) poll_status(p);
        if (is_behind || p->status > CL_COMPLETE) {
            *ahead = p->log;
            link = &p->next;
            continue;
        }
        *link = p->next;
        p->next = NULL;
        *tail = p;
        tail = &p->next;
    }
    put_back(running);
    return ended;
}

/* That a launch is seen to be complete orders nothing: only a wait makes its log visible. One for the last of a row
 * will do, since each of its launches has followed the one before. */
static void wait_for_ended(const clpad_pending *list) {
    for (const clpad_pending *p = list; p; p = p->next) {
        const clpad_pending *next = p->next;
        bool is_followed =
            next && !next->recorded && next->status == CL_COMPLETE && clpad_log_follows(next->log, p->log);
        if (!p->recorded && p->status == CL_COMPLETE && !is_followed) clpad_next.clWaitForEvents(1, &p->event);
    }
}

static void glance_at_logs(const clpad_pending *list) {
    clpad_log *logs = NULL, **tail = &logs;
    for (const clpad_pending *p = list; p; p = p->next) {
        if (!p->recorded && p->status == CL_COMPLETE) *tail = p->log, tail = &p->log->next;
        if (p->next && p->next->checked->state == p->checked->state) continue;
        *tail = NULL;
        clpad_logs_glance(p->checked->state, logs);
        tail = &logs;
    }
}

static void tell(void *user, const clpad_finding *finding) {
    clpad_pending *p = user;
    p->has_verdict &= finding->severity == CLPAD_NOTE;
    if (clpad_tell(finding) == CLPAD_NOTE) return;
    p->checked->has_faults = true;
    clpad_faults *all = p->faults;
    if (!all || all->count == CLPAD_COUNT_OF(all->at)) return;
    all->at[all->count++] = (clpad_captured_finding){
        finding->kind, clpad_arena_copy(&all->arena, finding->message, strlen(finding->message))};
}

/* Returns why the launch is unchecked, or NULL. Leaves the log as zeros if it can, and then marks it clean. */
static const char *read_log(clpad_pending *p) {
    cl_command_queue queue = p->checked->state->queue;
    cl_mem buffer = p->log->buffer;
    const char *const *names = clpad_checked_kernel_file_names(p->checked);
    bool at_hand = clpad_log_is_at_hand(p->log);
    void *copy = at_hand ? NULL : malloc(p->log->size), *log = at_hand ? p->log->shared : copy;
    const char *reason = "its findings could not be read back from the device";
    if (names && log &&
        (at_hand || !clpad_next.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, p->log->size, log, 0, NULL, NULL))) {
        p->has_verdict = clpad_notes_would_repeat(p->checked->plan, log);
        p->checked->leaning_launches += p->log->seeks_verdict && ((const uint32_t *)log)[__CK_LOG_LEANS];
        p->has_lost_nothing = !((const uint32_t *)log)[__CK_LOG_LOSES];
        reason = clpad_twin_decode(p->checked->plan, log, p->log->size, names, tell, p);
        clpad_watch_conclude(p->watch, log, p->log->size);
        p->watch = NULL;
        clpad_log_wipe(p->log, log);
        p->clean = p->log->size == CLPAD_LOG_BYTES &&
                   (at_hand ||
                    !clpad_next.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, CLPAD_LOG_BYTES, log, 0, NULL, NULL));
    }
    free(copy);
    return reason;
}

static void record(clpad_pending *p) {
    static const clpad_witness nobody = {.is_harvest = true};
    const clpad_witness *outer = clpad_current_witness;
    clpad_current_witness = p->scene ? p->scene : &nobody;
    clpad_checked_kernel *checked = p->checked;
    p->clean = p->has_verdict = p->has_lost_nothing = p->status == CL_COMPLETE && !p->log->is_used;
    char *failure = p->status == CL_COMPLETE
                        ? NULL
                        : clpad_format("it failed on the device, or what it waited for did (%s, %d)",
                                       clpad_opencl_error_name(p->status), p->status);
    const char *reason = p->clean ? NULL : p->status == CL_COMPLETE ? read_log(p) : failure ? failure : "it failed";
    clpad_watch_conclude(p->watch, NULL, 0);
    if (!reason) reason = p->gap;
    if (!reason && p->has_verdict && p->verdict_key) clpad_verdicts_add(checked->verdicts, p->verdict_key);
    if (reason)
        clpad_count_unchecked(checked->name, clpad_checked_kernel_place(checked, NULL), reason, NULL);
    else
        clpad_count_often(&checked->counters, CLPAD_RECORD_CHECKED, checked->name, 1);
    clpad_count_often(&checked->counters, CLPAD_RECORD_IN_FLIGHT, checked->name, -1);
    free(failure);
    clpad_current_witness = outer;
    p->recorded = true;
    unrecorded--;
    ended_count++;
}

/* Needs `harvesting`. Returns the launches that have ended, which are off the list. */
static clpad_pending *record_ended(void) {
    clpad_pending *ended = take_ended();
    wait_for_ended(ended);
    glance_at_logs(ended);
    for (clpad_pending *p = ended; p; p = p->next)
        if (!p->recorded) record(p);
    return ended;
}

void clpad_harvest(void) {
    if (!backlog || must_not_block()) return;
    is_harvester++;
    pthread_mutex_lock(&harvesting);
    clpad_pending *ended = record_ended();
    pthread_mutex_unlock(&harvesting);
    is_harvester--;
    /* Outside the lock: leaving may destroy a context, and so run the application's destructors. */
    for (clpad_pending *p = ended, *next; p; p = next) {
        clpad_device_state *state = p->checked->state;
        next = p->next;
        clpad_log_return(state, p->log, p->clean);
        clpad_next.clReleaseEvent(p->event);
        clpad_checked_kernel_release(p->checked);
        clpad_pending_cancel(p);
        clpad_hidden_leave(state);
    }
}

/* The application's signals are not for these threads. */
static bool start_thread(pthread_t *thread, void *(*work)(void *)) {
    sigset_t all, own;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &own);
    int error = pthread_create(thread, NULL, work, NULL);
    pthread_sigmask(SIG_SETMASK, &own, NULL);
    return !error;
}

/* Ends after a round in which there was nothing to do, unless a launch has come just then. */
static void *keep_watch(void *unused) {
    is_harvester++;
    do {
        for (unsigned seen = ended_count - 1; !exiting && (unrecorded || seen != ended_count);) {
            seen = ended_count;
            usleep(WATCH_EVERY_MS * 1000);
            pthread_mutex_lock(&harvesting);
            if (!exiting && unrecorded) put_back(record_ended());
            pthread_mutex_unlock(&harvesting);
        }
        watched = false;
    } while (!exiting && unrecorded && !atomic_exchange(&watched, true));
    return unused;
}

static void start_watching(void) {
    pthread_t thread;
    if (atomic_exchange(&watched, true)) return;
    if (start_thread(&thread, keep_watch))
        pthread_detach(thread);
    else
        watched = false;
}

static void *harvest_thread(void *unused) {
    clpad_harvest();
    return unused;
}

/* For where a read might never return: the driver may need the calling thread for it, or all of its own may be in
 * a kernel that never ends. False if the harvest is still going on. */
static bool harvest_aside(long patience_ms) {
    if (!backlog) return true;
    pthread_t thread;
    if (!start_thread(&thread, harvest_thread)) return false;
    int64_t limit = clpad_now() + patience_ms * 1000000;
    struct timespec deadline = {limit / 1000000000, limit % 1000000000};
    if (patience_ms && !pthread_timedjoin_np(thread, NULL, &deadline)) return true;
    pthread_detach(thread);
    return false;
}

void clpad_harvest_for_callback(void) {
    /* A driver that never lets the harvest through must not slow every callback. */
    if (stalls < MOST_STALLS) stalls = harvest_aside(CALLBACK_PATIENCE_MS) ? 0 : stalls + 1;
}

static void harvest_at_exit(void) {
    exiting = true;
    harvest_aside(EXIT_PATIENCE_MS);
}

/* Not before the first launch: the handler must run before those that the driver registers to shut itself down. */
static void register_exit(void) { atexit(harvest_at_exit); }

/* Waits until only `room` launches are left, which the device has to work on meanwhile. The first of them may be
 * waiting for this very thread, so the wait is given up if none ends, and is not tried again until one has. */
static void catch_up(cl_command_queue queue, unsigned room, int64_t patience_ms, atomic_uint *given_up_at) {
    enum { SHORTEST_NAP_US = 50, LONGEST_NAP_US = 5000 };
    clpad_harvest();
    if (*given_up_at == ended_count + 1) return;
    clpad_next.clFlush(queue);
    for (int64_t idle_us = 0, nap_us = SHORTEST_NAP_US; backlog > room;
         nap_us += nap_us < LONGEST_NAP_US ? nap_us : 0) {
        unsigned before = ended_count;
        usleep((useconds_t)nap_us);
        clpad_harvest();
        idle_us = ended_count == before ? idle_us + nap_us : 0;
        if (idle_us < patience_ms * 1000) continue;
        *given_up_at = before + 1;
        return;
    }
}

void clpad_pending_make_room(cl_command_queue queue) {
    static atomic_uint usual_given_up_at, last_given_up_at, pause_given_up_at;
    if (must_not_block()) return;
    bool is_due = ++launches % HARVEST_EVERY == 0;
    if (backlog >= LARGEST_BACKLOG - HARVEST_EVERY)
        catch_up(queue, LARGEST_BACKLOG - 2 * HARVEST_EVERY, LAST_PATIENCE_MS, &last_given_up_at);
    else if (is_pause_due && atomic_exchange(&is_pause_due, false))
        catch_up(queue, 0, PAUSE_PATIENCE_MS, &pause_given_up_at);
    else if (is_due && backlog >= USUAL_BACKLOG - HARVEST_EVERY)
        catch_up(queue, USUAL_BACKLOG / 2, BACKLOG_PATIENCE_MS, &usual_given_up_at);
    else if (is_due)
        clpad_harvest();
}

void clpad_pending_ask_for_pause(void) { is_pause_due = true; }

clpad_pending *clpad_pending_reserve(void) {
    clpad_pending *pending = ++backlog <= LARGEST_BACKLOG ? calloc(1, sizeof *pending) : NULL;
    if (!pending) backlog--;
    return pending;
}

bool clpad_pending_note_gap(clpad_pending *pending, const char *reason) { return (pending->gap = strdup(reason)); }

void clpad_pending_seek_verdict(clpad_pending *pending, uint64_t key) { pending->verdict_key = key; }

void clpad_pending_keep_loan(clpad_pending *pending, clpad_loan *loan) { pending->loan = loan; }

clpad_faults *clpad_pending_claim_faults(clpad_pending *pending) {
    if ((pending->faults = calloc(1, sizeof *pending->faults))) pending->faults->references = 2;
    return pending->faults;
}

void clpad_faults_release(clpad_faults *faults) {
    if (!faults || --faults->references) return;
    clpad_arena_free(&faults->arena);
    free(faults);
}

void clpad_pending_set_scene(clpad_pending *pending, clpad_witness *scene) { pending->scene = scene; }

void clpad_pending_cancel(clpad_pending *pending) {
    clpad_faults_release(pending->faults);
    clpad_loan_end(pending->loan, !pending->has_lost_nothing);
    free(pending->scene);
    free(pending->gap);
    free(pending);
    backlog--;
}

void clpad_pending_submit(clpad_pending *pending, clpad_checked_kernel *checked, clpad_log *log, clpad_watch *watch,
                          cl_event event, bool compiles) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_exit);
    pending->checked = checked, pending->log = log, pending->watch = watch;
    pending->event = event, pending->compiles = compiles;
    unrecorded++;
    clpad_checked_kernel_retain(checked);
    clpad_hidden_enter_again(checked->state);
    clpad_count_often(&checked->counters, CLPAD_RECORD_IN_FLIGHT, checked->name, 1);
    pthread_mutex_lock(&listing);
    *end = pending;
    end = &pending->next;
    pthread_mutex_unlock(&listing);
    start_watching();
}

static void on_abandoned_end(cl_event event, cl_int status, void *user) {
    (void)event, (void)status, (void)user;
    harvest_aside(0);
}

void clpad_pending_abandon(cl_context context) {
    clpad_harvest();
    if (!backlog) return;
    if (must_not_block()) {
        harvest_aside(0);
        return;
    }
    pthread_mutex_lock(&harvesting);
    clpad_pending *list = take_all();
    for (const clpad_pending *p = list; p; p = p->next)
        if (p->checked->state->context == context)
            clpad_next.clSetEventCallback(p->event, CL_COMPLETE, on_abandoned_end, NULL);
    put_back(list);
    pthread_mutex_unlock(&harvesting);
}

bool clpad_pending_holds(cl_event event) {
    if (!must_not_block()) pthread_mutex_lock(&harvesting);
    pthread_mutex_lock(&listing);
    const clpad_pending *p = first;
    while (p && p->event != event) p = p->next;
    pthread_mutex_unlock(&listing);
    if (!must_not_block()) pthread_mutex_unlock(&harvesting);
    return p != NULL;
}

void clpad_pending_forget(void) {
    /* Not freed, which takes the driver, but kept in reach, so that a leak checker in the child stays quiet. */
    static clpad_pending *volatile inherited;
    pthread_mutex_init(&harvesting, NULL);
    pthread_mutex_init(&listing, NULL);
    *end = inherited;
    inherited = take_all();
    backlog = unrecorded = 0;
    watched = false;
}
