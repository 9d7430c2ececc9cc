/* The order of the stages. */
#include "frontend/instrument.h"

#include "frontend/analysis/alignment.h"
#include "frontend/analysis/forms.h"
#include "frontend/analysis/lockstep.h"
#include "frontend/analysis/lookup.h"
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

#include <stdlib.h>

/* What a twin depends on besides the request. */
static clpad_key key_of(program *p) {
    clpad_key key = {0};
    json_t *facts = json_pack("[oO]", describe_files(p), p->assumed);
    char *text = json_dumps(facts, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(facts);
    if (!text) run_out_of_memory(p);
    clpad_key_add_string(&key, text);
    free(text);
    for (size_t i = 0; i < p->units.count; i++) {
        const unit *u = p->units.at[i];
        clpad_key_add(&key, u->text, u->length);
        for (size_t k = 0; k < u->places.count; k++)
            clpad_key_add(&key, (size_t[]){u->places.at[k].file, u->places.at[k].line}, 2 * sizeof(size_t));
    }
    return key;
}

static void analyse(program *p) {
    FOR_CHECKS(check, p, request) check->request(p);
    build_trees(p, p->kernel);
    vet_forms(p);
    find_sites(p);
    trace_pointers(p);
    find_seeds(p);
    find_uniformity(p);
    FOR_CHECKS(check, p, plan) check->plan(p);
    plan_lockstep(p);
    plan_workarounds(p);
    raise_alignments(p);
    plan_lookup(p);
    add_branch_sites(p);
}

static void write_twin(program *p) {
    analyse(p);
    clpad_twin_unit *units = allocate(p, p->units.count, sizeof *units);
    for (size_t i = 0; i < p->units.count; i++)
        units[i] = (clpad_twin_unit){emit_unit(p, p->units.at[i]), p->units.at[i]->options};
    json_t *whole = describe_twin(p, units);
    json_decref(p->reply);
    p->reply = whole;
}

void instrument(program *p, const char *known_digest) {
    if (!preprocess_all(p)) refuse_errors(p);
    char digest[CLPAD_KEY_NAME_SIZE] = "";
    if (!p->self_contained) clpad_key_name(key_of(p), digest);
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
    write_twin(p);
    if (*digest) json_object_set_new(p->reply, "digest", json_string(digest));
}
