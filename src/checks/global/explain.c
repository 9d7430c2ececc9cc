/* Words for races in global memory. Where three lines race on one cell, which two meet depends on scheduling. So pairs
 * that share a line are one finding, at the first line that writes, and its other lines are listed under it. */
#include "checks/global/explain.h"

#include "checks/global/part.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES_NAMED = 12 };

typedef enum { UNORDERED, WEAKLY_FENCED, LOOSE, COPIES, SEED } nature;

typedef struct {
    const clpad_global_site *own;
    const clpad_site *site; /* NULL if it is not known */
    uint64_t who;
    bool is_named; /* `who` is known */
} party;

typedef struct {
    __ck_record *record;
    party first, second; /* the finding stands at the first */
    nature nature;
    unsigned fault;
    size_t cause; /* the first race that it shares a line with, directly or not */
} race;

static const clpad_global_part *part_of(const clpad_draft *draft) { return draft->plan->parts[CLPAD_CHECK_global]; }

static party party_at(const clpad_draft *draft, size_t site, uint64_t who, bool is_named) {
    const clpad_global_site *own = &part_of(draft)->sites[site];
    return (party){own, &draft->plan->sites[own->index], who, is_named};
}

static int by_place(const clpad_site *a, const clpad_site *b) {
    if (!a || !b) return !a - !b;
    return a->file != b->file ? (a->file > b->file) - (a->file < b->file) : (a->line > b->line) - (a->line < b->line);
}

/* Where a cell had no room for the other access, the kernel may have only one line that it can be. A site's race with
 * itself would have had a name. */
static party guess_other(const clpad_draft *draft, const party *known, size_t argument) {
    const clpad_global_part *part = part_of(draft);
    party only = {0};
    for (const clpad_global_use *use = part->uses; use < part->uses + part->use_count; use++) {
        party other = party_at(draft, use->site, 0, false);
        if (use->argument != argument || other.own == known->own ||
            !clpad_kinds_clash(other.own->kind, known->own->kind))
            continue;
        if (only.site && by_place(only.site, other.site)) return (party){0};
        only = other;
    }
    return only;
}

static bool writes(const party *p) { return p->site && p->own->kind > __CK_LOADS; }

static void classify(race *r) {
    party *a = &r->first, *b = &r->second;
    bool swaps = writes(a) != writes(b) ? writes(b) : b->site && by_place(b->site, a->site) < 0;
    party writer = swaps ? *b : *a, other = swaps ? *a : *b;
    r->nature = r->fault == __CK_LOOSE ? LOOSE : r->fault == __CK_WEAKLY_FENCED ? WEAKLY_FENCED : UNORDERED;
    if (other.site && writes(&other) && (writer.own->is_copy || other.own->is_copy) && r->nature == UNORDERED)
        r->nature = COPIES;
    /* The read is what is questionable about a compare-and-swap loop, so the warning stands there. */
    if (other.site && other.own->seeds_exchange && writer.own->kind == __CK_SWAPS) r->nature = SEED;
    *a = r->nature == SEED ? other : writer, *b = r->nature == SEED ? writer : other;
}

static bool read_race(const clpad_draft *draft, __ck_record *record, race *r) {
    unsigned mask = (1U << __CK_NUMBER_BITS) - 1, other = record->key & mask,
             own = record->key >> __CK_NUMBER_BITS & mask;
    *r = (race){record, .fault = (record->key & ((1U << __CK_KIND_SHIFT) - 1)) >> 2 * __CK_NUMBER_BITS};
    if (!own || own > part_of(draft)->site_count || other > part_of(draft)->site_count || r->fault > __CK_UNTIMED)
        return false;
    r->first = party_at(draft, own - 1, record->who, true);
    r->second = other ? party_at(draft, other - 1, record->address, true) : guess_other(draft, &r->first, record->tag);
    classify(r);
    return true;
}

/* Its two stores may be equal: they are compared through memory, which a third one may have changed. */
static bool is_one_store(const race *r) { return writes(&r->second) && !by_place(r->first.site, r->second.site); }

/* The gravest first, and of those the one that says most. */
static int by_rank(const void *left, const void *right) {
    const race *a = left, *b = right;
    int order[] = {(int)a->nature - (int)b->nature,
                   writes(&b->first) - writes(&a->first),
                   by_place(a->first.site, b->first.site),
                   (a->first.is_named && a->second.is_named) != (b->first.is_named && b->second.is_named)
                       ? (a->first.is_named && a->second.is_named ? -1 : 1)
                       : 0,
                   writes(&a->second) - writes(&b->second),
                   is_one_store(a) - is_one_store(b),
                   by_place(a->second.site, b->second.site),
                   (int)b->fault - (int)a->fault,
                   (a->record > b->record) - (a->record < b->record)};
    size_t i = 0;
    while (i + 1 < CLPAD_COUNT_OF(order) && !order[i]) i++;
    return order[i];
}

static bool has_line(const race *r, const clpad_site *site) {
    return site && (!by_place(r->first.site, site) || !by_place(r->second.site, site));
}

static void find_causes(race *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        all[i].cause = i;
        for (size_t k = 0; k < i; k++) {
            bool first = has_line(&all[k], all[i].first.site), second = has_line(&all[k], all[i].second.site);
            bool is_echo = first && (second || !all[i].second.site);
            size_t a = all[i].cause, b = all[k].cause;
            if (a == b || !(all[k].nature == all[i].nature ? first || second : is_echo && a == i)) continue;
            if (a != i && all[a].nature != all[b].nature) continue;
            for (size_t m = 0; m <= i; m++)
                if (all[m].cause == (a > b ? a : b)) all[m].cause = a < b ? a : b;
        }
    }
}

/* The least line after `previous` that has a part in this cause, in the finding's own file; 0 if there is none. */
static unsigned next_line(const race *all, size_t count, size_t cause, unsigned previous) {
    unsigned next = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        const clpad_site *site = i % 2 ? all[i / 2].second.site : all[i / 2].first.site;
        if (all[i / 2].cause == cause && site && site->file == all[cause].first.site->file && site->line > previous &&
            (!next || site->line < next))
            next = site->line;
    }
    return next;
}

static const char *list_lines(clpad_draft *draft, const race *all, size_t count, size_t cause) {
    const char *lines = "";
    unsigned named = 0;
    for (unsigned line = 0; named <= MOST_LINES_NAMED && (line = next_line(all, count, cause, line)); named++)
        lines = named < MOST_LINES_NAMED ? clpad_draft_format(draft, "%s%s%u", lines, named ? ", " : "", line)
                                         : clpad_draft_format(draft, "%s and more", lines);
    return named > 2 ? clpad_draft_format(draft, "lines %s take part in this race", lines) : NULL;
}

static const char *advise(const race *r) {
    switch (r->nature) {
    case SEED: return "the loop makes up for a stale value, but atomic_or(p, 0) would read it without a race";
    case COPIES: return "let each group copy to its own bytes, unless all store the same values there";
    case LOOSE: return "add CLK_GLOBAL_MEM_FENCE to the barrier between the two";
    case WEAKLY_FENCED:
        return "use atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device) on both "
               "sides "
               "of the atomic, or on NVIDIA asm volatile(\"membar.gl;\")";
    default:
        if (r->first.own->rewritten || (r->second.site && r->second.own->rewritten))
            return "a store to several lanes rewrites the whole vector: give each work-item its own, or use vstoren";
        if (r->fault == __CK_STRANGERS)
            return "no barrier can order two work-groups: give each work-item its own element, write to another "
                   "buffer, "
                   "use an atomic, or do the second part in another launch";
        return "give each work-item its own element, use an atomic, or put barrier(CLK_GLOBAL_MEM_FENCE) between the "
               "two";
    }
}

static const char *tell(clpad_draft *draft, const race *r, const char *cell) {
    const party *second = &r->second;
    const char *own = clpad_draft_access(draft, r->first.site, r->first.site->bytes),
               *others = second->site ? clpad_draft_access(draft, second->site, second->site->bytes) : "access";
    if (r->nature == SEED)
        return clpad_draft_format(draft, "%s at %s seeds a compare-and-swap loop while other work-items change it", own,
                                  cell);
    if (r->nature == LOOSE || r->nature == WEAKLY_FENCED)
        return clpad_draft_format(draft, "%s at %s and another work-item's %s are ordered only by %s", own, cell,
                                  others,
                                  r->nature == LOOSE ? "a barrier that does not fence global memory"
                                                     : "mem_fence, which need not reach another group");
    bool both_store = r->first.own->kind == __CK_STORES && second->site && second->own->kind == __CK_STORES;
    return clpad_draft_format(draft, "%s at %s %s with %s %s%s", own, cell, r->nature == COPIES ? "may race" : "races",
                              r->fault == __CK_STRANGERS ? "another group's" : "another work-item's", others,
                              !both_store ? ""
                              : r->record->align == __CK_STORES
                                  ? " of a different value"
                                  : ", and one of the two also reads it or stores another value");
}

static void report(clpad_draft *draft, const race *all, size_t count, size_t cause) {
    const race *r = &all[cause];
    const party *second = &r->second;
    const __ck_record *record = draft->record = r->record;
    const char *name = record->tag < draft->plan->object_count ? draft->plan->objects[record->tag].name : NULL;
    clpad_draft_start(draft, "race", r->nature == UNORDERED ? CLPAD_ERROR : CLPAD_WARNING, r->first.site);
    clpad_finding *finding = &draft->finding;
    finding->item = r->first.is_named ? clpad_draft_who(draft, r->first.who) : NULL;
    finding->message = tell(draft, r,
                            clpad_draft_format(draft, name ? "offset %" PRIu64 " of '%s'" : "offset %" PRIu64 " of %s",
                                               (uint64_t)record->offset, name ? name : "an SVM allocation"));
    finding->detail = list_lines(draft, all, count, cause);
    finding->fix = advise(r);
    finding->site = clpad_draft_format(draft, "global %d", r->nature);
    finding->count = 0;
    for (size_t i = 0; i < count; i++) finding->count += all[i].cause == cause ? all[i].record->count : 0;
    clpad_draft_field(draft, "space", "global", 0);
    if (name) clpad_draft_field(draft, "object", name, 0);
    clpad_draft_field(draft, "offset", NULL, (int64_t)record->offset);
    if (second->site) {
        clpad_draft_remark(
            draft, second->site->file, second->site->line,
            clpad_draft_format(draft, "the %s, by %s", clpad_draft_access(draft, second->site, second->site->bytes),
                               second->is_named ? clpad_draft_who(draft, second->who) : "another work-item"));
        clpad_draft_field(draft, "other_file", draft->file_names[second->site->file], 0);
        clpad_draft_field(draft, "other_line", NULL, second->site->line);
    }
    if (second->is_named) {
        clpad_draft_field(draft, "other_item", clpad_draft_item(draft, second->who), 0);
        clpad_draft_field(draft, "other_group", clpad_draft_group(draft, second->who), 0);
    }
    clpad_draft_report(draft);
}

static bool is_own(const __ck_record *record) { return record->key >> __CK_KIND_SHIFT == __CK_GLOBAL_RACE; }

/* The first record of this kind speaks for all. */
bool clpad_explain_global(clpad_draft *draft, unsigned kind, unsigned rest) {
    (void)kind, (void)rest;
    if (draft->lost_order || (draft->record > draft->records && is_own(draft->record - 1))) return true;
    race *all = clpad_arena_alloc(&draft->arena, draft->record_count, sizeof *all);
    size_t count = 0;
    for (__ck_record *record = draft->record; record < draft->records + draft->record_count && is_own(record);
         record++) {
        if (!all || !read_race(draft, record, &all[count])) return false;
        if (all[count].fault == __CK_UNTIMED)
            draft->gap = "races in global memory, as the kernel passes more barriers than a stamp can count";
        else
            count++;
    }
    if (count) qsort(all, count, sizeof *all, by_rank);
    find_causes(all, count);
    for (size_t i = 0; i < count; i++)
        if (all[i].cause == i) report(draft, all, count, i);
    return true;
}
