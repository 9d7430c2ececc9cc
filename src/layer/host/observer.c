#include "layer/host/observer.h"

#include "layer/host/deed.h"
#include "layer/host/failed_commands.h"
#include "layer/host/failures.h"
#include "layer/host/history.h"
#include "layer/host/leaks.h"
#include "layer/host/lifetimes.h"
#include "layer/host/lock.h"
#include "layer/host/maps.h"
#include "layer/host/transfers.h"
#include "layer/tell.h"

#include <unistd.h>

static pid_t process;
static _Thread_local struct {
    unsigned depth;        /* of calls, since a callback may make one inside another */
    uint64_t told_outside; /* a bit for each of those around this one: its failure is told */
    clpad_text cause;      /* why the command in hand has failed */
} own;

static void made(clpad_tracked *record) {
    clpad_lifetimes_made(record);
    clpad_host_lock();
    clpad_order_made(record);
    clpad_host_unlock();
}

static void released(clpad_tracked *record) {
    clpad_lifetimes_released(record);
    clpad_host_lock();
    clpad_order_released(record);
    clpad_history_forget(record->serial);
    clpad_maps_forget(record->serial);
    clpad_host_unlock();
}

static void calling(const clpad_call *call) {
    if (!own.depth++) clpad_transfers_pause(true);
    own.told_outside = own.told_outside << 1 | clpad_failure_is_told;
    clpad_failure_is_told = clpad_lifetimes_calling(call);
}

static void called(const clpad_call *call) {
    bool has_failed = call->signature->returns == CLPAD_RETURNS_POINTER ? !call->made : call->error != CL_SUCCESS;
    clpad_lifetimes_called(call);
    if (has_failed && !clpad_failure_is_told) clpad_report_failure(call, own.cause.data);
    if (own.cause.data) clpad_text_free(&own.cause);
    clpad_failure_is_told = own.told_outside & 1;
    own.told_outside >>= 1;
    if (!--own.depth) clpad_transfers_pause(false);
}

static bool before(clpad_command *command) {
    command->deed = clpad_deed_begin(command);
    return false;
}

static void after(const clpad_command *command) {
    if (command->error && own.depth && !own.cause.length) clpad_explain_command(command, &own.cause);
    if (command->deed) clpad_deed_end(command->deed, command);
}

static void completed(const clpad_completion *list, size_t count, clpad_tidings how) {
    clpad_host_lock();
    clpad_order_learn(list, count, how);
    clpad_transfers_retire();
    clpad_host_unlock();
}

static void signalled(const clpad_tracked *event, cl_int status) {
    clpad_host_lock();
    clpad_order_signalled(event, status);
    clpad_host_unlock();
}

static void bypassed(const char *function) {
    clpad_lifetimes_bypassed(function);
    if (clpad_starts_with(function, "clEnqueue")) clpad_order_is_in_doubt = true;
}

/* After the application's own exit handlers and static objects, which may yet wait and release. A forked child has
 * made none of this, and a signal handler that exits from inside a call may have interrupted a holder of the lock. */
__attribute__((destructor)) static void conclude(void) {
    static const clpad_witness nobody;
    if (process != getpid() || own.depth) return;
    clpad_current_witness = &nobody;
    clpad_host_lock();
    clpad_transfers_conclude();
    clpad_host_unlock();
    clpad_report_leaks();
}

const clpad_observer *clpad_host_start(void) {
    static const clpad_observer observer = {.made = made,
                                            .released = released,
                                            .calling = calling,
                                            .called = called,
                                            .before = before,
                                            .after = after,
                                            .completed = completed,
                                            .signalled = signalled,
                                            .bypassed = bypassed};
    process = getpid();
    return &observer;
}
