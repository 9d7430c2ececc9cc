#include "frontend/describe.h"

#include "frontend/analysis/images.h"
#include "frontend/analysis/moves.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/clang/types.h"
#include "frontend/emit/hooks.h"

#include <inttypes.h>

static void list_padding(clpad_text *text, int indent, uint64_t from, uint64_t to) {
    if (from < to) clpad_text_printf(text, "%6" PRIu64 " %6" PRIu64 "  %*s(padding)\n", from, to - from, indent, "");
}

static void list_members(program *p, clpad_text *text, const type *t, uint64_t start, int indent) {
    enum { LONGEST_LAYOUT = 4096 };
    member_list members = members_of(p, t);
    uint64_t end = 0;
    for (const member *m = members.at; m && m < members.at + members.count; m++) {
        if (text->length > LONGEST_LAYOUT) return;
        list_padding(text, indent, start + end, start + m->offset);
        clpad_text_printf(text, "%6" PRIu64 " %6" PRIu64 "  %*s%s: %s\n", start + m->offset, m->type->size, indent, "",
                          m->name, plain_spelling_of(p, m->type));
        if (m->type->kind == T_RECORD) list_members(p, text, m->type, start + m->offset, indent + 2);
        if (m->offset + m->type->size > end) end = m->offset + m->type->size;
    }
    list_padding(text, indent, start + end, start + t->size);
}

static const char *layout_of(program *p, const object *o) {
    if (!o->is_argument || o->variable->type->kind != T_RECORD) return NULL;
    clpad_text text = {0};
    clpad_text_puts(&text, "offset  bytes  member\n");
    list_members(p, &text, o->variable->type, 0, 0);
    return keep_text(p, &text);
}

static void describe_number(clpad_object *o, const type *t) {
    const type *lane = t->kind == T_VECTOR ? t->element : t;
    if ((lane->kind != T_INTEGER && lane->kind != T_FLOAT) || lane->size > sizeof(uint64_t) || t->count > MOST_LANES)
        return;
    o->number = lane->kind == T_FLOAT ? CLPAD_A_FLOAT : lane->is_signed ? CLPAD_AN_INT : CLPAD_A_UINT;
    o->lane_bytes = (unsigned)lane->size;
    o->lanes = t->kind == T_VECTOR ? (unsigned)t->count : 1;
}

static clpad_twin_plan plan_kernel(program *p) {
    clpad_object *objects = allocate(p, p->objects.count, sizeof *objects);
    for (size_t i = 0; i < p->objects.count; i++) {
        const object *o = p->objects.at[i];
        objects[i] = (clpad_object){.name = o->name,
                                    .type = o->spelling,
                                    .space = o->space,
                                    .size = o->size,
                                    .element_size = o->element->size,
                                    .align = o->align,
                                    .file = o->place.file,
                                    .line = o->place.line,
                                    .opaque = o->is_argument ? opaque_kind_of(p, o->variable->type) : CLPAD_NOT_OPAQUE,
                                    .layout = layout_of(p, o),
                                    .carved = o->carved,
                                    .per_item = o->per_item,
                                    .interleaved = o->interleaved};
        if (o->is_argument) describe_number(&objects[i], o->element);
    }
    place where = place_at(p->kernel->unit, p->kernel->name_at);
    return (clpad_twin_plan){.kernel = p->kernel->name,
                             .file = where.file,
                             .line = where.line,
                             .files = p->files.at,
                             .file_count = p->files.count,
                             .objects = objects,
                             .object_count = p->objects.count,
                             .argument_count = p->kernel->parameters.count};
}

json_t *describe_kernel(program *p) {
    clpad_twin_plan plan = plan_kernel(p);
    return clpad_schema_write(&clpad_twin_plan_schema, &plan);
}

/* The builtin that makes an access, or what turned a work-item off. */
static const char *name_of(program *p, const site *s) {
    const node *n = s->node;
    if (s->access != A_CONTROL) return s->call ? s->call->name : "";
    if (n->kind == N_CALL) return n->name;
    return n->type ? "condition" : token_text(p, n->owner->unit, token_from(n->owner->unit, n->begin));
}

static const clpad_site *plan_sites(program *p) {
    clpad_site *sites = allocate(p, p->sites.count, sizeof *sites);
    for (size_t i = 0; i < p->sites.count; i++) {
        const site *s = p->sites.at[i];
        place where = place_of(s->call ? s->call : s->node);
        sites[i] = (clpad_site){.file = where.file,
                                .line = where.line,
                                .access = s->access,
                                .bytes = s->bytes,
                                .align = s->block_align ? s->block_align : s->align,
                                .name = name_of(p, s),
                                .type = needed_type(p, s),
                                .helper = helper_number(p, s->node->owner)};
    }
    return sites;
}

static const clpad_resident *list_residents(program *p) {
    clpad_resident *all = allocate(p, p->moves->residents.count, sizeof *all);
    for (size_t i = 0; i < p->moves->residents.count; i++) all[i].kernel = p->moves->residents.at[i];
    return all;
}

json_t *describe_twin(program *p, const clpad_twin_unit *units) {
    static const char *const folders[] = {
#define CHECK(folder, name, additions) #folder,
#include "protocol/checks.def"
    };
    clpad_twin_plan plan = plan_kernel(p);
    plan.units = units;
    plan.unit_count = p->units.count;
    plan.sites = plan_sites(p);
    plan.site_count = p->sites.count;
    plan.follows_pointers = p->recalls;
    plan.uses_sub_groups = p->uses_sub_groups;
    plan.home_bytes = p->moves->home_bytes;
    plan.residents = list_residents(p);
    plan.resident_count = p->moves->residents.count;
    plan.stack_bytes = stack_bytes(p);

    /* A part that is missing would be taken for one that asks for nothing. */
    json_t *reply = clpad_schema_write(&clpad_twin_plan_schema, &plan), *parts = json_object();
    bool failed = json_object_set_new(reply, "checks", parts);
    for (size_t id = 0; id < CLPAD_CHECK_COUNT && !failed; id++)
        failed = p->checks[id]->describe && json_object_set_new(parts, folders[id], p->checks[id]->describe(p));
    if (!failed) return reply;
    json_decref(reply);
    run_out_of_memory(p);
}
