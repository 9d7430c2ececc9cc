/* Runs the stages that a request needs. A stage that cannot go on jumps back here with its reason. */
#include "frontend/actions.h"

#include "base/json.h"
#include "frontend/job.h"
#include "frontend/lower/lower.h"
#include "frontend/objects.h"
#include "frontend/reply.h"
#include "frontend/shadow.h"

#include <string.h>
#include <unistd.h>

static bool is_asked(const json_t *request, const char *check) {
    const json_t *checks = json_object_get(request, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++)
        if (is(json_string_value(json_array_get(checks, i)), check)) return true;
    return false;
}

static void read_request(program *p) {
    p->checks.memory = is_asked(p->request, "memory");
    p->checks.race = is_asked(p->request, "race");
    p->checks.uninit = is_asked(p->request, "uninit");
    p->checks.barrier = is_asked(p->request, "barrier");
    p->drops = p->checks.memory && !json_is_true(json_object_get(p->request, "no_drop"));
    p->profile = json_object_get(p->request, "profile");
    const json_t *device = json_object_get(p->request, "device");

    json_int_t group_size = json_integer_value(json_object_get(device, "max_group_size"));
    p->address_bits = json_integer_value(json_object_get(device, "address_bits")) == 32 ? 32 : 64;
    p->max_group_size = group_size > 0 && group_size < 1 << __CK_WHO_BITS ? (unsigned)group_size : 1 << __CK_WHO_BITS;

    p->lockstep_bits = bits_for((uint64_t)json_integer_value(json_object_get(p->request, "lockstep")) & 0xFFFF);
    const json_t *driver = json_object_get(p->request, "driver");
    for (const clpad_fact *fact = clpad_fact_list; fact->name; fact++)
        clpad_fact_set(&p->facts, fact, (unsigned)json_integer_value(json_object_get(driver, fact->name)));
    p->warp = (unsigned)json_integer_value(json_object_get(p->request, "warp"));
    const char *directory = keep_json_string(p, json_object_get(p->request, "directory"));
    /* Only a relative #include needs the folder, and that fails by name. */
    if (*directory && chdir(directory) && chdir(p->folder)) refuse(p, NULL, "cannot enter %s", directory);
}

static void describe(job *j) {
    program *p = &j->p;
    if (preprocess_all(p)) parse_all(p);
    json_t *kernels = json_array();
    j->reply = json_pack("{sososO}", "kernels", kernels, "files", reply_files(p), "diagnostics", p->diagnostics);
    for (size_t position = 0; (p->kernel = next_kernel(p, &position));) {
        list_kernel_objects(p);
        json_array_append_new(kernels, reply_kernel(p));
    }
}

static void run_job(job *j) {
    program *p = &j->p;
    if (setjmp(p->escape)) {
        if (!j->reply) j->reply = json_object();
        json_object_set_new(j->reply, json_object_get(j->reply, "kernel") ? "refusal" : "error",
                            clpad_json_string(p->refusal));
        return;
    }
    read_request(p);
    const char *action = json_string_value(json_object_get(p->request, "action"));
    if (is(action, "instrument"))
        instrument(j);
    else if (is(action, "check"))
        check(j);
    else if (is(action, "lower"))
        lower(j);
    else if (is(action, "describe"))
        describe(j);
    else
        refuse(p, NULL, "the request has no known action");
}

json_t *answer(const json_t *request, const char *known_digest, const char *folder) {
    job j = {.known_digest = known_digest,
             .p = {.request = request,
                   .folder = folder,
                   .index = clang_createIndex(0, 0),
                   .assumed = json_object(),
                   .diagnostics = json_array(),
                   .self_contained = true}};
    run_job(&j);
    json_t *assumed = json_array(), *value;
    const char *name;
    json_object_foreach(j.p.assumed, name, value) json_array_append_new(assumed, json_string(name));
    json_object_set_new(j.reply, "assumed", assumed);
    json_object_set_new(j.reply, "self_contained", json_boolean(j.p.self_contained));

    for (size_t i = 0; i < j.p.units.count; i++) clang_disposeTranslationUnit(j.p.units.at[i]->parsed);
    clang_disposeIndex(j.p.index);
    json_decref(j.p.assumed);
    json_decref(j.p.diagnostics);
    clpad_arena_free(&j.p.arena);
    return j.reply;
}
