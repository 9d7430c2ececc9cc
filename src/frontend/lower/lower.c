/* The action that rewrites a program with run-time-sized arrays into a compiled file for libclpad. model.h lists its
 * stages, and docs/dynamic-arrays.md has the request, the reply and the file's format. */
#include "frontend/lower/lower.h"

#include "base/files.h"
#include "base/json.h"
#include "frontend/clang/tree.h"
#include "frontend/lower/model.h"
#include "frontend/source/macros.h"
#include "frontend/source/options.h"
#include "frontend/source/units.h"

#include <string.h>

enum { LARGEST_FILE = 256 << 20 };

static bool is_affected(const lowering *l, const declaration *d) {
    bool affected = has_bracket(l, d->begin, d->end);
    for (size_t at = token_from(l->u, d->name_at); !affected && l->u->tokens.at[at].begin < d->end; at++) {
        token t = l->u->tokens.at[at];
        affected = map_get(&l->affected, l->u->text + t.begin, t.end - t.begin) && token_is(l->u, at + 1, "(");
    }
    return affected;
}

static void survey_functions(lowering *l) {
    const declaration *all = l->u->declarations.at, *end = all + l->u->declarations.count;
    for (const declaration *d = all; d < end; d++) {
        const char *name = name_of_declaration(l, d);
        declaration_list **list = (declaration_list **)map_slot(l->p, &l->functions, name, strlen(name));
        if (!*list) *list = NEW(l->p, declaration_list);
        PUSH(l->p, **list, d);
    }
    const declaration *around = all;
    for (size_t i = 0; i < l->brackets.count; i++) {
        while (around < end && around->end <= l->brackets.at[i]) around++;
        if (around == end || around->begin > l->brackets.at[i])
            reject(l, l->brackets.at[i], "only an array in a function can have a run-time size");
    }
    for (size_t known = SIZE_MAX; known != l->affected.count;) {
        known = l->affected.count;
        for (const declaration *d = all; d < end; d++) {
            const char *name = name_of_declaration(l, d);
            if (!has_name(&l->affected, name) && is_affected(l, d))
                *map_slot(l->p, &l->affected, name, strlen(name)) = l;
        }
    }
}

/* The library builds a kernel from this file alone. */
static void require_definitions(lowering *l, const function *f, map *seen) {
    if (map_get(seen, &f, sizeof f)) return;
    *map_slot(l->p, seen, &f, sizeof f) = l;
    for (size_t i = 0; i < f->nodes.count; i++) {
        const node *n = f->nodes.at[i];
        if (n->callee) require_definitions(l, n->callee, seen);
        if (n->kind == N_CALL && !n->callee && has_name(&l->functions, n->name))
            reject(l, n->begin, "kernel '%s' has run-time sizes, so '%s' must be defined in the same source",
                   l->v->kernel->name, n->name);
    }
}

static void add_version(lowering *l, function *kernel) {
    l->v = NEW(l->p, version);
    *l->v = (version){.kernel = kernel, .number = (unsigned)l->versions.count};
    PUSH(l->p, l->versions, l->v);
    if (!kernel) return;
    *map_slot(l->p, &l->version_index, &kernel, sizeof kernel) = l->v;
    build_trees(l->p, kernel);
    require_definitions(l, kernel, &(map){0});
    find_sizes(l);
    follow_pointers(l);
    settle_arrays(l);
    rewrite_kernel(l);
}

/* The names that the source's conditions test, and that neither it nor the options define. */
static json_t *tested_macros(lowering *l) {
    macro_uses uses = {0};
    for (size_t i = 0; i < l->p->files.count; i++) {
        clpad_origin f = l->p->files.at[i];
        clpad_text text = {0};
        if (f.path)
            clpad_read_file(f.path, LARGEST_FILE, &text);
        else if (f.header < 0)
            clpad_json_read_bytes(json_object_get(l->u->request, "source"), &text);
        const char *bytes = keep_text(l->p, &text);
        scan_directives(l->p, bytes, strlen(bytes), &uses);
    }
    assume_undefined(l->p, l->u, &uses);
    map settled = {0};
    build_options options = read_options(l->p, keep_json_string(l->p, json_object_get(l->u->request, "options")));
    for (size_t i = 0; i < options.directives.count; i++) {
        const char *name = strchr(options.directives.at[i], ' ') + 1;
        *map_slot(l->p, &settled, name, clpad_name_length(name)) = l;
    }
    json_t *names = json_array();
    for (size_t i = 0; i < uses.tested.count; i++) {
        const char *name = uses.tested.at[i];
        if (has_name(&uses.bodies, name) || has_name(&settled, name)) continue;
        *map_slot(l->p, &settled, name, strlen(name)) = l;
        json_array_append_new(names, json_string(name));
    }
    return names;
}

void lower(program *p) {
    bool clean = preprocess_all(p), stand_ins = json_is_true(json_object_get(p->request, "stand_ins"));
    lowering l = {.p = p, .u = p->units.at[0]};
    clean = clean && parse_with_sizes(&l);
    p->reply = json_pack("{sosOsI}", "files", describe_files(p), "diagnostics", p->diagnostics, "sizes",
                         (json_int_t)l.brackets.count);
    if (!clean || !json_object_get(p->request, "names")) return;

    survey_functions(&l);
    add_version(&l, NULL);
    function *kernel;
    for (size_t position = 0; (kernel = next_kernel(p, &position));)
        if (has_name(&l.affected, kernel->name)) add_version(&l, kernel);
    const char *text = write_output(&l, stand_ins);
    json_object_set_new(p->reply, "source", clpad_json_string(text));
    json_object_set_new(p->reply, "options", clpad_json_string(l.u->options));
    if (!stand_ins) json_object_set_new(p->reply, "tested", tested_macros(&l));
}
