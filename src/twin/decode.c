/* Reads a log: its records in a fixed order, causes first, and without their echoes. */
#include "twin/profile.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__CK_LOG_WORDS * sizeof(uint32_t) == CLPAD_LOG_BYTES, "the trace follows the log");
_Static_assert(__CK_LOG_HEADER * sizeof(uint32_t) + __CK_LOG_RECORDS * sizeof(__ck_record) <= CLPAD_LOG_BYTES,
               "the log fits");

typedef struct {
    clpad_draft draft;
    bool diverged;
    bool *explained; /* for each object: something already reported accounts for its unwritten cells */
    bool *summed_up; /* for each object: one finding stands for all its races */
    const char *unchecked;
} decoder;

static int by_key(const void *a, const void *b) {
    unsigned left = ((const __ck_record *)a)->key, right = ((const __ck_record *)b)->key;
    return (left > right) - (left < right);
}

/* A write that was dropped leaves its cells unwritten, and a copy that was dropped its destination. */
static void note_dropped_write(decoder *d, unsigned kind, const twin_site *site) {
    const clpad_recipe *recipe = d->draft.recipe;
    const __ck_record *record = d->draft.record;
    bool dropped = kind == __CK_OUT_OF_BOUNDS || (site->align && record->address % site->align);
    if (!dropped || site->access == READ || site->access == ATOMIC_READ) return;
    size_t object = record->tag & __CK_OBJECT_MASK;
    if (object < recipe->object_count && !recipe->objects[object].carved) {
        d->explained[object] = true;
        return;
    }
    for (size_t i = 0; i < recipe->checks->shadow_site_count; i++) {
        const twin_shadow_site *shadow = &recipe->checks->shadow_sites[i];
        for (size_t k = 0; shadow->site == site && k < shadow->owner_count; k++) d->explained[shadow->owners[k]] = true;
    }
}

static bool explain_site(decoder *d, unsigned kind, const twin_site *site) {
    if (kind == __CK_UNTRACED) {
        d->unchecked = site->access == CONTROL ? "races between the work-items of one sub-group cannot be checked"
                                               : "the kernel follows a pointer into memory whose bounds are not known";
        return false;
    }
    if (kind == __CK_DIVERGENCE) {
        d->diverged = true;
        clpad_explain_divergence(&d->draft, site);
    } else {
        note_dropped_write(d, kind, site);
        clpad_explain_memory(&d->draft, kind, site);
    }
    return true;
}

static bool explain_unwritten(decoder *d, const twin_shadow_site *site) {
    uint64_t offset;
    size_t owner = clpad_cell_owner(d->draft.recipe, d->draft.header, d->draft.record->offset, &offset);
    if (d->explained[owner]) return false;
    /* An atomic on a cell that was never cleared leaves it unwritten for all later reads. */
    d->explained[owner] = site->site->access == ATOMIC_UPDATE;
    clpad_explain_unwritten(&d->draft, site);
    return true;
}

static bool explain_race(decoder *d) {
    uint64_t offset;
    size_t owner = clpad_cell_owner(d->draft.recipe, d->draft.header, d->draft.record->offset, &offset);
    bool in_warps = clpad_races_lie_in_warps(&d->draft, owner);
    if (in_warps && d->summed_up[owner]) return false;
    d->summed_up[owner] |= in_warps;
    clpad_explain_race(&d->draft);
    if (in_warps) clpad_explain_warp_races(&d->draft, owner);
    return true;
}

static bool explain(decoder *d) {
    const struct clpad_recipe_checks *checks = d->draft.recipe->checks;
    unsigned key = d->draft.record->key, kind = key >> __CK_KIND_SHIFT, site = key & ((1U << __CK_KIND_SHIFT) - 1);
    unsigned writer = site >> __CK_PAIR_SHIFT, other = site & ((1U << __CK_PAIR_SHIFT) - 1);
    if (kind >= __CK_OUT_OF_BOUNDS && kind <= __CK_DIVERGENCE && site < checks->site_count)
        return explain_site(d, kind, &checks->sites[site]);
    if ((kind != __CK_UNWRITTEN && kind != __CK_RACE) || writer >= checks->shadow_site_count ||
        other >= checks->shadow_site_count || !checks->shadowed_count) {
        d->unchecked = "the log of faults was overwritten";
        return false;
    }
    /* A group that splits at a barrier skips writes and loses its order. */
    if (d->diverged) return false;
    if (kind == __CK_UNWRITTEN) return explain_unwritten(d, &checks->shadow_sites[other]);
    return explain_race(d);
}

const char *clpad_recipe_decode(const clpad_recipe *recipe, const void *log, size_t log_bytes,
                                const char *const *file_names, void (*report)(void *user, const clpad_finding *finding),
                                void *user) {
    decoder d = {.draft = {.recipe = recipe, .file_names = file_names}};
    uint32_t *header = clpad_arena_alloc(&d.draft.arena, CLPAD_LOG_BYTES, 1);
    d.explained = clpad_arena_alloc(&d.draft.arena, recipe->object_count + 1, sizeof *d.explained);
    d.summed_up = clpad_arena_alloc(&d.draft.arena, recipe->object_count + 1, sizeof *d.summed_up);
    if (!header || !d.explained || !d.summed_up) {
        clpad_arena_free(&d.draft.arena);
        return "there was no memory to read the log of faults";
    }
    d.draft.header = memcpy(header, log, CLPAD_LOG_BYTES);
    __ck_record *records = (__ck_record *)(void *)(header + __CK_LOG_HEADER);
    size_t count = 0;
    for (size_t i = 0; i < __CK_LOG_RECORDS; i++)
        if (records[i].key) records[count++] = records[i];
    qsort(records, count, sizeof *records, by_key);
    d.draft.records = records;
    d.draft.record_count = count;
    for (size_t i = 0; i < count; i++) {
        d.draft.record = &records[i];
        if (explain(&d)) report(user, &d.draft.finding);
    }
    if (recipe->checks->traced_site_count && log_bytes == CLPAD_LOG_BYTES + clpad_trace_bytes(recipe->checks))
        clpad_profile_trace(&d.draft, (const uint32_t *)log + __CK_LOG_WORDS, report, user);
    if (header[__CK_LOG_FULL]) d.unchecked = "one launch had faults at more places than its log holds";
    clpad_arena_free(&d.draft.arena);
    return d.unchecked;
}
