#include "layer/launch/arguments.h"

#include "layer/host/touch.h"
#include "layer/host/words.h"
#include "layer/settings.h"
#include "layer/state/memory.h"
#include "layer/state/sampler.h"
#include "layer/tell.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The message follows the argument's name. */
CLPAD_PRINTF(4, 5)
static void report(const clpad_launch *l, cl_uint index, clpad_finding finding, const char *format, ...) {
    const clpad_object *parameter = clpad_checked_kernel_argument(l->checked, index);
    clpad_text message = {0};
    clpad_text_printf(&message, "argument %u ", index);
    if (parameter && *parameter->name) clpad_text_printf(&message, "('%s') ", parameter->name);
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(&message, format, arguments);
    va_end(arguments);
    char site[48];
    snprintf(site, sizeof site, "%s %u", finding.site, index);
    finding.kernel = l->kernel->name;
    finding.place = clpad_checked_kernel_place(l->checked, parameter);
    finding.message = message.failed ? NULL : message.data;
    finding.site = site;
    clpad_tell_failure(&finding);
    clpad_text_free(&message);
}

unsigned clpad_mode_of_argument(const clpad_object *object, const clpad_argument_record *argument) {
    clpad_sampler_record s;
    clpad_memory_record m;
    if (object->opaque == CLPAD_A_SAMPLER) {
        if (!clpad_copy_record(CLPAD_SAMPLER, clpad_argument_pointer(argument), &s, sizeof s)) return __CK_CLAMPS;
        bool repeats = s.addressing == CL_ADDRESS_REPEAT || s.addressing == CL_ADDRESS_MIRRORED_REPEAT;
        return (s.normalizes ? __CK_NORMALIZES : 0) | (s.filter == CL_FILTER_LINEAR ? __CK_FILTERS : 0) |
               (repeats                           ? __CK_REPEATS
                : s.addressing != CL_ADDRESS_NONE ? __CK_CLAMPS
                                                  : 0);
    }
    if (object->opaque != CLPAD_AN_IMAGE ||
        !clpad_copy_record(CLPAD_MEMORY, clpad_argument_pointer(argument), &m, sizeof m))
        return __CK_ANY_CHANNELS;
    if (m.channels >= CL_SIGNED_INT8 && m.channels <= CL_SIGNED_INT32) return __CK_INTS;
    if (m.channels >= CL_UNSIGNED_INT8 && m.channels <= CL_UNSIGNED_INT32) return __CK_UINTS;
    return m.channels >= CL_SNORM_INT8 && m.channels <= CL_UNORM_INT_101010_2 ? __CK_FLOATS : __CK_ANY_CHANNELS;
}

void clpad_put_layout(clpad_text *detail, const clpad_object *parameter) {
    if (!parameter || !parameter->layout) return;
    clpad_text_printf(detail, "%sthe kernel lays '%s' out in %" PRIu64 " bytes:\n%s", detail->length ? "\n" : "",
                      parameter->type, parameter->size, parameter->layout);
}

static void judge_size(const clpad_launch *l, cl_uint index, const clpad_object *parameter) {
    const clpad_argument_record *given = &l->kernel->arguments[index];
    if (parameter->space || parameter->opaque || !parameter->size || given->form != CLPAD_BYTES ||
        given->size == parameter->size)
        return;
    clpad_text detail = {0};
    clpad_put_layout(&detail, parameter);
    report(l, index,
           (clpad_finding){.kind = "bad-launch",
                           .site = "size",
                           .detail = detail.data,
                           .fix = parameter->layout
                                      ? "give the host's struct the same members, of the cl_ types, at the same offsets"
                                      : "pass a value of the matching cl_ type"},
           "is given %zu bytes, but '%s' has %" PRIu64, given->size, parameter->type, parameter->size);
    clpad_text_free(&detail);
}

static bool find_area(const clpad_launch *l, cl_uint index, clpad_area *area) {
    const struct clpad_referent *referent = &l->kernel->arguments[index].referent;
    return referent->handle && referent->kind == CLPAD_MEMORY && clpad_area_of_memory((cl_mem)referent->handle, area);
}

static void judge_constant(const clpad_launch *l, cl_uint index, unsigned number) {
    const clpad_device_state *state = l->checked->state;
    clpad_finding finding = {.kind = "bad-launch", .site = "constant", .fix = "declare it '__global const' instead"};
    clpad_area area;
    if (state->constant_size && find_area(l, index, &area) && area.size > state->constant_size)
        report(l, index, finding, "is %" PRIu64 " bytes of constant memory, over the device's limit of %" PRIu64,
               area.size, state->constant_size);
    finding.severity = CLPAD_WARNING;
    if (state->constant_count && number == state->constant_count + 1)
        report(l, index, finding, "is one more in constant memory than the device's limit of %" PRIu64,
               state->constant_count);
}

/* The type says how an image is used, even of a kernel that cannot be checked. */
static bool is_image(const clpad_object *parameter, const char *access) {
    return parameter->opaque == CLPAD_AN_IMAGE && strstr(parameter->type, access);
}

static void judge_written_image(const clpad_launch *l, cl_uint index) {
    const clpad_twin_plan *plan = l->checked->plan;
    clpad_area own, other;
    if (!find_area(l, index, &own)) return;
    for (cl_uint i = 0; i < plan->argument_count; i++) {
        if (!is_image(&plan->objects[i], "read_only") || !find_area(l, i, &other) || other.whole != own.whole ||
            other.start >= own.start + own.size || own.start >= other.start + other.size)
            continue;
        report(l, index,
               (clpad_finding){.kind = "access-violation",
                               .site = "image",
                               .fix = "write to a second image, and swap the two between launches"},
               "is written, and is the same image that argument %u ('%s') reads", i, plan->objects[i].name);
    }
}

/* A number may happen to equal a handle. */
static bool judge_lifetimes(const clpad_launch *l) {
    bool found = false;
    for (cl_uint i = 0; i < l->kernel->argument_count; i++) {
        const clpad_object *parameter = clpad_checked_kernel_argument(l->checked, i);
        const struct clpad_referent *referent = &l->kernel->arguments[i].referent;
        if (!clpad_referent_is_gone(referent) || (parameter && !parameter->space && !parameter->opaque)) continue;
        report(l, i,
               (clpad_finding){
                   .kind = "api-misuse",
                   .site = "released",
                   .fix = "a kernel does not keep its arguments alive: release it after the launch is enqueued"},
               "is a released %s", clpad_object_noun(referent->kind));
        found = true;
    }
    return found;
}

bool clpad_judge_arguments(const clpad_launch *l) {
    if (!clpad_settings.checks_host || l->kernel->forgotten) return false;
    if (judge_lifetimes(l)) return true;
    const clpad_twin_plan *plan = l->checked->plan;
    unsigned constants = 0;
    for (cl_uint i = 0; plan && plan->argument_count == l->kernel->argument_count && i < plan->argument_count; i++) {
        judge_size(l, i, &plan->objects[i]);
        if (plan->objects[i].space == CLPAD_SPACE_CONSTANT) judge_constant(l, i, ++constants);
        if (is_image(&plan->objects[i], "write_only")) judge_written_image(l, i);
    }
    return false;
}
