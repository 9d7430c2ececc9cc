/* The profile, on the host: which launches are traced, and reading their traces. */
#include "checks/check.h"
#include "checks/profile/trace.h"

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_profile_part *part = data;
    for (size_t i = 0; i < part->traced_site_count; i++) {
        clpad_traced_site *traced = (clpad_traced_site *)&part->traced_sites[i];
        if (traced->index >= plan->site_count) return false;
        traced->site = &plan->sites[traced->index];
        if (!traced->site->bytes || traced->site->bytes > UINT32_MAX) return false;
    }
    return !part->traced_site_count || (part->warp && part->banks);
}

/* Launches 1, 2, 4, 8... are traced, each for itself and those since the last. */
static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    const clpad_profile_part *part = plan->parts[CLPAD_CHECK_profile];
    if (!part->traced_site_count || facts->number & (facts->number - 1) || facts->number > UINT32_MAX) return NULL;
    clpad_binding_set(binding, CLPAD_WORD_TRACE_WEIGHT, facts->number - facts->number / 2);
    binding->log_bytes += clpad_trace_bytes(part);
    return NULL;
}

static void conclude(clpad_draft *draft, const uint32_t *words, size_t bytes) {
    const clpad_profile_part *part = draft->plan->parts[CLPAD_CHECK_profile];
    if (part->traced_site_count && draft->header[__CK_LOG_WEIGHT] && bytes >= clpad_trace_bytes(part))
        clpad_profile_trace(draft, words);
}

const clpad_check clpad_profile_check = {
    .schema = &clpad_profile_schema, .vet = vet, .bind = bind, .conclude = conclude};
