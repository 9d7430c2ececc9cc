/* Gives a launch what the host knows of its images and samplers, and room for a watch. */
#include "checks/check.h"
#include "checks/host/explain.h"
#include "checks/host/part.h"

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_host_part *part = data;
    return !part->use_count || part->use_count == plan->argument_count;
}

static uint64_t pack_modes(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_opaque kind,
                           unsigned bits) {
    uint64_t word = 0;
    for (size_t i = 0, shift = 0; i < plan->argument_count && shift < 64; i++) {
        if (plan->objects[i].opaque != kind) continue;
        word |= (uint64_t)facts->arguments[i].mode << shift;
        shift += bits;
    }
    return word;
}

static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    clpad_binding_set(binding, CLPAD_WORD_IMAGES, pack_modes(plan, facts, CLPAD_AN_IMAGE, __CK_IMAGE_BITS));
    clpad_binding_set(binding, CLPAD_WORD_SAMPLERS, pack_modes(plan, facts, CLPAD_A_SAMPLER, __CK_SAMPLER_BITS));
    if (facts->watch_bytes || facts->spares & CLPAD_SPARE_WATCH)
        binding->takes_watch = clpad_binding_define(binding, "__CK_WATCHED");
    if (!facts->watch_bytes) return NULL;
    binding->log_bytes += -binding->log_bytes % sizeof(uint64_t);
    clpad_binding_set(binding, CLPAD_WORD_WATCH_AT, binding->log_bytes);
    binding->log_bytes += facts->watch_bytes;
    return NULL;
}

const clpad_check clpad_host_check = {
    .schema = &clpad_host_schema, .vet = vet, .bind = bind, .explain = clpad_explain_host};
