/* The action that makes a kernel's checked twin. */
#include "frontend/job.h"

#include "base/hash.h"
#include "base/json.h"
#include "frontend/emit.h"
#include "frontend/forms.h"
#include "frontend/lockstep.h"
#include "frontend/objects.h"
#include "frontend/phases.h"
#include "frontend/pointers.h"
#include "frontend/ranges.h"
#include "frontend/reply.h"
#include "frontend/serial.h"
#include "frontend/shadow.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/uniformity.h"

#include <stdlib.h>
#include <string.h>

/* What a twin depends on besides the request. */
static clpad_key key_of(program *p) {
    clpad_key key = {0};
    json_t *facts = json_pack("[oO]", reply_files(p), p->assumed);
    char *text = json_dumps(facts, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(facts);
    if (!text) refuse(p, NULL, "the front end ran out of memory");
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

static void write_twin(job *j) {
    program *p = &j->p;
    build_trees(p, p->kernel);
    vet_forms(p);
    find_sites(p);
    trace_pointers(p);
    find_uniformity(p);
    plan_shadow(p);
    find_phases(p);
    plan_lockstep(p);
    plan_serial(p);
    choose_traced_sites(p);
    raise_alignments(p);
    /* The reply owns them meanwhile, as a later stage may refuse. */
    json_object_set_new(j->reply, "proofs", plan_proofs(p));
    const char **sources = allocate(p, p->units.count, sizeof *sources);
    for (size_t i = 0; i < p->units.count; i++) sources[i] = emit_unit(p, p->units.at[i]);
    json_t *checks = reply_checks(p), *units = json_array();
    for (size_t i = 0; i < p->units.count; i++)
        json_array_append_new(units, json_pack("{soso}", "source", clpad_json_string(sources[i]), "options",
                                               clpad_json_string(p->units.at[i]->options)));
    json_object_set(checks, "proofs", json_object_get(j->reply, "proofs"));
    json_decref(j->reply);
    j->reply = reply_kernel(p);
    json_object_set_new(j->reply, "units", units);
    json_object_set_new(j->reply, "checks", checks);
}

void instrument(job *j) {
    program *p = &j->p;
    if (!preprocess_all(p)) refuse_errors(p);
    char digest[CLPAD_KEY_NAME_SIZE] = "";
    if (!p->self_contained) clpad_key_name(key_of(p), digest);
    if (*digest && is(j->known_digest, digest)) {
        j->reply = json_pack("{sb}", "unchanged", 1);
        return;
    }

    bool clean = parse_all(p);
    const char *name = keep_json_string(p, json_object_get(p->request, "kernel"));
    for (size_t position = 0; (p->kernel = next_kernel(p, &position)) && !is(p->kernel->name, name);) continue;
    if (!clean) refuse_errors(p);
    if (!p->kernel) refuse(p, NULL, "the source has no kernel named '%s'", name);
    list_kernel_objects(p);
    j->reply = reply_kernel(p);
    write_twin(j);
    if (*digest) json_object_set_new(j->reply, "digest", json_string(digest));
}
