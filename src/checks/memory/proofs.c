/* Picks the sites worth proving, those in loops first, and keeps only the terms that their claims need. */
#include "checks/memory/proofs.h"

#include "frontend/analysis/ranges.h"

#include "frontend/clang/tree.h"

static unsigned needed_alignment(const site *s) { return s->pointer ? s->align : 1; }

static void number_sites(program *p, const ranges *found, unsigned *numbers) {
    set unfit = {0};
    set_unite(p, &unfit, &found->unclaimed);
    for (size_t i = 0; i < found->claims.count; i++) {
        claim c = found->claims.at[i];
        /* A buffer's address is judged by the host; anything else must promise enough. */
        bool is_buffer = c.object->is_argument && c.object->space != __CK_LOCAL;
        if (!is_buffer && c.object->align < needed_alignment(c.site)) set_add(p, &unfit, c.site->id);
    }
    unsigned count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < found->claims.count && count < CLPAD_MOST_PROOFS; i++) {
            site *s = found->claims.at[i].site;
            if (!s->proved && !set_has(&unfit, s->id) && !numbers[s->id] && (pass || enclosing_loop(s->node)))
                numbers[s->id] = ++count;
        }
}

const proofs *plan_proofs(program *p, bool wanted) {
    proofs *all = NEW(p, proofs);
    all->numbers = allocate(p, p->sites.count, sizeof *all->numbers);
    if (!wanted) return all;
    const ranges *found = ranges_of(p);
    number_sites(p, found, all->numbers);
    unsigned *indices = allocate(p, found->terms.count + 1, sizeof *indices);
    for (size_t i = 0; i < found->claims.count; i++)
        indices[found->claims.at[i].offset] |= all->numbers[found->claims.at[i].site->id] != 0;
    size_t term_count;
    const clpad_term *terms = keep_terms(p, found, indices, &term_count);
    if (!terms) return all;
    LIST(clpad_claim) claims = {0};
    for (size_t i = 0; i < found->claims.count; i++) {
        claim c = found->claims.at[i];
        if (!all->numbers[c.site->id]) continue;
        PUSH(p, claims,
             (clpad_claim){.proof = all->numbers[c.site->id] - 1,
                           .offset = indices[c.offset],
                           .object = c.object->id,
                           .site = c.site->id,
                           .reach = c.site->start + c.site->bytes,
                           .align = needed_alignment(c.site)});
    }
    all->part =
        (clpad_memory_part){.terms = terms, .claims = claims.at, .term_count = term_count, .claim_count = claims.count};
    return all;
}
