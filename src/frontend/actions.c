/* Runs the stages that a request needs. A stage that cannot go on jumps back here with its reason. */
#include "frontend/actions.h"

#include "base/json.h"
#include "frontend/check.h"
#include "frontend/clang/parse.h"
#include "frontend/instrument.h"
#include "frontend/lower/lower.h"
#include "frontend/source/units.h"

#include <unistd.h>

static void read_request(program *p) {
    const json_t *device = json_object_get(p->request, "device");

    json_int_t group_size = json_integer_value(json_object_get(device, "max_group_size"));
    p->address_bits = json_integer_value(json_object_get(device, "address_bits")) == 32 ? 32 : 64;
    p->max_group_size = group_size > 0 && group_size < 1 << __CK_WHO_BITS ? (unsigned)group_size : 1 << __CK_WHO_BITS;

    const json_t *driver = json_object_get(p->request, "driver");
    for (const clpad_fact *fact = clpad_fact_list; fact->name; fact++)
        clpad_fact_set(&p->facts, fact, (unsigned)json_integer_value(json_object_get(driver, fact->name)));
    const char *directory = keep_json_string(p, json_object_get(p->request, "directory"));
    /* Only a relative #include needs the folder, and that fails by name. */
    if (*directory && chdir(directory) && chdir(p->folder)) refuse(p, NULL, "cannot enter %s", directory);
}

static void give_sources(program *p) {
    if (!preprocess_all(p)) refuse_errors(p);
    json_t *sources = json_array();
    for (size_t i = 0; i < p->units.count; i++)
        if (json_array_append_new(sources, clpad_json_bytes(p->units.at[i]->text, p->units.at[i]->length)))
            json_decref(sources), run_out_of_memory(p);
    p->reply = json_pack("{so}", "sources", sources);
}

static void act(program *p, const char *known_digest) {
    if (setjmp(p->work.escape)) {
        if (!p->reply) p->reply = json_object();
        json_object_set_new(p->reply, json_object_get(p->reply, "kernel") ? "refusal" : "error",
                            clpad_json_string(p->work.refusal));
        return;
    }
    read_request(p);
    const char *action = json_string_value(json_object_get(p->request, "action"));
    if (is(action, "instrument"))
        instrument(p, known_digest);
    else if (is(action, "check"))
        check(p);
    else if (is(action, "lower"))
        lower(p);
    else if (is(action, "describe"))
        describe(p);
    else if (is(action, "preprocess"))
        give_sources(p);
    else
        refuse(p, NULL, "the request has no known action");
}

json_t *answer(const json_t *request, const char *known_digest, const char *folder, const check_hooks *const *checks) {
    program p = {.request = request,
                 .folder = folder,
                 .assumed = json_object(),
                 .diagnostics = json_array(),
                 .self_contained = true,
                 .checks = checks};
    act(&p, known_digest);
    json_t *assumed = json_array(), *value;
    const char *name;
    json_object_foreach(p.assumed, name, value) json_array_append_new(assumed, json_string(name));
    json_object_set_new(p.reply, "assumed", assumed);
    json_object_set_new(p.reply, "self_contained", json_boolean(p.self_contained));

    close_parser(&p);
    clpad_text_free(&p.output);
    json_decref(p.assumed);
    json_decref(p.diagnostics);
    clpad_arena_free(&p.work.arena);
    return p.reply;
}
