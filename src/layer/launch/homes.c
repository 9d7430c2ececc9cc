#include "layer/launch/homes.h"

#include "layer/settings.h"

#include <stdlib.h>

/* Guards all homes, and is taken after a checked kernel's. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

/* A program that is built again starts anew. `is_new` says that nothing has been decided. NULL if memory runs out. */
static clpad_home *find(const clpad_launch *l, bool *is_new) {
    clpad_program_record *program = l->kernel->program;
    cl_device_id device = l->checked->state->device;
    clpad_build_source *source = clpad_program_source(program, device);
    uint64_t build = source ? source->serial : 0;
    clpad_source_release(source);
    clpad_home *home = program->homes;
    while (home && (home->device != device || home->build != build)) home = home->next;
    *is_new = !home;
    if (home || !(home = malloc(sizeof *home))) return home;
    *home = (clpad_home){.next = program->homes, .device = device, .build = build};
    return program->homes = home;
}

static bool is_refused(const clpad_inquiry *inquiry) {
    return !inquiry->reply || json_object_get(inquiry->reply, "error") ||
           json_is_string(json_object_get(inquiry->reply, "refusal"));
}

/* The name of one that would run unchecked, or NULL. */
static const char *find_unchecked_resident(const clpad_checked_kernel *checked) {
    const clpad_twin_plan *plan = checked->plan;
    for (const clpad_resident *other = plan->residents; other < plan->residents + plan->resident_count; other++) {
        if (!clpad_kernel_is_wanted(other->kernel)) return other->kernel;
        clpad_inquiry inquiry;
        clpad_inquiry_begin(&inquiry, checked->state, checked->source, other->kernel);
        while (is_refused(&inquiry) && clpad_inquiry_revise(&inquiry)) continue;
        bool is_unchecked = is_refused(&inquiry);
        clpad_inquiry_end(&inquiry);
        if (is_unchecked) return other->kernel;
    }
    return NULL;
}

static cl_mem fill(const clpad_checked_kernel *checked, const clpad_twin *twin) {
    const clpad_device_state *state = checked->state;
    const size_t one = 1;
    cl_mem buffer = clpad_next.clCreateBuffer(state->context, 0, checked->plan->home_bytes, NULL, NULL);
    cl_kernel kernel = buffer ? clpad_next.clCreateKernel(twin->program, CLPAD_HOME_KERNEL, NULL) : NULL;
    bool is_filled = kernel && !clpad_next.clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) &&
                     !clpad_next.clEnqueueNDRangeKernel(state->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL) &&
                     !clpad_next.clFinish(state->queue);
    if (kernel) clpad_next.clReleaseKernel(kernel);
    if (buffer && !is_filled) clpad_next.clReleaseMemObject(buffer);
    return is_filled ? buffer : NULL;
}

cl_mem clpad_home_for(const clpad_launch *l, const clpad_twin *twin, clpad_text *reason) {
    bool is_new;
    pthread_mutex_lock(&mutex);
    clpad_home *home = find(l, &is_new);
    const char *other = home && is_new ? find_unchecked_resident(l->checked) : NULL;
    if (other) home->obstacle = clpad_format("'%s'", other);
    if (home && is_new && !other) home->buffer = fill(l->checked, twin);
    cl_mem buffer = home ? home->buffer : NULL;
    if (!buffer)
        clpad_text_printf(reason, "it shares program-scope variables with %s, which runs unchecked",
                          home && home->obstacle ? home->obstacle : "a launch");
    pthread_mutex_unlock(&mutex);
    return buffer;
}

bool clpad_home_forgo(const clpad_launch *l) {
    if (!l->checked || !l->checked->plan || !l->checked->plan->home_bytes) return false;
    pthread_mutex_lock(&mutex);
    const clpad_home *home = find(l, &(bool){false});
    bool is_in_use = home && home->buffer;
    pthread_mutex_unlock(&mutex);
    return is_in_use;
}
