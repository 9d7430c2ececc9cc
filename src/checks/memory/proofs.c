/* Picks the sites worth proving, those in loops first, and keeps only the terms that their claims need. */
#include "checks/memory/proofs.h"

#include "frontend/analysis/ranges.h"

#include "frontend/clang/tree.h"

static unsigned needed_alignment(const site *s) { return s->pointer ? s->align : 1; }

static void number_sites(program *p, ranges *found, unsigned *numbers) {
    for (size_t i = 0; i < found->claims.count; i++) {
        claim c = found->claims.at[i];
        /* A buffer's address is judged by the host; anything else must promise enough. */
        bool is_buffer = c.object->is_argument && c.object->space != __CK_LOCAL;
        if (!is_buffer && c.object->align < needed_alignment(c.site)) set_add(p, &found->unclaimed, c.site->id);
    }
    unsigned count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < found->claims.count && count < CLPAD_MOST_PROOFS; i++) {
            site *s = found->claims.at[i].site;
            if (!s->proved && !set_has(&found->unclaimed, s->id) && !numbers[s->id] &&
                (pass || enclosing_loop(s->node)))
                numbers[s->id] = ++count;
        }
}

/* Gives each term that is needed its new index, from 1; term 0 stays. Returns how many there are. */
static size_t renumber_terms(const ranges *found, const unsigned *numbers, unsigned *indices) {
    for (size_t i = 0; i < found->claims.count; i++)
        indices[found->claims.at[i].offset] |= numbers[found->claims.at[i].site->id] != 0;
    for (size_t i = found->terms.count; i--;) {
        clpad_term term = found->terms.at[i];
        if (indices[i]) indices[term.a] = indices[term.b] = indices[term.c] = 1;
    }
    unsigned count = 0;
    for (size_t i = 0; i < found->terms.count; i++) indices[i] = !i || indices[i] ? count++ : 0;
    return count;
}

const proofs *plan_proofs(program *p, bool wanted) {
    ranges found = {0};
    if (wanted) find_ranges(p, &found);
    proofs *all = NEW(p, proofs);
    all->numbers = allocate(p, p->sites.count, sizeof *all->numbers);
    number_sites(p, &found, all->numbers);
    unsigned *indices = allocate(p, found.terms.count + 1, sizeof *indices);
    if (renumber_terms(&found, all->numbers, indices) > CLPAD_MOST_TERMS) return all;
    LIST(clpad_term) terms = {0};
    for (size_t i = 0; i < found.terms.count; i++) {
        clpad_term t = found.terms.at[i];
        t.a = indices[t.a], t.b = indices[t.b], t.c = indices[t.c];
        if (!i || indices[i]) PUSH(p, terms, t);
    }
    LIST(clpad_claim) claims = {0};
    for (size_t i = 0; i < found.claims.count; i++) {
        claim c = found.claims.at[i];
        if (!all->numbers[c.site->id]) continue;
        PUSH(p, claims,
             (clpad_claim){.proof = all->numbers[c.site->id] - 1,
                           .offset = indices[c.offset],
                           .object = c.object->id,
                           .site = c.site->id,
                           .reach = c.site->start + c.site->bytes,
                           .align = needed_alignment(c.site)});
    }
    all->part = (clpad_memory_part){terms.at, claims.at, terms.count, claims.count};
    return all;
}
