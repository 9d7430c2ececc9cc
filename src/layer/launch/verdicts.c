#include "layer/launch/verdicts.h"

#include "base/hash.h"
#include "checks/reuse/part.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { ROWS = 256, WAYS = 4, LARGEST_ALIGNMENT = 256 };

struct clpad_verdicts {
    _Atomic uint64_t keys[ROWS][WAYS];
};

clpad_verdicts *clpad_verdicts_make(void) { return calloc(1, sizeof(clpad_verdicts)); }

void clpad_verdicts_add(clpad_verdicts *verdicts, uint64_t key) {
    _Atomic uint64_t *row = verdicts->keys[(key >> 8) % ROWS];
    size_t way = 0;
    while (way < WAYS && row[way] && row[way] != key) way++;
    row[way < WAYS ? way : (key >> 32) % WAYS] = key;
}

bool clpad_verdicts_have(const clpad_verdicts *verdicts, uint64_t key) {
    bool found = false;
    for (size_t way = 0; way < WAYS; way++) found |= verdicts->keys[(key >> 8) % ROWS][way] == key;
    return found;
}

/* Its size, its alignment, and where it lies from the first argument that is part of the same memory. */
static void add_memory(clpad_key *key, const clpad_twin_plan *plan, const clpad_extent *all, size_t index) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    const clpad_extent *own = &all[index];
    size_t first = 0;
    while (first < index &&
           (plan->objects[first].space == CLPAD_SPACE_LOCAL || !all[first].size || all[first].whole != own->whole))
        first++;
    const uint64_t facts[] = {own->size,
                              own->before,
                              first,
                              own->start - all[first].start,
                              own->address % LARGEST_ALIGNMENT,
                              part->minds_addresses ? own->start : own->start % LARGEST_ALIGNMENT,
                              part->minds_addresses ? own->whole : 0};
    clpad_key_add(key, facts, sizeof facts);
}

uint64_t clpad_verdict_key(const clpad_twin_plan *plan, const clpad_kernel_record *kernel, cl_uint dimensions,
                           const clpad_launch_facts *facts) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    if (!part->can_repeat || facts->watch_bytes || facts->has_maps) return 0;
    uint64_t range[10] = {[9] = dimensions};
    for (size_t d = 0; d < 3; d++)
        range[d] = facts->global_size[d], range[3 + d] = facts->local_size[d], range[6 + d] = facts->global_offset[d];
    clpad_key key = {0};
    clpad_key_add(&key, range, sizeof range);
    for (size_t i = 0; i < plan->argument_count; i++) {
        if (plan->objects[i].space) add_memory(&key, plan, facts->arguments, i);
        /* A handle may be used again for another image. */
        if (plan->objects[i].opaque) clpad_key_add(&key, &kernel->arguments[i].referent.serial, sizeof(uint64_t));
    }
    for (size_t i = 0; i < part->argument_count; i++) {
        const clpad_argument_record *argument = &kernel->arguments[part->arguments[i].argument];
        if (argument->form != CLPAD_BYTES) return 0;
        clpad_key_add(&key, argument->bytes, argument->size);
    }
    return key.low | 1;
}
