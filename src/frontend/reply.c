#include "frontend/reply.h"

#include "base/json.h"
#include "frontend/builtins.h"
#include "frontend/emit.h"
#include "frontend/objects.h"
#include "frontend/parse.h"
#include "frontend/serial.h"
#include "frontend/shadow.h"
#include "frontend/tree.h"
#include "frontend/types.h"

json_t *reply_files(const program *p) {
    json_t *files = json_array();
    for (size_t i = 0; i < p->files.count; i++) {
        source_file file = p->files.at[i];
        json_array_append_new(files, json_pack("{sIsIsIsiso*}", "start", (json_int_t)file.start, "length",
                                               (json_int_t)file.length, "unit", (json_int_t)file.unit, "header",
                                               file.header, "path", file.path ? clpad_json_string(file.path) : NULL));
    }
    return files;
}

json_t *reply_kernel(program *p) {
    json_t *objects = json_array();
    for (size_t i = 0; i < p->objects.count; i++) {
        const object *o = p->objects.at[i];
        json_array_append_new(objects,
                              json_pack("{sososisIsisIsisbsbsbsisI}", "name", clpad_json_string(o->name), "type",
                                        clpad_json_string(o->spelling), "space", o->space, "size", (json_int_t)o->size,
                                        "align", o->align, "file", (json_int_t)o->place.file, "line", o->place.line,
                                        "carved", o->carved, "per_item", o->per_item, "interleaved", o->interleaved,
                                        "granule", o->granule, "element", (json_int_t)o->element->size));
    }
    place where = place_at(p->kernel->unit, offset_of(clang_getCursorLocation(p->kernel->cursor)));
    return json_pack("{sosIsisosIso}", "kernel", clpad_json_string(p->kernel->name), "file", (json_int_t)where.file,
                     "line", where.line, "objects", objects, "arguments", (json_int_t)p->kernel->parameters.count,
                     "files", reply_files(p));
}

/* The builtin that makes an access, the type of any other, or what turned a work-item off. */
static const char *subject_of(program *p, const site *s) {
    const node *n = s->node;
    if (s->access != A_CONTROL) return s->call ? s->call->name : "";
    if (n->kind == N_CALL) return n->name;
    return n->type ? "condition" : token_text(p, n->owner->unit, token_from(n->owner->unit, n->begin));
}

const char *needed_type(program *p, const site *s) {
    if (!s->type) return "";
    const type *t = s->type;
    if (t->align < s->align && s->pointer) t = s->pointer->type->element;
    return t->align >= s->align ? plain_spelling_of(p, t) : format(p, "uchar%u", s->align);
}

static json_t *reply_shadow_site(program *p, const site *s) {
    json_t *owners = json_array();
    FOR_MEMBERS(target, &s->aliases)
    if (target != TARGET_UNKNOWN && target_object(p, target)->granule)
        json_array_append_new(owners, json_integer((json_int_t)target - 1));
    size_t first = set_next(&s->targets, 1);
    bool is_single = first != SIZE_MAX && set_next(&s->targets, first + 1) == SIZE_MAX;
    return json_pack("[iIbo]", s->id, is_single ? (json_int_t)first - 1 : -1, s->seeds_exchange, owners);
}

/* For the remedies: the bytes of a row, if an array of arrays is indexed, and of the element that is taken apart. */
static json_t *reply_traced_site(const site *s) {
    uint64_t row = 0, record = 0;
    for (node *n = s->call ? NULL : s->node; n && n->kind != N_VARIABLE; n = enclosing_lvalue(n)) {
        const node *outer = enclosing_lvalue(n);
        if (n->kind == N_MEMBER || n->kind == N_LANES)
            record = outer ? outer->type->size : n->operands[0]->type->element->size, row = 0;
        if (n->kind == N_INDEX && outer && outer->kind == N_INDEX && outer->type->kind == T_ARRAY && !row)
            row = outer->type->size;
    }
    return json_pack("[iII]", s->id, (json_int_t)row, (json_int_t)record);
}

static json_t *reply_trace(const program *p) {
    json_t *sites = json_array();
    for (size_t i = 0; i < count_traced_sites(p); i++)
        json_array_append_new(sites, reply_traced_site(p->traced_sites.at[i]));
    return json_pack("{sosIsbsO}", "sites", sites, "depth", (json_int_t)trace_depth(p), "has_more",
                     count_traced_sites(p) < p->traced_sites.count, "model", p->profile);
}

json_t *reply_checks(program *p) {
    json_t *sites = json_array(), *shadow_sites = json_array(), *shadowed = json_array();
    for (size_t i = 0; i < p->sites.count; i++) {
        const site *s = p->sites.at[i];
        place where = place_of(s->call ? s->call : s->node);
        json_array_append_new(sites, json_pack("[IiiIioo]", (json_int_t)where.file, where.line, s->access,
                                               (json_int_t)s->bytes, s->align, clpad_json_string(subject_of(p, s)),
                                               clpad_json_string(needed_type(p, s))));
    }
    for (size_t i = 0; i < p->shadow_sites.count; i++)
        json_array_append_new(shadow_sites, reply_shadow_site(p, p->shadow_sites.at[i]));
    for (size_t i = 0; i < p->shadowed.count; i++) {
        const object *o = p->shadowed.at[i];
        json_array_append_new(shadowed, json_pack("[iIi]", o->id, (json_int_t)o->cell, o->size_argument));
    }
    return json_pack("{so*sosososIsisisbsbsbsisbsI}", "trace", p->profile ? reply_trace(p) : NULL, "sites", sites,
                     "shadow_sites", shadow_sites, "shadowed", shadowed, "fixed_cells", (json_int_t)p->fixed_cells,
                     "planes", shadow_planes(p), "value_words", p->value_words, "group", has_group_state(p), "races",
                     p->checks.race && p->shadow_sites.count, "follows_pointers", p->recalls, "warp", p->warp,
                     "has_warps", !p->facts.is_cpu, "stack_bytes", (json_int_t)stack_bytes(p));
}
