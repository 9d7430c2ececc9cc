/* The order of the stages. */
#include "frontend/instrument.h"

#include "frontend/analysis/alignment.h"
#include "frontend/analysis/forms.h"
#include "frontend/analysis/lockstep.h"
#include "frontend/analysis/lookup.h"
#include "frontend/analysis/moves.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/pointers.h"
#include "frontend/analysis/seeds.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/clang/declarations.h"
#include "frontend/clang/tree.h"
#include "frontend/describe.h"
#include "frontend/emit/hooks.h"
#include "frontend/emit/unit.h"
#include "frontend/source/units.h"

static void analyse(program *p) {
    FOR_CHECKS(check, p, request) check->request(p);
    build_trees(p, p->kernel);
    vet_forms(p);
    plan_moves(p);
    find_sites(p);
    trace_pointers(p);
    find_seeds(p);
    find_uniformity(p);
    raise_alignments(p);
    FOR_CHECKS(check, p, plan) check->plan(p);
    plan_lockstep(p);
    plan_workarounds(p);
    plan_lookup(p);
    add_branch_sites(p);
}

static json_t *write_reply(program *p) {
    FOR_CHECKS(check, p, reply) {
        json_t *own = check->reply(p);
        if (own) return own;
    }
    clpad_twin_unit *units = allocate(p, p->units.count, sizeof *units);
    for (size_t i = 0; i < p->units.count; i++)
        units[i] = (clpad_twin_unit){emit_unit(p, p->units.at[i]), p->units.at[i]->options};
    return describe_twin(p, units);
}

void instrument(program *p, const char *known_digest) {
    if (!preprocess_all(p)) refuse_errors(p);
    const char *digest = p->self_contained ? "" : digest_of_units(p);
    if (*digest && is(known_digest, digest)) {
        p->reply = json_pack("{sb}", "unchanged", 1);
        return;
    }

    bool clean = parse_all(p);
    const char *name = keep_json_string(p, json_object_get(p->request, "kernel"));
    for (size_t position = 0; (p->kernel = next_kernel(p, &position)) && !is(p->kernel->name, name);) continue;
    if (!clean) refuse_errors(p);
    if (!p->kernel) refuse(p, NULL, "the source has no kernel named '%s'", name);
    list_kernel_objects(p);
    p->reply = describe_kernel(p);
    analyse(p);
    json_t *whole = write_reply(p);
    json_decref(p->reply);
    p->reply = whole;
    if (*digest) json_object_set_new(p->reply, "digest", json_string(digest));
}
