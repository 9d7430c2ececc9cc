/* Adds up a launch's local memory, and lists it by name when it is too much. The verdict rests on the driver's figure
 * for static arrays, as its compiler may have removed some; the names come from the plan. */
#include "layer/launch/local_memory.h"

#include "cl/probe.h"
#include "layer/settings.h"
#include "layer/state/names.h"
#include "layer/tell.h"

#include <inttypes.h>
#include <stdlib.h>

static uint64_t add(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

static bool is_static_array(const clpad_twin_plan *plan, size_t index) {
    const clpad_object *object = &plan->objects[index];
    return index >= plan->argument_count && object->space == CLPAD_SPACE_LOCAL && !object->carved;
}

static uint64_t declared_bytes(const clpad_twin_plan *plan) {
    uint64_t sum = 0;
    for (size_t i = 0; plan && i < plan->object_count; i++)
        if (is_static_array(plan, i)) sum = add(sum, plan->objects[i].size);
    return sum;
}

/* Without a plan, a NULL of a handle's size could as well be a NULL buffer, and is left out. */
static uint64_t argument_bytes(const clpad_launch *l, cl_uint index) {
    const clpad_argument_record *argument = &l->kernel->arguments[index];
    const clpad_object *object = clpad_checked_kernel_argument(l->checked, index);
    bool local = object ? object->space == CLPAD_SPACE_LOCAL : argument->size != sizeof(cl_mem);
    return argument->form == CLPAD_NO_BYTES && local ? argument->size : 0;
}

static uint64_t sum_arguments(const clpad_launch *l, uint64_t sum, bool padded) {
    for (cl_uint i = 0; i < l->kernel->argument_count; i++) {
        if (l->kernel->arguments[i].form != CLPAD_NO_BYTES) continue;
        const clpad_object *object = clpad_checked_kernel_argument(l->checked, i);
        uint64_t bytes = argument_bytes(l, i), align = padded && object && object->align ? object->align : 1;
        if (bytes) sum = add(add(sum, (align - sum % align) % align), bytes);
    }
    return sum;
}

uint64_t clpad_local_padded(const clpad_launch *l, uint64_t static_bytes) {
    return sum_arguments(l, static_bytes, true);
}

static bool is_pretended(const clpad_device_state *state) {
    return clpad_settings.local_mem_size && clpad_settings.local_mem_size < state->local_size;
}

static uint64_t limit_of(const clpad_device_state *state) {
    return is_pretended(state) ? clpad_settings.local_mem_size : state->local_size;
}

/* What this driver keeps for itself says nothing about another device. */
static uint64_t static_bytes(const clpad_checked_kernel *checked) {
    uint64_t declared = declared_bytes(checked->plan);
    return is_pretended(checked->state) && checked->plan && declared < checked->static_local ? declared
                                                                                             : checked->static_local;
}

clpad_local_verdict clpad_judge_local_memory(const clpad_launch *l) {
    const clpad_device_state *state = l->checked->state;
    uint64_t fixed = static_bytes(l->checked), total = sum_arguments(l, fixed, false), largest;
    if (total <= limit_of(state)) return CLPAD_LOCAL_FITS;
    if (!state->driver.facts.static_limit_is_soft || is_pretended(state) || fixed <= state->local_size)
        return CLPAD_LOCAL_OVERFLOWS;
    /* Arrays that fill the limit exactly are portable, whatever this driver adds to them. */
    const clpad_twin_plan *plan = l->checked->plan;
    if (plan && sum_arguments(l, declared_bytes(plan), false) <= state->local_size) return CLPAD_LOCAL_FITS;
    bool takes = !clpad_probe_static_limit(state->device, &largest) && largest > state->local_size;
    return takes ? CLPAD_LOCAL_TOLERATED : CLPAD_LOCAL_OVERFLOWS;
}

static void list_arrays(clpad_text *table, const clpad_twin_plan *plan) {
    for (size_t i = 0; plan && i < plan->object_count; i++) {
        const clpad_object *object = &plan->objects[i];
        if (is_static_array(plan, i))
            clpad_text_printf(table, "%10" PRIu64 "  '%s', declared '%s' at line %u\n", object->size, object->name,
                              object->type, object->line);
    }
}

static void tell(clpad_finding finding, const clpad_device_state *state, clpad_text *table, uint64_t total) {
    uint64_t limit = limit_of(state);
    char *message =
        clpad_format("%" PRIu64 " bytes of local memory are needed, %" PRIu64 " more than %s %" PRIu64, total,
                     total - limit, is_pretended(state) ? "the --local-mem-size of" : "the device's", limit);
    clpad_text_printf(table, "%10" PRIu64 "  in all", total);
    finding.kind = "local-overflow";
    finding.message = message;
    finding.detail = clpad_text_string(table);
    finding.fix = finding.severity == CLPAD_ERROR
                      ? "shrink these or the group, or move one to global memory"
                      : "this driver takes static arrays past its reported limit; to be portable, stay within it";
    finding.fields[0] = (clpad_field){.name = "bytes", .number = total > INT64_MAX ? INT64_MAX : (int64_t)total};
    finding.fields[1] = (clpad_field){.name = "limit", .number = (int64_t)limit};
    finding.field_count = 2;
    clpad_tell_failure(&finding);
    clpad_text_free(table);
    free(message);
}

void clpad_report_local_memory(const clpad_launch *l, clpad_severity severity) {
    clpad_checked_kernel *checked = l->checked;
    uint64_t fixed = static_bytes(checked), declared = declared_bytes(checked->plan);
    uint64_t total = sum_arguments(l, fixed, false);
    if (total <= limit_of(checked->state)) total = sum_arguments(l, fixed, true);
    clpad_text table = {0};
    list_arrays(&table, checked->plan);
    for (cl_uint i = 0; i < l->kernel->argument_count; i++) {
        const clpad_object *object = clpad_checked_kernel_argument(checked, i);
        uint64_t bytes = argument_bytes(l, i);
        if (bytes && object) clpad_text_printf(&table, "%10" PRIu64 "  '%s', argument %u\n", bytes, object->name, i);
        if (bytes && !object) clpad_text_printf(&table, "%10" PRIu64 "  argument %u\n", bytes, i);
    }
    uint64_t listed = sum_arguments(l, declared, false);
    if (total > listed)
        clpad_text_printf(&table, "%10" PRIu64 "  %s\n", total - listed,
                          checked->plan ? "padding, and what the driver keeps" : "static arrays");
    if (total < listed)
        clpad_text_printf(&table, "%10" PRId64 "  removed by the compiler\n", (int64_t)(total - listed));
    tell((clpad_finding){.severity = severity,
                         .kernel = checked->name,
                         .place = clpad_checked_kernel_place(checked, NULL)},
         checked->state, &table, total);
}

bool clpad_report_static_memory(const clpad_device_state *state, const clpad_build_source *source,
                                const clpad_twin_plan *plan) {
    uint64_t total = declared_bytes(plan), largest = 0;
    if (total <= state->local_size) return false;
    if (state->driver.facts.static_limit_is_soft && !clpad_probe_static_limit(state->device, &largest) &&
        total <= largest)
        return false;
    clpad_text table = {0};
    list_arrays(&table, plan);
    char *file = plan->file < plan->file_count ? clpad_source_name(source, plan->files[plan->file]) : NULL;
    tell((clpad_finding){.kernel = plan->kernel, .place = {file, plan->line}}, state, &table, total);
    free(file);
    return true;
}
