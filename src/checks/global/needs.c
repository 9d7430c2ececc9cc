/* A family needs no shadow if each two of its uses either cannot conflict, or provably keep to each work-item's own
 * bytes. */
#include "checks/global/needs.h"

#include "base/bits.h"
#include "base/hash.h"
#include "checks/global/apart.h"
#include "checks/recall.h"

#include <stdlib.h>

enum { BUDGET = 1 << 18, LARGEST_GRANULE = 16 };

#define LARGEST_RANGE ((size_t)1 << 40)

typedef struct {
    const clpad_twin_plan *plan;
    const clpad_global_part *part;
    const clpad_launch_facts *facts;
    clpad_need *needs;
    uint64_t svm_bytes; /* 0 unless the kernel may write to any of it */
    clpad_values *values;
    clpad_affine *forms[2];
} survey;

static bool is_buffer(const survey *s, size_t i) {
    clpad_space space = s->plan->objects[i].space;
    return (space == CLPAD_SPACE_GLOBAL || space == CLPAD_SPACE_CONSTANT) && s->facts->arguments[i].size;
}

static bool overlap(const clpad_extent *a, const clpad_extent *b) {
    return a->whole == b->whole && a->start < b->start + b->size && b->start < a->start + a->size;
}

static void find_families(survey *s) {
    size_t count = s->plan->argument_count;
    const clpad_extent *all = s->facts->arguments;
    for (size_t i = 0; i <= count; i++)
        s->needs[i] = (clpad_need){.family = i, .low = UINT64_MAX, .granule = LARGEST_GRANULE};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i && is_buffer(s, i); k++) {
            size_t a = s->needs[i].family, b = s->needs[k].family;
            if (a == b || !is_buffer(s, k) || !overlap(&all[i], &all[k])) continue;
            for (size_t m = 0; m <= i; m++)
                if (s->needs[m].family == (a > b ? a : b)) s->needs[m].family = a < b ? a : b;
        }
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < count; k++)
            if (s->needs[k].family == s->needs[i].family && all[k].start < all[i].start - s->needs[i].start)
                s->needs[i].start = all[i].start - all[k].start;
}

/* A kernel that writes to its program's variables, or through pointers from memory, has the home and all allocations as
 * one family, laid end to end as lookup.cl does. */
static void join_svm(survey *s) {
    const uint64_t *svm = s->facts->svm;
    bool writes = false;
    for (size_t i = 0; i < s->part->site_count; i++)
        writes |= s->part->sites[i].roams && s->part->sites[i].kind > __CK_LOADS;
    if (writes) s->svm_bytes = s->plan->home_bytes;
    for (uint64_t k = 0; writes && svm && k < svm[0]; k++) {
        uint64_t address = svm[2 * k + 1], size = svm[2 * k + 2];
        for (size_t i = 0; i < s->plan->argument_count; i++) {
            const clpad_extent *own = &s->facts->arguments[i];
            if (is_buffer(s, i) && !own->whole && own->start - address < size)
                s->needs[i].family = s->plan->argument_count, s->needs[i].start = s->svm_bytes + own->start - address;
        }
        s->svm_bytes += (size + 15) / 16 * 16;
    }
}

static bool is_live(const survey *s, const clpad_global_use *use) {
    return is_buffer(s, use->argument) && s->values[use->offset].low <= s->values[use->offset].high;
}

static clpad_need *family_of(const survey *s, const clpad_global_use *use) {
    return &s->needs[s->needs[use->argument].family];
}

static clpad_footprint footprint_of(const survey *s, const clpad_global_use *use) {
    const clpad_global_site *site = &s->part->sites[use->site];
    return (clpad_footprint){{&s->forms[0][use->offset], &s->forms[1][use->offset]},
                             (__int128)s->needs[use->argument].start + s->facts->arguments[use->argument].before +
                                 site->start,
                             site->rewritten ? site->rewritten : s->plan->sites[site->index].bytes};
}

static void admit_site(const survey *s, clpad_need *family, size_t site, uint64_t misalignment) {
    uint64_t all = family->granule | s->part->sites[site].granule | misalignment;
    family->granule = (unsigned)clpad_lowest_bit(all);
    if (site > family->last_site) family->last_site = site;
}

static void admit_use(const survey *s, const clpad_global_use *use) {
    const clpad_extent *extent = &s->facts->arguments[use->argument];
    clpad_need *family = family_of(s, use);
    uint64_t first = s->needs[use->argument].start, end = first + extent->size;
    admit_site(s, family, use->site, first | (extent->address - extent->before));
    if (s->part->sites[use->site].kind <= __CK_LOADS) return;
    clpad_footprint own = footprint_of(s, use);
    __int128 low = s->values[use->offset].low + own.start, high = s->values[use->offset].high + own.start + own.bytes;
    if (high - low > INT64_MAX || low < -INT64_MAX || high > INT64_MAX) low = first, high = end;
    if (low < family->low && low < end) family->low = low > first ? (uint64_t)low : first;
    if (high > family->high && high > first) family->high = high < end ? (uint64_t)high : end;
}

static bool is_too_large(const clpad_launch_facts *f) {
    bool large = false;
    for (size_t d = 0; d < 3; d++) large |= f->global_size[d] > LARGEST_RANGE || f->global_offset[d] > LARGEST_RANGE;
    return large;
}

static void compare_uses(const survey *s) {
    const clpad_global_use *end = s->part->uses + s->part->use_count;
    long budget = is_too_large(s->facts) ? 0 : BUDGET;
    for (const clpad_global_use *a = s->part->uses; a < end; a++) {
        unsigned kind = s->part->sites[a->site].kind;
        if (!is_live(s, a)) continue;
        admit_use(s, a);
        clpad_need *family = family_of(s, a);
        for (const clpad_global_use *b = s->part->uses; b < end && kind > __CK_LOADS && !family->is_shared; b++) {
            unsigned other = s->part->sites[b->site].kind;
            if (family_of(s, b) != family || !is_live(s, b) || !clpad_kinds_clash(kind, other) ||
                (b < a && other > __CK_LOADS))
                continue;
            clpad_footprint first = footprint_of(s, a), second = footprint_of(s, b);
            family->is_shared = budget <= 0 || !clpad_lie_apart(&first, &second, s->facts, &budget);
        }
    }
}

static void admit_svm(const survey *s) {
    clpad_need *family = &s->needs[s->plan->argument_count];
    family->is_shared = true;
    family->low = 0, family->high = s->svm_bytes;
    for (size_t i = 0; i < s->part->site_count; i++)
        if (s->part->sites[i].roams) admit_site(s, family, i, 0);
    for (uint64_t k = 0; s->facts->svm && k < s->facts->svm[0]; k++)
        admit_site(s, family, family->last_site, s->facts->svm[2 * k + 1]);
}

static bool work_out(const clpad_twin_plan *plan, const clpad_launch_facts *facts, void *result) {
    survey s = {plan, plan->parts[CLPAD_CHECK_global], facts, .needs = result};
    find_families(&s);
    join_svm(&s);
    const clpad_term *terms = s.part->terms;
    size_t count = s.part->term_count;
    s.values = calloc(count, sizeof *s.values);
    s.forms[0] = calloc(2 * count, sizeof(clpad_affine));
    bool has_room = s.values && s.forms[0];
    if (has_room) {
        s.forms[1] = s.forms[0] + count;
        for (size_t i = 0; i < count; i++) s.values[i] = clpad_evaluate_term(&terms[i], s.values, facts);
        for (size_t i = 0; i < count && !is_too_large(facts); i++)
            for (int coarse = 0; coarse < 2; coarse++)
                s.forms[coarse][i] = clpad_form_of(terms, i, s.values, s.forms[coarse], facts, coarse);
        compare_uses(&s);
        if (s.svm_bytes) admit_svm(&s);
    }
    free(s.values);
    free(s.forms[0]);
    return has_room;
}

/* The allocations, and where the arguments lie among them. */
static uint64_t digest_svm(const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    clpad_key key = {0};
    if (!facts->svm || !facts->svm[0]) return 0;
    clpad_key_add(&key, facts->svm, (1 + 2 * facts->svm[0]) * sizeof *facts->svm);
    for (const clpad_extent *own = facts->arguments; own < facts->arguments + plan->argument_count; own++)
        clpad_key_add(&key, &(uint64_t){own->whole ? 0 : own->start}, sizeof(uint64_t));
    return key.low | 1;
}

const clpad_need *clpad_find_needs(const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    size_t size = (plan->argument_count + 1) * sizeof(clpad_need);
    return clpad_recall((clpad_question){CLPAD_CHECK_global, size, digest_svm(plan, facts), work_out}, plan, facts);
}
