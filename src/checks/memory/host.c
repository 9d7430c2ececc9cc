/* Bounds and alignment, on the host: proofs for a launch, and findings from its log. */
#include "checks/check.h"
#include "checks/memory/evaluate.h"
#include "checks/memory/explain.h"
#include "checks/memory/prove.h"

#include <inttypes.h>

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_memory_part *part = data;
    bool sound = clpad_terms_are_sound(part->terms, part->term_count, plan->argument_count);
    for (size_t i = 0; i < part->claim_count; i++)
        sound &= part->claims[i].offset < part->term_count && part->claims[i].object < plan->object_count &&
                 part->claims[i].site < plan->site_count && part->claims[i].align;
    return sound;
}

static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    const clpad_memory_part *part = plan->parts[CLPAD_CHECK_memory];
    if (facts->general || !part->claim_count || !clpad_launch_is_large(plan, facts)) return NULL;
    clpad_proofs proofs = clpad_prove(plan, facts);
    for (size_t i = 0; i < CLPAD_COUNT_OF(proofs.hold); i++)
        if (proofs.hold[i]) clpad_binding_define(binding, "__CK_PROVED%zu=%#" PRIx64 "ul", i, proofs.hold[i]);
    return NULL;
}

/* A write that was dropped leaves its cells unwritten, and a copy that was dropped its destination. */
static void note_dropped_write(clpad_draft *draft, unsigned kind, unsigned index) {
    const clpad_site *site = &draft->plan->sites[index];
    bool dropped = kind == __CK_OUT_OF_BOUNDS || (site->align && draft->record->address % site->align);
    if (!dropped || site->access == A_READ || site->access == A_ATOMIC_READ) return;
    size_t object = draft->record->tag & __CK_OBJECT_MASK;
    if (object < draft->plan->object_count && !draft->plan->objects[object].carved)
        draft->lost_writes_into[object] = true;
    else
        draft->lost_writes_at[index] = true;
}

/* Where a size of 0 is allowed, it is a mistake only once the kernel uses that argument. */
static void blame_empty_argument(clpad_draft *draft) {
    const clpad_memory_part *part = draft->plan->parts[CLPAD_CHECK_memory];
    size_t index = draft->record->tag & __CK_OBJECT_MASK;
    const clpad_object *o = index < draft->plan->argument_count ? &draft->plan->objects[index] : NULL;
    if (!part->takes_empty_locals || !o || o->space != CLPAD_SPACE_LOCAL || draft->record->size) return;
    clpad_draft_start(draft, "bad-launch", CLPAD_WARNING, &(clpad_site){.file = o->file, .line = o->line});
    draft->finding.message = clpad_draft_format(
        draft, "argument %zu ('%s') is given a size of 0 bytes, but the kernel uses it", index, o->name);
    draft->finding.site = o->name;
    draft->finding.fix = "give it the bytes that one group needs";
    clpad_draft_report(draft);
}

static bool explain(clpad_draft *draft, unsigned kind, unsigned site) {
    if (site >= draft->plan->site_count) return false;
    note_dropped_write(draft, kind, site);
    if (kind == __CK_OUT_OF_BOUNDS) blame_empty_argument(draft);
    clpad_explain_memory(draft, kind, &draft->plan->sites[site]);
    return clpad_draft_report(draft);
}

const clpad_check clpad_memory_check = {.schema = &clpad_memory_schema, .vet = vet, .bind = bind, .explain = explain};
