/* Decides what becomes of each launch. A sound one runs as a twin. Any other goes to the driver as the application
 * gave it, which thus gets the driver's own answer, and is reported as refused or unchecked by that answer. Only an
 * overflow of local memory and a wrong device are stopped here, because some drivers abort on those. */
#include "layer/launch/checker.h"

#include "layer/launch/aftermath.h"
#include "layer/launch/arguments.h"
#include "layer/launch/build_errors.h"
#include "layer/launch/editions.h"
#include "layer/launch/foresight.h"
#include "layer/launch/group.h"
#include "layer/launch/hidden.h"
#include "layer/launch/homes.h"
#include "layer/launch/local_memory.h"
#include "layer/launch/orders.h"
#include "layer/launch/pending.h"
#include "layer/launch/refusals.h"
#include "layer/launch/scene.h"
#include "layer/launch/swap.h"
#include "layer/settings.h"
#include "layer/state/queue.h"
#include "layer/tell.h"

#include <stdlib.h>

static cl_int pass_on(const clpad_launch *l) {
    clpad_editions_mark_all(CLPAD_CHANGE_BEGINS);
    cl_int error = clpad_launch_enqueue(l, l->handle, l->event);
    if (clpad_made_room_after(error)) error = clpad_launch_enqueue(l, l->handle, l->event);
    clpad_editions_mark_all(CLPAD_CHANGE_ENDS);
    return error;
}

/* OpenCL 2.1 allows an NDRange with nothing in it. */
static bool is_empty(const clpad_launch *l) {
    bool empty = !l->global;
    for (cl_uint d = 0; !empty && d < l->dimensions && l->dimensions <= 3; d++) empty = !l->global[d];
    return empty;
}

static void count_unchecked(const clpad_launch *l, const char *name, const char *reason) {
    clpad_location place = l->checked ? clpad_checked_kernel_place(l->checked, NULL) : (clpad_location){0};
    char *worse =
        clpad_home_forgo(l)
            ? clpad_format("%s; so it had program-scope variables of its own, and its results may be WRONG", reason)
            : NULL;
    clpad_count_unchecked(
        name, place, worse ? worse : reason,
        worse        ? "leave this kernel out with --skip-kernel; all that share its variables then run as they are"
        : l->checked ? l->checked->fix
                     : NULL);
    free(worse);
}

/* A capture may be a stranger's, so a replay runs nothing that is not checked. `is_explained` says that a refusal by
 * the driver would be no news. */
static cl_int run_as_it_is(const clpad_launch *l, const char *reason, bool is_explained) {
    const char *name = l->kernel ? l->kernel->name : NULL;
    cl_int error = clpad_settings.is_replay ? CL_SUCCESS : pass_on(l);
    if (error) {
        clpad_count_launch(CLPAD_RECORD_REFUSED, name);
        if (l->checked && !is_explained) clpad_report_refusal(l, error);
    } else if (!is_empty(l)) {
        count_unchecked(l, name, reason);
    }
    return clpad_settings.is_replay ? CL_INVALID_OPERATION : error;
}

static cl_int run_unchecked(const clpad_launch *l, const char *reason) { return run_as_it_is(l, reason, false); }

static cl_int run_prepared(const clpad_launch *l) {
    if (clpad_judge_arguments(l)) return run_as_it_is(l, "one of its arguments has been released", true);
    clpad_checked_kernel_settle_limit(l->checked, l->kernel, clpad_group_to_allow(l));
    clpad_text reason = {0};
    clpad_local_verdict local = clpad_settings.checks_launches ? clpad_judge_local_memory(l) : CLPAD_LOCAL_FITS;
    cl_int error = CL_SUCCESS;
    bool sound = !clpad_explain_launch(l, &reason);
    if (sound && local == CLPAD_LOCAL_OVERFLOWS) {
        clpad_report_local_memory(l, CLPAD_ERROR);
        clpad_count_launch(CLPAD_RECORD_REFUSED, l->kernel->name);
        error = CL_OUT_OF_RESOURCES;
    } else if (!sound || !clpad_launch_checked(l, &reason)) {
        error = run_unchecked(l, clpad_text_string(&reason));
    }
    if (!error && local == CLPAD_LOCAL_TOLERATED) clpad_report_local_memory(l, CLPAD_WARNING);
    clpad_text_free(&reason);
    return error;
}

/* Unlocks both kernels. */
static cl_int run_locked(const clpad_launch *given, clpad_kernel_record *kernel) {
    clpad_aftermath aftermath = {0};
    clpad_launch l = *given;
    if (clpad_settings.stops_on_error || clpad_settings.capture) l.aftermath = &aftermath;
    const clpad_witness *outer = clpad_current_witness;
    clpad_live_scene scene = clpad_scene_live(&l);
    clpad_current_witness = &scene.witness;
    l.checked->calls++;
    cl_int error = run_prepared(&l);
    clpad_current_witness = outer;
    clpad_checked_kernel_unlock(l.checked);
    pthread_mutex_unlock(&kernel->mutex);
    clpad_aftermath_conclude(&l);
    return error;
}

/* For a launch that has no checked kernel, as it has none on a device for which its program was not built. */
static cl_int run_unknown(const clpad_launch *l, cl_device_id device, const char *reason) {
    cl_int error = clpad_refuse_other_device(l->kernel, device);
    return error ? error : run_unchecked(l, reason);
}

static cl_int run_wanted(clpad_launch *l, clpad_kernel_record *kernel) {
    clpad_context_record *context = kernel->program->context;
    cl_context owner = NULL;
    cl_device_id device = NULL;
    clpad_queue_locate(l->queue, &owner, &device, &l->order);
    if (owner != context->handle) return run_unchecked(l, "its queue belongs to another context");
    clpad_device_state *state = clpad_hidden_enter(context, device);
    if (!state) return run_unknown(l, device, "the driver gave clpad no queue of its own");

    if (!kernel->is_launched) kernel->is_launched = true;
    clpad_pending_make_room(l->queue);
    pthread_mutex_lock(&kernel->mutex);
    l->checked = clpad_checked_kernel_acquire(state, kernel);
    cl_int error;
    if (l->checked) {
        error = run_locked(l, kernel);
        clpad_checked_kernel_release(l->checked);
    } else {
        error = run_unknown(l, device, "clpad did not see how its program was made");
        pthread_mutex_unlock(&kernel->mutex);
    }
    clpad_hidden_leave(state);
    clpad_stop_if_due();
    return error;
}

static cl_int run(clpad_launch *l, clpad_kernel_record *kernel) {
    if (!kernel) return run_unchecked(l, "clpad did not see how the kernel was made");
    cl_int error = kernel->wanted ? run_wanted(l, kernel) : pass_on(l);
    if (!kernel->wanted && !kernel->probe)
        clpad_count_launch(error ? CLPAD_RECORD_REFUSED : CLPAD_RECORD_SKIPPED, kernel->name);
    return error;
}

static bool before(clpad_command *c) {
    const clpad_kernel_call *n = c->ndrange;
    if (!n) return clpad_editions_mark_command(c, CLPAD_CHANGE_BEGINS), false;
    clpad_launch launch = {.queue = c->queue,
                           .handle = n->handle,
                           .dimensions = n->dimensions,
                           .offset = n->offset,
                           .global = n->global,
                           .local = n->local,
                           .wait_count = c->wait_count,
                           .waits = c->waits,
                           .event = c->event,
                           .task = c->type == CL_COMMAND_TASK,
                           .is_followed = &c->is_followed,
                           .deed = c->deed,
                           .kernel = n->kernel};
    c->error = run(&launch, n->kernel);
    return true;
}

static void after(const clpad_command *c) {
    if (!c->ndrange) clpad_editions_mark_command(c, CLPAD_CHANGE_ENDS);
}

/* Whatever has ended is harvested, not only what the application asked about. */
static void completed(const clpad_completion *list, size_t count, clpad_tidings how) {
    (void)list, (void)count;
    if (how == CLPAD_CALLED_BACK)
        clpad_harvest_for_callback();
    else
        clpad_harvest();
    clpad_stop_if_due();
}

static void released(clpad_tracked *record) {
    if (record->kind != CLPAD_CONTEXT) return;
    clpad_context_record *context = (clpad_context_record *)record;
    clpad_pending_abandon(context->handle);
    clpad_hidden_abandon(context);
}

static void argument_set(clpad_kernel_record *kernel, cl_uint index, const clpad_argument_record *value, cl_int error) {
    if (kernel->wanted && (error || (value->form == CLPAD_NO_BYTES && !value->size)))
        clpad_report_argument(kernel, index, value, error);
}

/* Not before a build has succeeded, since a probe with bad options would print its errors. */
static void built(clpad_program_record *program) {
    if (!clpad_settings.checks_kernels) return;
    size_t count;
    cl_device_id *devices = clpad_program_devices(program->handle, &count);
    for (size_t i = 0; i < count; i++) {
        clpad_build_source *source = clpad_program_source(program, devices[i]);
        clpad_device_state *state = source && source->record ? clpad_hidden_enter(program->context, devices[i]) : NULL;
        if (state) clpad_inquiry_foresee(state, source), clpad_foresee_launches(state), clpad_hidden_leave(state);
        clpad_source_release(source);
    }
    free(devices);
}

static void hide(cl_context context, bool is_of_context) {
    clpad_harvest();
    clpad_hidden_shed(context, is_of_context);
}

static bool yield(void) {
    bool had_builders = clpad_dismiss_builders();
    return clpad_device_states_yield() || had_builders;
}

const clpad_observer clpad_checker = {.released = released,
                                      .before = before,
                                      .after = after,
                                      .bypassed = clpad_editions_bypass,
                                      .completed = completed,
                                      .argument_set = argument_set,
                                      .built = built,
                                      .build_failed = clpad_report_build,
                                      .hide = hide,
                                      .holds = clpad_pending_holds,
                                      .yield = yield};
