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

/* Takes words in runs, since each call of the hash has a price. */
typedef struct {
    uint64_t key;
    size_t count;
    uint64_t words[64];
} digest;

static uint64_t end_run(digest *d) {
    d->key = clpad_digest(d->key, d->words, d->count * sizeof *d->words);
    d->count = 0;
    return d->key | 1;
}

static void add(digest *d, uint64_t word) {
    if (d->count == CLPAD_COUNT_OF(d->words)) end_run(d);
    d->words[d->count++] = word;
}

static void begin(digest *d, uint64_t first) {
    d->key = 0, d->count = 0;
    add(d, first);
}

/* Its size, its alignment, and where it lies from the first argument that is part of the same memory. */
static void add_memory(digest *d, const clpad_twin_plan *plan, const clpad_extent *all, size_t index) {
    const clpad_extent *own = &all[index];
    size_t first = 0;
    while (first < index &&
           (plan->objects[first].space == CLPAD_SPACE_LOCAL || !all[first].size || all[first].whole != own->whole))
        first++;
    add(d, own->size), add(d, own->before), add(d, own->start - all[first].start);
    add(d, (first * LARGEST_ALIGNMENT + own->address % LARGEST_ALIGNMENT) * LARGEST_ALIGNMENT +
               own->start % LARGEST_ALIGNMENT);
}

uint64_t clpad_layout_key(const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    digest d;
    begin(&d, 0);
    for (size_t i = 0; i < 3; i++) add(&d, facts->local_size[i]), add(&d, facts->global_offset[i]);
    for (size_t i = 0; i < plan->argument_count; i++)
        if (plan->objects[i].space) add_memory(&d, plan, facts->arguments, i);
    return end_run(&d);
}

uint64_t clpad_proof_key(const clpad_twin_plan *plan, const clpad_launch_facts *facts, uint64_t layout) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    digest d;
    begin(&d, layout);
    for (size_t i = 0; i < 3; i++) add(&d, facts->global_size[i]);
    for (size_t i = 0; i < part->term_argument_count; i++)
        add(&d, facts->arguments[part->term_arguments[i].argument].value);
    return end_run(&d);
}

uint64_t clpad_verdict_key(const clpad_twin_plan *plan, const clpad_kernel_record *kernel, cl_uint dimensions,
                           const clpad_launch_facts *facts, uint64_t layout, uint64_t eras) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    if (!part->can_repeat) return 0;
    digest d;
    begin(&d, layout);
    add(&d, dimensions), add(&d, eras);
    for (size_t i = 0; i < 3; i++) add(&d, facts->global_size[i]);
    for (size_t i = 0; i < plan->argument_count; i++) {
        if (plan->objects[i].space && part->minds_addresses)
            add(&d, facts->arguments[i].whole), add(&d, facts->arguments[i].start);
        /* A handle may be used again for another image. */
        if (plan->objects[i].opaque) add(&d, kernel->arguments[i].referent.serial);
    }
    for (size_t i = 0; i < part->argument_count; i++) {
        const clpad_argument_record *argument = &kernel->arguments[part->arguments[i].argument];
        if (argument->form != CLPAD_BYTES) return 0;
        if (argument->size > sizeof(uint64_t))
            d.key = clpad_digest(d.key, argument->bytes, argument->size);
        else
            add(&d, facts->arguments[part->arguments[i].argument].value);
    }
    return end_run(&d);
}
