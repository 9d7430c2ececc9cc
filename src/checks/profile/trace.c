/* Puts each warp's accesses back together. Entries of one site belong together if they have the same path; a loop
 * made of `goto` repeats a path, so each entry is used once, in order. */
#include "checks/profile/trace.h"

#include "checks/profile/layout.h"
#include "checks/profile/waste.h"
#include "report/kinds.h"

#include <inttypes.h>

typedef struct {
    uint32_t path, tag, offset;
} entry;

typedef struct {
    uint32_t count; /* of all accesses, kept or not */
    entry entries[];
} list;

static uint64_t list_words(const clpad_profile_part *part) { return 1 + 3 * (uint64_t)part->trace_depth; }

static uint64_t sample_words(const clpad_profile_part *part) {
    return __CK_TOUCHED_WORDS + part->traced_site_count * __CK_TRACED_ITEMS * list_words(part);
}

uint64_t clpad_trace_bytes(const clpad_profile_part *part) {
    return part->traced_site_count ? sizeof(uint32_t) * __CK_TRACED_GROUPS * sample_words(part) : 0;
}

typedef struct {
    const clpad_twin_plan *plan;
    const clpad_profile_part *part;
    const list *lists[CLPAD_WIDEST_WARP];
    uint64_t used[CLPAD_WIDEST_WARP]; /* a bit for each entry */
    unsigned lanes;
} warp_trace;

static unsigned kept(const warp_trace *w, unsigned lane) {
    unsigned depth = w->part->trace_depth;
    return w->lists[lane]->count < depth ? w->lists[lane]->count : depth;
}

static unsigned space_of(const entry *e) { return e->tag >> __CK_SPACE_SHIFT & 7; }

/* Takes the entries that go with `model`. Returns how many, or 0 if a lane may have been among them unrecorded. */
static unsigned take_occurrence(warp_trace *w, const entry *model, clpad_warp *warp) {
    unsigned taken = 0;
    bool whole = true;
    warp->lanes = w->lanes;
    for (unsigned lane = 0; lane < w->lanes; lane++) {
        const entry *entries = w->lists[lane]->entries;
        unsigned at = 0;
        while (at < kept(w, lane) && (w->used[lane] >> at & 1 || entries[at].path != model->path ||
                                      space_of(entries + at) != space_of(model)))
            at++;
        warp->active[lane] = at < kept(w, lane);
        whole &= warp->active[lane] || w->lists[lane]->count == kept(w, lane);
        if (!warp->active[lane]) continue;
        w->used[lane] |= UINT64_C(1) << at;
        /* Where a local array starts only turns the banks round, and differs from driver to driver. */
        uint64_t start = space_of(model) == __CK_LOCAL ? 0 : entries[at].tag >> __CK_TRACE_BASE_SHIFT;
        warp->addresses[lane] =
            ((uint64_t)(entries[at].tag & __CK_OBJECT_MASK) << CLPAD_OBJECT_SHIFT) + start + entries[at].offset;
        taken++;
    }
    return whole ? taken : 0;
}

/* `profiles` are for global and for local memory. Returns whether the trace was cut. */
static bool profile_warp(warp_trace *w, clpad_site_profile profiles[2]) {
    uint64_t made = 0, judged = 0, wasted[2] = {0, 0};
    bool cut = false;
    for (unsigned lane = 0; lane < w->lanes; lane++) {
        made += w->lists[lane]->count;
        cut |= w->lists[lane]->count > kept(w, lane);
        for (unsigned at = 0; at < kept(w, lane); at++) {
            const entry *e = w->lists[lane]->entries + at;
            clpad_warp warp = {0};
            unsigned taken = w->used[lane] >> at & 1 ? 0 : take_occurrence(w, e, &warp);
            judged += taken;
            if (!taken || space_of(e) == __CK_PRIVATE || space_of(e) == __CK_CONSTANT) continue;
            clpad_site_profile *site = &profiles[space_of(e) == __CK_LOCAL];
            clpad_cost cost = clpad_site_cost(w->part, site, &warp);
            wasted[site->is_local] += cost.transactions - cost.fewest;
            if (cost.transactions - cost.fewest <= site->worst_cost.transactions - site->worst_cost.fewest) continue;
            size_t object = e->tag & __CK_OBJECT_MASK;
            site->object = object < w->plan->object_count ? w->plan->objects + object : NULL;
            site->worst_cost = cost;
            site->worst = warp;
        }
    }
    for (int i = 0; i < 2 && judged; i++) profiles[i].wasted += (double)wasted[i] * (double)made / (double)judged;
    return cut;
}

static double product(const uint32_t *three) { return (double)three[0] * three[1] * three[2]; }

static bool profile_site(const clpad_draft *draft, const uint32_t *trace, size_t index,
                         clpad_site_profile profiles[2]) {
    const clpad_profile_part *part = draft->plan->parts[CLPAD_CHECK_profile];
    double items = product(draft->header + __CK_LOG_SIZE), groups = product(draft->header + __CK_LOG_GROUPS);
    unsigned traced = items <= __CK_TRACED_ITEMS ? (unsigned)items : __CK_TRACED_ITEMS / part->warp * part->warp;
    bool cut = false;
    for (size_t sample = 0; sample < __CK_TRACED_GROUPS; sample++)
        for (unsigned first = 0; first < traced; first += part->warp) {
            warp_trace w = {
                .plan = draft->plan, .part = part, .lanes = traced - first < part->warp ? traced - first : part->warp};
            const uint32_t *lists = trace + sample * sample_words(part) + __CK_TOUCHED_WORDS;
            for (unsigned lane = 0; lane < w.lanes; lane++)
                w.lists[lane] = (const list *)(lists + (index * __CK_TRACED_ITEMS + first + lane) * list_words(part));
            cut |= profile_warp(&w, profiles);
        }
    double weight = draft->header[__CK_LOG_WEIGHT];
    /* An update is a read and a write. */
    if (profiles->traced->site->access == A_UPDATE) weight *= 2;
    for (int i = 0; i < 2 && traced; i++)
        profiles[i].wasted *= weight * items / traced * (groups > __CK_TRACED_GROUPS ? groups / __CK_TRACED_GROUPS : 1);
    return cut;
}

static int64_t most_touched(const clpad_profile_part *part, const uint32_t *trace) {
    int64_t most = 0;
    for (size_t sample = 0; sample < __CK_TRACED_GROUPS; sample++) {
        int64_t bytes = 0;
        for (size_t i = 0; i < __CK_TOUCHED_WORDS; i++)
            bytes += __builtin_popcount(trace[sample * sample_words(part) + i]);
        if (bytes > most) most = bytes;
    }
    return most;
}

void clpad_profile_trace(clpad_draft *draft, const uint32_t *trace) {
    const clpad_profile_part *part = draft->plan->parts[CLPAD_CHECK_profile];
    const clpad_twin_plan *plan = draft->plan;
    bool cut = part->has_untraced_sites;
    for (size_t i = 0; i < part->traced_site_count; i++) {
        const clpad_traced_site *traced = &part->traced_sites[i];
        clpad_site_profile profiles[2] = {{.traced = traced}, {.traced = traced, .is_local = true}};
        cut |= profile_site(draft, trace, i, profiles);
        for (int k = 0; k < 2; k++) {
            if (profiles[k].worst_cost.transactions == profiles[k].worst_cost.fewest) continue;
            clpad_explain_waste(draft, &profiles[k]);
            clpad_draft_report(draft);
        }
    }
    int64_t touched = most_touched(part, trace);
    draft->report(draft->user, &(clpad_finding){.kind = CLPAD_KIND_TRACE,
                                                .severity = CLPAD_NOTE,
                                                .kernel = plan->kernel,
                                                .count = 1,
                                                .place = {draft->file_names[plan->file], plan->line},
                                                .message = "trace",
                                                .site = clpad_draft_format(draft, "%" PRId64 " %d", touched, cut),
                                                .fields = {{"touched", NULL, touched}, {"cut", NULL, cut}},
                                                .field_count = 2});
}
