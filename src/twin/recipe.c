/* Reads the front end's reply. It may come from a cache, so every index in it is checked. */
#include "base/json.h"
#include "twin/profile.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    clpad_recipe *recipe;
    bool bad;
} reader;

static void *make_array(reader *r, const json_t *array, size_t size, size_t *count) {
    void *items = clpad_arena_alloc(&r->recipe->arena, json_array_size(array), size);
    r->bad |= !items || !json_is_array(array);
    *count = items ? json_array_size(array) : 0;
    return items;
}

static const char *string_of(reader *r, const json_t *value) {
    char *text = clpad_json_read_string(value);
    const char *copy = text ? clpad_arena_copy(&r->recipe->arena, text, strlen(text)) : NULL;
    free(text);
    r->bad |= !copy || !json_is_string(value);
    return copy ? copy : "";
}

static uint64_t below(reader *r, const json_t *value, uint64_t limit) {
    bool fits = json_is_integer(value) && json_integer_value(value) >= 0 && (uint64_t)json_integer_value(value) < limit;
    r->bad |= !fits;
    return fits ? (uint64_t)json_integer_value(value) : 0;
}

static unsigned small(reader *r, const json_t *value) { return (unsigned)below(r, value, UINT32_MAX); }

/* An index, or -1 for none. */
static int optional_index(reader *r, const json_t *value, size_t limit) {
    return json_integer_value(value) == -1 ? -1 : (int)below(r, value, limit);
}

static void read_files(reader *r, const json_t *all) {
    clpad_origin *files = make_array(r, all, sizeof *files, &r->recipe->file_count);
    for (size_t i = 0; i < r->recipe->file_count; i++) {
        const json_t *file = json_array_get(all, i), *path = json_object_get(file, "path");
        files[i] = (clpad_origin){path ? string_of(r, path) : NULL, small(r, json_object_get(file, "unit")),
                                  optional_index(r, json_object_get(file, "header"), INT32_MAX),
                                  (size_t)json_integer_value(json_object_get(file, "start")),
                                  (size_t)json_integer_value(json_object_get(file, "length"))};
    }
    r->recipe->files = files;
}

static void read_objects(reader *r, const json_t *all) {
    clpad_object *objects = make_array(r, all, sizeof *objects, &r->recipe->object_count);
    for (size_t i = 0; i < r->recipe->object_count; i++) {
        const json_t *object = json_array_get(all, i);
        objects[i] = (clpad_object){
            .name = string_of(r, json_object_get(object, "name")),
            .type = string_of(r, json_object_get(object, "type")),
            .space = (clpad_space)below(r, json_object_get(object, "space"), CLPAD_SPACE_PRIVATE + 1),
            .size = below(r, json_object_get(object, "size"), UINT64_MAX),
            .element_size = below(r, json_object_get(object, "element"), UINT64_MAX),
            .align = small(r, json_object_get(object, "align")),
            .file = below(r, json_object_get(object, "file"), r->recipe->file_count),
            .line = small(r, json_object_get(object, "line")),
            .carved = json_is_true(json_object_get(object, "carved")),
            .per_item = json_is_true(json_object_get(object, "per_item")),
            .interleaved = json_is_true(json_object_get(object, "interleaved")),
            .granule = small(r, json_object_get(object, "granule")),
        };
    }
    r->recipe->objects = objects;
}

static void read_units(reader *r, const json_t *all) {
    clpad_twin_unit *units = make_array(r, all, sizeof *units, &r->recipe->unit_count);
    for (size_t i = 0; i < r->recipe->unit_count; i++) {
        const json_t *unit = json_array_get(all, i);
        units[i] = (clpad_twin_unit){string_of(r, json_object_get(unit, "source")),
                                     string_of(r, json_object_get(unit, "options"))};
    }
    r->recipe->units = units;
}

static void read_sites(reader *r, const json_t *all, struct clpad_recipe_checks *checks) {
    twin_site *sites = make_array(r, all, sizeof *sites, &checks->site_count);
    for (size_t i = 0; i < checks->site_count; i++) {
        const json_t *site = json_array_get(all, i);
        sites[i] = (twin_site){below(r, json_array_get(site, 0), r->recipe->file_count),
                               small(r, json_array_get(site, 1)),
                               (twin_access)below(r, json_array_get(site, 2), CONTROL + 1),
                               below(r, json_array_get(site, 3), UINT64_MAX),
                               small(r, json_array_get(site, 4)),
                               string_of(r, json_array_get(site, 5)),
                               string_of(r, json_array_get(site, 6))};
    }
    checks->sites = sites;
}

static void read_shadow_sites(reader *r, const json_t *all, struct clpad_recipe_checks *checks) {
    twin_shadow_site *sites = make_array(r, all, sizeof *sites, &checks->shadow_site_count);
    for (size_t i = 0; i < checks->shadow_site_count && !r->bad; i++) {
        const json_t *site = json_array_get(all, i), *owners = json_array_get(site, 3);
        int object = optional_index(r, json_array_get(site, 1), r->recipe->object_count);
        sites[i].site = checks->sites + below(r, json_array_get(site, 0), checks->site_count);
        sites[i].object = object < 0 ? NULL : r->recipe->objects + object;
        sites[i].seeds_exchange = json_is_true(json_array_get(site, 2));
        size_t *indices = make_array(r, owners, sizeof *indices, &sites[i].owner_count);
        for (size_t k = 0; k < sites[i].owner_count; k++)
            indices[k] = below(r, json_array_get(owners, k), r->recipe->object_count);
        sites[i].owners = indices;
    }
    checks->shadow_sites = sites;
}

static void read_shadowed(reader *r, const json_t *all, struct clpad_recipe_checks *checks) {
    twin_shadowed *shadowed = make_array(r, all, sizeof *shadowed, &checks->shadowed_count);
    r->bad |= checks->shadowed_count > __CK_LOG_HEADER - __CK_LOG_CELLS;
    for (size_t i = 0; i < checks->shadowed_count && !r->bad; i++) {
        const json_t *entry = json_array_get(all, i);
        shadowed[i] = (twin_shadowed){below(r, json_array_get(entry, 0), r->recipe->object_count),
                                      below(r, json_array_get(entry, 1), UINT64_MAX),
                                      optional_index(r, json_array_get(entry, 2), r->recipe->argument_count)};
        r->bad = r->bad || !r->recipe->objects[shadowed[i].object].granule;
    }
    checks->shadowed = shadowed;
}

static void read_trace(reader *r, const json_t *trace, struct clpad_recipe_checks *checks) {
    const json_t *all = json_object_get(trace, "sites"), *model = json_object_get(trace, "model");
    twin_traced_site *sites = make_array(r, all, sizeof *sites, &checks->traced_site_count);
    for (size_t i = 0; i < checks->traced_site_count && !r->bad; i++) {
        const json_t *site = json_array_get(all, i);
        sites[i] = (twin_traced_site){checks->sites + below(r, json_array_get(site, 0), checks->site_count),
                                      small(r, json_array_get(site, 1)), small(r, json_array_get(site, 2))};
        r->bad = r->bad || !sites[i].site->bytes || sites[i].site->bytes > UINT32_MAX;
    }
    checks->traced_sites = sites;
    checks->trace_depth = (unsigned)below(r, json_object_get(trace, "depth"), CLPAD_DEEPEST_TRACE + 1);
    checks->has_untraced_sites = json_is_true(json_object_get(trace, "has_more"));
    checks->warp = (unsigned)below(r, json_object_get(model, "warp"), CLPAD_WIDEST_WARP + 1);
    checks->banks = (unsigned)below(r, json_object_get(model, "banks"), CLPAD_MOST_BANKS + 1);
    r->bad |= !checks->warp || !checks->banks;
}

static void read_proofs(reader *r, const json_t *proofs, struct clpad_recipe_checks *checks) {
    const json_t *all_terms = json_object_get(proofs, "terms"), *all_claims = json_object_get(proofs, "claims");
    clpad_term *terms = make_array(r, all_terms, sizeof *terms, &checks->term_count);
    for (size_t i = 0; i < checks->term_count; i++) {
        const json_t *term = json_array_get(all_terms, i);
        terms[i] = (clpad_term){(clpad_term_kind)below(r, json_array_get(term, 0), TERM_KINDS),
                                (unsigned)below(r, json_array_get(term, 1), 65),
                                json_is_true(json_array_get(term, 2)),
                                (unsigned)below(r, json_array_get(term, 3), i + !i),
                                (unsigned)below(r, json_array_get(term, 4), i + !i),
                                (unsigned)below(r, json_array_get(term, 5), i + !i),
                                json_integer_value(json_array_get(term, 6))};
        if (terms[i].kind >= TERM_ARGUMENT && terms[i].kind <= TERM_GROUP_COUNT)
            below(r, json_array_get(term, 6), terms[i].kind == TERM_ARGUMENT ? r->recipe->argument_count : 3);
    }
    twin_claim *claims = make_array(r, all_claims, sizeof *claims, &checks->claim_count);
    for (size_t i = 0; i < checks->claim_count; i++) {
        const json_t *claim = json_array_get(all_claims, i);
        claims[i] = (twin_claim){(unsigned)below(r, json_array_get(claim, 0), CLPAD_MOST_PROOFS),
                                 (unsigned)below(r, json_array_get(claim, 2), checks->term_count),
                                 below(r, json_array_get(claim, 1), r->recipe->object_count),
                                 below(r, json_array_get(claim, 3), UINT64_MAX), small(r, json_array_get(claim, 4))};
        r->bad |= !claims[i].align;
    }
    checks->terms = terms;
    checks->claims = claims;
}

static void read_checks(reader *r, const json_t *all) {
    struct clpad_recipe_checks *checks = clpad_arena_alloc(&r->recipe->arena, 1, sizeof *checks);
    r->bad |= !checks;
    if (r->bad) return;
    read_sites(r, json_object_get(all, "sites"), checks);
    read_shadow_sites(r, json_object_get(all, "shadow_sites"), checks);
    read_shadowed(r, json_object_get(all, "shadowed"), checks);
    if (json_object_get(all, "trace")) read_trace(r, json_object_get(all, "trace"), checks);
    if (json_object_get(all, "proofs")) read_proofs(r, json_object_get(all, "proofs"), checks);
    checks->fixed_cells = below(r, json_object_get(all, "fixed_cells"), INT64_MAX);
    checks->planes = (unsigned)below(r, json_object_get(all, "planes"), 12);
    checks->value_words = (unsigned)below(r, json_object_get(all, "value_words"), 5);
    checks->group = json_is_true(json_object_get(all, "group"));
    checks->races = json_is_true(json_object_get(all, "races"));
    r->recipe->follows_pointers = json_is_true(json_object_get(all, "follows_pointers"));
    checks->warp_items = small(r, json_object_get(all, "warp"));
    checks->has_warps = json_is_true(json_object_get(all, "has_warps"));
    r->recipe->stack_bytes = below(r, json_object_get(all, "stack_bytes"), (uint64_t)UINT32_MAX + 1);
    r->recipe->checks = checks;
}

clpad_recipe *clpad_recipe_read(const json_t *reply) {
    reader r = {calloc(1, sizeof *r.recipe), false};
    clpad_recipe *recipe = r.recipe;
    if (!recipe) return NULL;
    read_files(&r, json_object_get(reply, "files"));
    read_objects(&r, json_object_get(reply, "objects"));
    recipe->kernel = string_of(&r, json_object_get(reply, "kernel"));
    recipe->file = below(&r, json_object_get(reply, "file"), recipe->file_count);
    recipe->line = small(&r, json_object_get(reply, "line"));
    recipe->argument_count = below(&r, json_object_get(reply, "arguments"), recipe->object_count + 1);
    const json_t *units = json_object_get(reply, "units"), *refusal = json_object_get(reply, "refusal");
    if (json_array_size(units)) {
        read_units(&r, units);
        read_checks(&r, json_object_get(reply, "checks"));
    } else {
        recipe->refusal = refusal ? string_of(&r, refusal) : "the kernel was only described";
    }
    if (!r.bad) return recipe;
    clpad_recipe_free(recipe);
    return NULL;
}

void clpad_recipe_free(clpad_recipe *recipe) {
    if (recipe) clpad_arena_free(&recipe->arena);
    free(recipe);
}
