/* An access is safe if, on every way to it, each offset that it can have is inside the object and aligned. */
#include "checks/memory/prove.h"

#include "checks/memory/evaluate.h"
#include "checks/recall.h"

#include <stdlib.h>

static bool holds(const clpad_twin_plan *plan, const clpad_launch_facts *facts, const clpad_claim *claim,
                  clpad_values offsets) {
    if (offsets.low > offsets.high) return true; /* this launch never gets there */
    if (facts->rehearsal && plan->objects[claim->object].space == CLPAD_SPACE_LOCAL) return true;
    clpad_extent extent = {.size = plan->objects[claim->object].size};
    if (claim->object < plan->argument_count) extent = facts->arguments[claim->object];
    return offsets.low >= 0 && offsets.high + claim->reach <= (__int128)extent.size - extent.before &&
           offsets.low % claim->align == 0 && offsets.step % claim->align == 0 && extent.address % claim->align == 0;
}

static bool work_out(const clpad_twin_plan *plan, const clpad_launch_facts *facts, void *result) {
    const clpad_memory_part *part = plan->parts[CLPAD_CHECK_memory];
    clpad_proofs *proofs = result;
    clpad_values *all = calloc(part->term_count + 1, sizeof *all);
    if (!all) return false;
    for (size_t i = 0; i < part->term_count; i++) all[i] = clpad_evaluate_term(&part->terms[i], all, facts);
    const clpad_claim *end = part->claims + part->claim_count;
    for (const clpad_claim *claim = part->claims; claim < end; claim++)
        proofs->hold[claim->proof / 64] |= UINT64_C(1) << claim->proof % 64;
    proofs->all_hold = true;
    for (const clpad_claim *claim = part->claims; claim < end; claim++) {
        if (holds(plan, facts, claim, all[claim->offset])) continue;
        proofs->hold[claim->proof / 64] &= ~(UINT64_C(1) << claim->proof % 64);
        proofs->all_hold = false;
    }
    free(all);
    return true;
}

clpad_proofs clpad_prove(const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    const clpad_proofs *proofs = clpad_recall(
        (clpad_question){CLPAD_CHECK_memory, sizeof *proofs, facts->rehearsal != NULL, work_out}, plan, facts);
    return proofs ? *proofs : (clpad_proofs){0};
}
