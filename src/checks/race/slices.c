/* Evaluates the offsets for each local id in turn, knowing nothing else of the launch. An array is sliced if all that
 * one party can touch lies below all that the next can. Most arrays fail at the second party. */
#include "checks/race/slices.h"

#include "checks/memory/evaluate.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/ranges.h"

enum { BUDGET = 1 << 21 }; /* terms to evaluate */

typedef struct {
    bool is_sliced;
    __int128 taken, reached; /* the end of what earlier parties can touch; and with the present one */
} slicing;

typedef struct {
    program *p;
    const ranges *found;
    slicing *objects; /* by id */
    bool *is_needed;  /* by term */
    clpad_values *values;
} survey;

static void rule_out_unclaimed(survey *s) {
    for (size_t i = 0; i < s->p->objects.count; i++) {
        const object *o = s->p->objects.at[i];
        s->objects[i].is_sliced = o->space == __CK_LOCAL && o->granule && !o->carved && !o->escapes;
    }
    set claimed = {0};
    for (size_t i = 0; i < s->found->claims.count; i++) set_add(s->p, &claimed, s->found->claims.at[i].site->id);
    for (size_t i = 0; i < s->p->sites.count; i++) {
        const site *own = s->p->sites.at[i];
        FOR_MEMBERS(target, &own->aliases)
        if (target != TARGET_UNKNOWN &&
            (!set_has(&claimed, i) || set_has(&s->found->unclaimed, i) || !set_has(&own->targets, target)))
            s->objects[target_object(s->p, target)->id].is_sliced = false;
    }
}

/* Returns how many there are. */
static size_t mark_needed_terms(survey *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->found->terms.count; i++) s->is_needed[i] = false;
    for (const claim *c = s->found->claims.at; c < s->found->claims.at + s->found->claims.count; c++)
        s->is_needed[c->offset] |= s->objects[c->object->id].is_sliced;
    for (size_t i = s->found->terms.count; i--;) {
        clpad_term t = s->found->terms.at[i];
        if (s->is_needed[i]) s->is_needed[t.a] = s->is_needed[t.b] = s->is_needed[t.c] = true, count++;
    }
    return count;
}

static void evaluate_for(survey *s, uint64_t item) {
    for (size_t i = 0; i < s->found->terms.count; i++) {
        clpad_term t = s->found->terms.at[i];
        if (!s->is_needed[i]) continue;
        if (t.kind == TERM_LOCAL_ID)
            t.kind = TERM_CONSTANT, t.number = t.number ? 0 : (int64_t)item;
        else if (t.kind >= TERM_ARGUMENT && t.kind <= TERM_GROUP_COUNT)
            t.kind = TERM_ANY;
        s->values[i] = clpad_evaluate_term(&t, s->values, NULL);
    }
}

/* Returns whether that has ruled an array out. */
static bool admit_item(survey *s) {
    bool has_changed = false;
    for (const claim *c = s->found->claims.at; c < s->found->claims.at + s->found->claims.count; c++) {
        slicing *own = &s->objects[c->object->id];
        clpad_values at = s->values[c->offset];
        if (!own->is_sliced || at.low > at.high) continue;
        __int128 end = at.high + (c->site->rewritten ? c->site->rewritten : c->site->start + c->site->bytes);
        if (end > own->reached) own->reached = end;
        if (at.low < own->taken) own->is_sliced = false, has_changed = true;
    }
    return has_changed;
}

static bool cut_slices(survey *s, uint64_t party) {
    size_t needed = mark_needed_terms(s), work = 0;
    for (uint64_t item = 0; needed && item < s->p->max_group_size; item++) {
        if ((work += needed) > BUDGET) return false;
        for (size_t i = 0; item % party == 0 && i < s->p->objects.count; i++)
            s->objects[i].taken = s->objects[i].reached;
        evaluate_for(s, item);
        if (admit_item(s)) needed = mark_needed_terms(s);
    }
    return true;
}

set find_sliced_sites(program *p, const site_list *sites, uint64_t party) {
    set sliced = {0};
    const ranges *found = ranges_of(p);
    survey s = {p, found, allocate(p, p->objects.count, sizeof *s.objects),
                allocate(p, found->terms.count + 1, sizeof *s.is_needed),
                allocate(p, found->terms.count + 1, sizeof *s.values)};
    rule_out_unclaimed(&s);
    if (!cut_slices(&s, party)) return sliced;
    for (size_t i = 0; i < sites->count; i++) {
        bool holds = true;
        FOR_MEMBERS(target, &sites->at[i]->aliases)
        holds &= target != TARGET_UNKNOWN && s.objects[target_object(p, target)->id].is_sliced;
        if (holds) set_add(p, &sliced, sites->at[i]->id);
    }
    return sliced;
}
