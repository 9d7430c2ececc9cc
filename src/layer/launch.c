/* Decides what becomes of each launch. A sound one runs as a twin. Any other goes to the driver as the application
 * gave it, which thus gets the driver's own answer, and is reported as refused or unchecked by that answer. Only an
 * overflow of local memory and a wrong device are stopped here, because some drivers abort on those. */
#include "layer/launch.h"

#include "layer/faults.h"
#include "layer/group.h"
#include "layer/pending.h"
#include "layer/settings.h"

cl_int clpad_launch_enqueue(const clpad_launch *l, cl_kernel kernel, cl_event *event) {
    if (l->task) return clpad_next.clEnqueueTask(l->queue, kernel, l->wait_count, l->waits, event);
    return clpad_next.clEnqueueNDRangeKernel(l->queue, kernel, l->dimensions, l->offset, l->global, l->local,
                                             l->wait_count, l->waits, event);
}

static cl_int pass_on(const clpad_launch *l) { return clpad_launch_enqueue(l, l->handle, l->event); }

/* OpenCL 2.1 allows an NDRange with nothing in it. */
static bool is_empty(const clpad_launch *l) {
    bool empty = !l->global;
    for (cl_uint d = 0; !empty && d < l->dimensions && l->dimensions <= 3; d++) empty = !l->global[d];
    return empty;
}

static cl_int run_unchecked(const clpad_launch *l, const char *reason) {
    const char *name = l->kernel ? l->kernel->name : NULL;
    cl_int error = pass_on(l);
    if (error) {
        clpad_count_launch(CLPAD_RECORD_REFUSED, name);
        if (l->subject) clpad_report_refusal(l, error);
    } else if (!is_empty(l)) {
        clpad_location place = l->subject ? clpad_subject_place(l->subject, NULL) : (clpad_location){0};
        clpad_count_unchecked(name, place, reason, l->subject ? l->subject->fix : NULL);
    }
    return error;
}

size_t clpad_launch_group_size(const clpad_launch *l) {
    size_t items = l->local != NULL;
    for (cl_uint d = 0; l->local && d < l->dimensions && l->dimensions <= 3; d++) items *= l->local[d];
    return items;
}

static cl_int run_subject(const clpad_launch *l) {
    clpad_subject_settle_limit(l->subject, l->kernel, clpad_group_to_allow(l));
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

static cl_int run_wanted(clpad_launch *l, clpad_kernel_record *kernel) {
    clpad_context_record *context = kernel->program->context;
    cl_context owner = NULL;
    cl_device_id device = NULL;
    clpad_next.clGetCommandQueueInfo(l->queue, CL_QUEUE_CONTEXT, sizeof owner, &owner, NULL);
    clpad_next.clGetCommandQueueInfo(l->queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    if (owner != context->handle) return run_unchecked(l, "its queue belongs to another context");
    cl_int error = clpad_refuse_other_device(kernel, device);
    if (error) return error;
    clpad_station *station = clpad_context_enter(context, device);
    if (!station) return run_unchecked(l, "the driver gave clpad no queue of its own");

    clpad_pending_make_room(l->queue);
    pthread_mutex_lock(&kernel->mutex);
    l->subject = clpad_subject_acquire(station, kernel);
    error = l->subject ? run_subject(l) : run_unchecked(l, "clpad did not see how its program was made");
    if (l->subject) {
        clpad_subject_unlock(l->subject);
        clpad_subject_release(l->subject);
    }
    pthread_mutex_unlock(&kernel->mutex);
    clpad_context_leave(context);
    return error;
}

static cl_int run(clpad_launch *l) {
    clpad_kernel_record *kernel = clpad_kernel_hold(l->handle);
    if (!kernel) return run_unchecked(l, "clpad did not see how the kernel was made");
    l->kernel = kernel;
    cl_int error = kernel->wanted ? run_wanted(l, kernel) : pass_on(l);
    if (!kernel->wanted && !kernel->probe)
        clpad_count_launch(error ? CLPAD_RECORD_REFUSED : CLPAD_RECORD_SKIPPED, kernel->name);
    clpad_kernel_drop(kernel);
    return error;
}

static cl_int on_ndrange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                         const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                         cl_event *event) {
    return run(
        &(clpad_launch){queue, kernel, dimensions, offset, global, local, wait_count, waits, event, .task = false});
}

static cl_int on_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *waits,
                      cl_event *event) {
    static const size_t one = 1;
    return run(&(clpad_launch){queue, kernel, 1, NULL, &one, &one, wait_count, waits, event, .task = true});
}

void clpad_hook_launches(cl_icd_dispatch *table) {
    table->clEnqueueNDRangeKernel = on_ndrange;
    table->clEnqueueTask = on_task;
}
