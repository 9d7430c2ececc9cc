/* An edition is one word: the count of marks, above the count of changes and maps that are open. Sub-buffers and images
 * share their buffer's. One more word stands for all memory. */
#include "layer/launch/editions.h"

#include "checks/reuse/part.h"
#include "layer/settings.h"
#include "layer/state/event.h"
#include "layer/state/memory.h"

#include <fnmatch.h>

enum { OPEN_BITS = 20, MARK = 1 << OPEN_BITS };

#define ANYWHERE UINT64_MAX

static _Atomic uint64_t everything;

void clpad_editions_mark_all(clpad_change change) { everything += MARK + change; }

/* What has no record may be a view of anything. */
static _Atomic uint64_t *edition_of(cl_mem handle) {
    clpad_memory_record m;
    return clpad_copy_record(CLPAD_MEMORY, handle, &m, sizeof m) && m.edition ? m.edition : &everything;
}

/* A map stays open until its unmap. */
void clpad_editions_mark_command(const clpad_command *c, clpad_change change) {
    if (c->lacks_ranges || c->type == CL_COMMAND_NATIVE_KERNEL) clpad_editions_mark_all(change);
    for (const clpad_range *range = c->ranges; range < c->ranges + c->range_count; range++) {
        if (!range->memory || range->use == CLPAD_READS) continue;
        int maps = change == CLPAD_CHANGE_BEGINS || c->error ? 0
                   : range->use & CLPAD_MAPS                 ? 1
                   : range->use & CLPAD_UNMAPS               ? -1
                                                             : 0;
        *edition_of(range->memory) += MARK + change + maps;
    }
}

/* A twin drops the writes that leave their buffers. */
uint64_t clpad_editions_written(const clpad_launch *l) {
    const clpad_twin_plan *plan = l->checked->plan;
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    bool keeps_inside = clpad_settings.checks_launches && l->kernel->drops_faults && !plan->follows_pointers &&
                        clpad_checked_kernel_is_confirmed(l->checked) && plan->argument_count < 64;
    uint64_t written = 0;
    for (size_t i = 0; keeps_inside && i < plan->argument_count; i++) {
        const clpad_object *o = &plan->objects[i];
        bool is_memory = o->space == CLPAD_SPACE_GLOBAL || o->opaque == CLPAD_AN_IMAGE;
        written |= (uint64_t)(is_memory && l->kernel->arguments[i].form == CLPAD_BYTES) << i;
    }
    return keeps_inside ? written & ~part->read_only : ANYWHERE;
}

void clpad_editions_mark_launch(const clpad_launch *l, uint64_t written, clpad_change change) {
    if (written == ANYWHERE) clpad_editions_mark_all(change);
    for (; written && written != ANYWHERE; written &= written - 1) {
        cl_mem handle = clpad_argument_pointer(&l->kernel->arguments[__builtin_ctzll(written)]);
        if (handle) *edition_of(handle) += MARK + change;
    }
}

void clpad_editions_bypass(const char *function) {
    static atomic_bool is_blind;
    if (!fnmatch("cl@(Enqueue|Command)*", function, FNM_EXTMATCH) && !atomic_exchange(&is_blind, true))
        clpad_editions_mark_all(CLPAD_CHANGE_BEGINS);
}

/* Editions follow the order of the calls. Commands keep that order in one queue, and among several unless the check of
 * the host's calls finds otherwise. But a user event can hold a launch back until a later write is over. */
static bool keeps_order(const clpad_launch *l) {
    return !clpad_open_gates && (clpad_settings.checks_host || (l->order && clpad_count_records(CLPAD_QUEUE) == 1));
}

static bool add_edition(clpad_key *key, uint64_t edition, uint64_t whole, uint64_t start) {
    clpad_key_add(key, (uint64_t[]){edition, whole, start}, 3 * sizeof(uint64_t));
    return edition % MARK == 0;
}

/* The host can write to SVM and to memory of its own without a call. */
uint64_t clpad_editions_digest(const clpad_launch *l) {
    const clpad_reuse_part *part = l->checked->plan->parts[CLPAD_CHECK_reuse];
    if (!part->inputs) return 1;
    clpad_key key = {0};
    bool is_known = keeps_order(l) && add_edition(&key, everything, 0, 0);
    for (uint64_t rest = part->inputs; is_known && rest; rest &= rest - 1) {
        const clpad_argument_record *argument = &l->kernel->arguments[__builtin_ctzll(rest)];
        cl_mem handle = clpad_argument_pointer(argument);
        clpad_memory_record m;
        is_known = handle ? argument->form == CLPAD_BYTES && clpad_copy_record(CLPAD_MEMORY, handle, &m, sizeof m) &&
                                m.edition && !(m.flags & CL_MEM_USE_HOST_PTR) &&
                                add_edition(&key, *m.edition, clpad_memory_root(&m), m.root_offset)
                          : add_edition(&key, 0, 0, 0);
    }
    return is_known ? key.low | 1 : 0;
}
