/* An access is safe if, on every way to it, each offset that it can have is inside the object and aligned. */
#include "checks/memory/prove.h"

#include "checks/memory/evaluate.h"

#include <stdlib.h>
#include <string.h>

enum { REMEMBERED = 8 };

/* The last few results, as a proof takes long beside a launch. */
typedef struct {
    size_t made;
    struct result {
        uint64_t inputs;
        bool all_hold;
        uint64_t proved[CLPAD_MOST_PROOFS / 64];
    } at[REMEMBERED];
} memory;

static bool holds(const clpad_twin_plan *plan, const clpad_launch_facts *facts, const clpad_claim *claim,
                  clpad_values offsets) {
    if (offsets.low > offsets.high) return true; /* this launch never gets there */
    if (facts->rehearsal && plan->objects[claim->object].space == CLPAD_SPACE_LOCAL) return true;
    clpad_extent extent = {.size = plan->objects[claim->object].size};
    if (claim->object < plan->argument_count) extent = facts->arguments[claim->object];
    return offsets.low >= 0 && offsets.high + claim->reach <= (__int128)extent.size - extent.before &&
           offsets.low % claim->align == 0 && offsets.step % claim->align == 0 && extent.address % claim->align == 0;
}

static bool work_out(const clpad_twin_plan *plan, const clpad_launch_facts *facts,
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

bool clpad_prove(const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                 uint64_t proved[CLPAD_MOST_PROOFS / 64]) {
    void **own = facts->inputs && !facts->is_box ? &facts->memory[CLPAD_CHECK_memory] : NULL;
    memory *kept = !own ? NULL : *own ? *own : (*own = calloc(1, sizeof *kept));
    if (!kept) return work_out(plan, facts, proved);
    struct result *r = kept->at;
    while (r < kept->at + REMEMBERED && r->inputs != facts->inputs) r++;
    if (r == kept->at + REMEMBERED) {
        r = &kept->at[kept->made++ % REMEMBERED];
        r->inputs = facts->inputs;
        r->all_hold = work_out(plan, facts, r->proved);
    }
    memcpy(proved, r->proved, sizeof r->proved);
    return r->all_hold;
}
