/* Puts into words what is wrong with an NDRange or an argument, where the driver gives only a number. */
#include "layer/launch/refusals.h"

#include "layer/launch/arguments.h"
#include "layer/launch/hidden.h"
#include "layer/launch/local_memory.h"
#include "layer/settings.h"
#include "layer/tell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    clpad_text *message;
    const char *site; /* names the rule, so that launches that differ only in their numbers are one finding */
    const char *fix;
    const clpad_object *argument;
    char site_text[32];
} fault;

CLPAD_PRINTF(4, 5) static bool found(fault *f, const char *site, const char *fix, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(f->message, format, arguments);
    va_end(arguments);
    f->site = site;
    f->fix = fix;
    return true;
}

typedef struct {
    char text[72];
} shape;

static shape shape_of(const size_t *sizes, cl_uint count) {
    shape s = {""};
    for (size_t d = 0, used = 0; d < count; d++)
        used += (size_t)snprintf(s.text + used, sizeof s.text - used, d ? "x%zu" : "%zu", sizes[d]);
    return s;
}

static void name_argument(fault *f, const clpad_checked_kernel *checked, cl_uint index, const char *rule) {
    f->argument = checked ? clpad_checked_kernel_argument(checked, index) : NULL;
    snprintf(f->site_text, sizeof f->site_text, "%s %u", rule, index);
    clpad_text_printf(f->message, "argument %u", index);
    if (f->argument && *f->argument->name) clpad_text_printf(f->message, " ('%s')", f->argument->name);
}

static bool find_unset(const clpad_launch *l, fault *f) {
    for (cl_uint i = 0; i < l->kernel->argument_count; i++) {
        if (l->kernel->arguments[i].form != CLPAD_UNSET) continue;
        name_argument(f, l->checked, i, "unset");
        return found(f, f->site_text, "set every argument before the launch, and test what clSetKernelArg returns",
                     " is not set");
    }
    return false;
}

static bool find_bad_range(const clpad_launch *l, fault *f) {
    if (l->dimensions < 1 || l->dimensions > 3)
        return found(f, "dimensions", NULL, "the NDRange has %u dimensions, not 1, 2 or 3", l->dimensions);
    if (!l->global) return found(f, "empty", NULL, "the global size is NULL");
    unsigned bits = l->checked->state->address_bits;
    uint64_t most = bits && bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    for (cl_uint d = 0; d < l->dimensions; d++) {
        size_t offset = l->offset ? l->offset[d] : 0;
        if (!l->global[d])
            return found(f, "empty", "skip the launch when there is no work", "the global size is 0 in dimension %u",
                         d);
        if (l->global[d] > most || offset > most - l->global[d])
            return found(f, "range", NULL,
                         "global size %zu at offset %zu is more than the device's %u-bit size_t holds", l->global[d],
                         offset, bits);
    }
    return false;
}

static bool find_bad_group(const clpad_launch *l, fault *f) {
    static const char smaller[] = "use smaller groups; CL_KERNEL_WORK_GROUP_SIZE gives the limit";
    const clpad_checked_kernel *checked = l->checked;
    const clpad_device_state *state = checked->state;
    size_t local[3] = {1, 1, 1}, items = 1;
    if (!l->local) return false;
    for (cl_uint d = 0; d < l->dimensions; d++) {
        local[d] = l->local[d];
        if (!local[d])
            return found(f, "zero", "pass NULL to let the driver choose", "the local size is 0 in dimension %u", d);
        if (local[d] > state->largest_sizes[d])
            return found(f, "large", smaller, "local size %zu in dimension %u is over the device's limit of %zu",
                         local[d], d, state->largest_sizes[d]);
        items *= local[d];
    }
    if (checked->required[0] && memcmp(local, checked->required, sizeof local) != 0)
        return found(f, "required", "launch with the size that reqd_work_group_size names",
                     "the local size is %s, but the kernel requires %s", shape_of(local, 3).text,
                     shape_of(checked->required, 3).text);
    bool over_device = items > state->largest_group;
    if (!over_device && (!checked->largest_group || items <= checked->largest_group)) return false;
    return found(f, "large", smaller, "a group of %zu work-items (local size %s) is over the %s limit of %zu", items,
                 shape_of(local, l->dimensions).text, over_device ? "device's" : "kernel's",
                 over_device ? state->largest_group : checked->largest_group);
}

static bool find_uneven(const clpad_launch *l, fault *f) {
    for (cl_uint d = 0; l->local && d < l->dimensions; d++) {
        if (l->global[d] % l->local[d] == 0) continue;
        const char *fix = l->global[d] < l->local[d]
                              ? "the global size counts work-items, not groups: multiply it by the local size"
                              : "round the global size up, and have the kernel skip the work-items that are over";
        return found(f, "uneven", fix, "global size %zu is not a multiple of local size %zu in dimension %u",
                     l->global[d], l->local[d], d);
    }
    return false;
}

static bool find_fault(const clpad_launch *l, fault *f, bool uneven_is_one) {
    return find_unset(l, f) || find_bad_range(l, f) || find_bad_group(l, f) || (uneven_is_one && find_uneven(l, f));
}

bool clpad_explain_launch(const clpad_launch *l, clpad_text *reason) {
    fault f = {.message = reason};
    if (!l->wait_count != !l->waits) return found(&f, "waits", NULL, "the wait list and its length disagree");
    return find_fault(l, &f, !l->checked->state->takes_uneven_groups);
}

static bool is_on(void) { return clpad_settings.checks_launches || clpad_settings.checks_host; }

static void tell(fault *f, const char *kernel, clpad_checked_kernel *checked, const char *call, cl_int error) {
    clpad_text detail = {0};
    if (error)
        clpad_text_printf(&detail, "%s returned %s (%d)", call, clpad_opencl_error_name(error), error);
    else
        clpad_text_printf(&detail, "this driver's %s takes that, but others refuse it", call);
    if (error == CL_INVALID_ARG_SIZE) clpad_put_layout(&detail, f->argument);
    clpad_tell_failure(
        &(clpad_finding){.kind = "bad-launch",
                         .severity = error ? CLPAD_ERROR : CLPAD_WARNING,
                         .kernel = kernel,
                         .place = checked ? clpad_checked_kernel_place(checked, f->argument) : (clpad_location){0},
                         .message = clpad_text_string(f->message),
                         .detail = detail.data,
                         .fix = f->fix,
                         .site = f->site,
                         .fields = {{.name = "status", .number = error}},
                         .field_count = 1});
    clpad_text_free(&detail);
}

static bool blames_launch(cl_int error) {
    return error == CL_INVALID_KERNEL_ARGS || error == CL_INVALID_WORK_DIMENSION || error == CL_INVALID_GLOBAL_OFFSET ||
           error == CL_INVALID_GLOBAL_WORK_SIZE || error == CL_INVALID_WORK_GROUP_SIZE ||
           error == CL_INVALID_WORK_ITEM_SIZE || error == CL_OUT_OF_RESOURCES ||
           error == CL_MISALIGNED_SUB_BUFFER_OFFSET;
}

void clpad_report_refusal(const clpad_launch *l, cl_int error) {
    if (!is_on()) return;
    clpad_text message = {0};
    fault f = {.message = &message};
    clpad_checked_kernel *checked = l->checked;
    if (!find_fault(l, &f, true) && blames_launch(error)) {
        if (error == CL_OUT_OF_RESOURCES && clpad_local_padded(l, checked->static_local) > checked->state->local_size)
            clpad_report_local_memory(l, CLPAD_ERROR);
        else if (!l->local && checked->required[0] && error == CL_INVALID_WORK_GROUP_SIZE)
            found(&f, "required", "launch with the size that reqd_work_group_size names",
                  "the local size is NULL, but the kernel requires %s", shape_of(checked->required, 3).text);
        else
            found(&f, clpad_opencl_error_name(error), NULL, "the driver refused global size %s with local size %s",
                  shape_of(l->global, l->dimensions).text, l->local ? shape_of(l->local, l->dimensions).text : "NULL");
    }
    if (f.site) tell(&f, l->kernel->name, checked, l->task ? "clEnqueueTask" : "clEnqueueNDRangeKernel", error);
    clpad_text_free(&message);
}

cl_int clpad_refuse_other_device(const clpad_kernel_record *kernel, cl_device_id device) {
    if (!clpad_program_lacks_device(kernel->program, device)) return CL_SUCCESS;
    clpad_count_launch(CLPAD_RECORD_REFUSED, kernel->name);
    clpad_text message = {0};
    fault f = {.message = &message};
    char *name = clpad_device_string(device, CL_DEVICE_NAME);
    found(&f, "device", "name that device in clBuildProgram, or pass NULL to build for all",
          "the program was not built for the queue's device, '%s'", name ? name : "");
    if (is_on()) tell(&f, kernel->name, NULL, "clEnqueueNDRangeKernel", CL_INVALID_PROGRAM_EXECUTABLE);
    free(name);
    clpad_text_free(&message);
    return CL_INVALID_PROGRAM_EXECUTABLE;
}

static void explain_argument(fault *f, const clpad_kernel_record *kernel, cl_uint index,
                             const clpad_argument_record *value) {
    const char *type = f->argument ? f->argument->type : NULL;
    bool local = f->argument && f->argument->space == CLPAD_SPACE_LOCAL;
    if (index >= kernel->argument_count)
        found(f, "index", NULL, " is set, but the kernel has only %u, counted from 0", kernel->argument_count);
    else if (!value->size && (local || value->form == CLPAD_NO_BYTES))
        found(f, f->site_text, local ? "give it the bytes that one group needs, or a few if it is not used" : NULL,
              " is given a size of 0 bytes");
    else if (local)
        found(f, f->site_text, "pass NULL, with the size in bytes", " is local memory, but is given a value");
    else
        found(f, f->site_text, NULL, "%s%s%s cannot take %s of %zu bytes", type ? ", declared '" : "", type ? type : "",
              type ? "'," : "", value->form == CLPAD_NO_BYTES ? "NULL with a size" : "this value", value->size);
}

void clpad_report_argument(const clpad_kernel_record *kernel, cl_uint index, const clpad_argument_record *value,
                           cl_int error) {
    if (!is_on() || error == CL_OUT_OF_HOST_MEMORY || error == CL_INVALID_OPERATION) return;
    clpad_context_record *context = kernel->program->context;
    cl_device_id device = clpad_program_first_device(kernel->program->handle);
    clpad_device_state *state = device ? clpad_hidden_enter(context, device) : NULL;
    clpad_checked_kernel *checked = state ? clpad_checked_kernel_acquire(state, kernel) : NULL;

    clpad_text message = {0};
    fault f = {.message = &message};
    name_argument(&f, checked, index, "set");
    explain_argument(&f, kernel, index, value);
    if (error || !state || !state->driver.facts.takes_empty_locals)
        tell(&f, kernel->name, checked,
             value->setter              ? "clSetKernelArgMemPointerINTEL"
             : value->form == CLPAD_SVM ? "clSetKernelArgSVMPointer"
                                        : "clSetKernelArg",
             error);
    clpad_text_free(&message);
    if (checked) {
        clpad_checked_kernel_unlock(checked);
        clpad_checked_kernel_release(checked);
    }
    if (state) clpad_hidden_leave(state);
}
