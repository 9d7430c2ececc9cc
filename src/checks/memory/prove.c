/* An access is safe if, on every way to it, each offset that it can have is inside the object and aligned. */
#include "checks/memory/prove.h"

#include "checks/memory/evaluate.h"

#include <stdlib.h>
#include <string.h>

static bool holds(const clpad_twin_plan *plan, const clpad_launch_facts *facts, const clpad_claim *claim,
                  clpad_values offsets) {
    if (offsets.low > offsets.high) return true; /* this launch never gets there */
    clpad_extent extent = {.size = plan->objects[claim->object].size};
    if (claim->object < plan->argument_count) extent = facts->arguments[claim->object];
    return offsets.low >= 0 && offsets.high + claim->reach <= (__int128)extent.size - extent.before &&
           offsets.low % claim->align == 0 && offsets.step % claim->align == 0 && extent.address % claim->align == 0;
}

bool clpad_prove(const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                 uint64_t proved[CLPAD_MOST_PROOFS / 64]) {
    const clpad_memory_part *part = plan->parts[CLPAD_CHECK_memory];
    memset(proved, 0, CLPAD_MOST_PROOFS / 8);
    clpad_values *all = calloc(part->term_count + 1, sizeof *all);
    if (!all) return false;
    for (size_t i = 0; i < part->term_count; i++) all[i] = clpad_evaluate_term(&part->terms[i], all, facts);
    const clpad_claim *end = part->claims + part->claim_count;
    for (const clpad_claim *claim = part->claims; claim < end; claim++)
        proved[claim->proof / 64] |= UINT64_C(1) << claim->proof % 64;
    bool all_hold = true;
    for (const clpad_claim *claim = part->claims; claim < end; claim++) {
        if (holds(plan, facts, claim, all[claim->offset])) continue;
        proved[claim->proof / 64] &= ~(UINT64_C(1) << claim->proof % 64);
        all_hold = false;
    }
    free(all);
    return all_hold;
}
