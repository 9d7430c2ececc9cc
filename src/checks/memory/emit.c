/* Bounds and alignment. Accesses are judged even where the check is off, though not reported, since other checks
 * must not follow one that has gone astray. */
#include "checks/calls/emit.h"
#include "checks/memory/proofs.h"
#include "frontend/analysis/objects.h"
#include "frontend/emit/hooks.h"

static const proofs *proofs_of(const program *p) { return p->check_state[CLPAD_CHECK_memory]; }

static void request(program *p) {
    p->needs.drops |= is_on(p, CLPAD_CHECK_memory) && !json_is_true(json_object_get(p->request, "no_drop"));
}

static void plan(program *p) {
    const proofs *all = plan_proofs(p, is_on(p, CLPAD_CHECK_memory));
    p->check_state[CLPAD_CHECK_memory] = (void *)all;
    for (size_t i = 0; is_on(p, CLPAD_CHECK_memory) && i < p->sites.count; i++) {
        const site *s = p->sites.at[i];
        if (s->access == A_CONTROL || s->proved) continue;
        p->needs.claims_local |= may_touch_local(p, s);
        if (all->numbers[i] && all->part.claim_count) continue;
        *(touches_only_local(p, s) ? &p->needs.minds_groups : &p->needs.always_runs) = true;
    }
}

static json_t *describe(program *p) {
    clpad_memory_part part = proofs_of(p)->part;
    part.takes_empty_locals = p->facts.takes_empty_locals;
    return clpad_schema_write(&clpad_memory_schema, &part);
}

static bool watches(const program *p, const site *s) {
    (void)s;
    return is_on(p, CLPAD_CHECK_memory);
}

/* A launch's variant sets a bit of __CK_PROVED<n> for each proof that holds. */
static void define(emitter *e) {
    put_switch(e, "MEMORY", is_on(e->p, CLPAD_CHECK_memory));
    for (unsigned i = 0; i < CLPAD_MOST_PROOFS / 64; i++)
        PUT(e, "#ifndef __CK_PROVED$n\n#define __CK_PROVED$n 0ul\n#endif\n", WITH(n, i));
}

static const char *judge(emitter *e, const site *s, const char *bytes) {
    if (s->proved) return "true";
    /* A path from a variable is aligned by construction. */
    const char *check = TEXT(e, "__ck_check(__ck, $key, __ck_r$id, __ck_o$id, $start, $bytes, $align)", WITH(id, s->id),
                             WITH(key, with_route(e, s->id)), WITH(start, s->start), WITH(bytes, bytes),
                             WITH(align, s->pointer ? s->align : 1));
    unsigned proof = proofs_of(e->p)->numbers[s->id];
    if (!proof--) return check;
    return TEXT(e, "__CK_PROVED$word >> $bit & 1 || $check", WITH(word, proof / 64), WITH(bit, proof % 64),
                WITH(check, check));
}

const check_hooks memory_hooks = {
    .request = request, .plan = plan, .describe = describe, .watches = watches, .define = define, .judge = judge};
