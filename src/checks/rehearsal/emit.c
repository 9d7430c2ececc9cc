/* No check, but a way around those of local memory. A twin is built as __CK_LIGHT, without their shadow, for a launch
 * that a rehearsal has cleared. */
#include "checks/rehearsal/run.h"
#include "checks/shadow/plan.h"
#include "frontend/emit/hooks.h"
#include "frontend/source/units.h"

static const clpad_rehearsal_part *part_of(const program *p) { return p->check_state[CLPAD_CHECK_rehearsal]; }

static void plan(program *p) {
    clpad_rehearsal_part *part = p->check_state[CLPAD_CHECK_rehearsal] = NEW(p, clpad_rehearsal_part);
    const needs *all = &p->needs;
    bool spares_twin = !all->always_runs && (all->minds_groups || all->claims_local || !set_is_empty(&all->operands));
    part->is_useful = (spares_twin || shadow_of(p)->sites.count || !set_is_empty(&all->unset)) &&
                      !json_object_get(p->request, "profile") && can_be_rehearsed(p);
    part->text = digest_of_units(p);
    for (size_t i = 0; i < p->kernel->parameters.count && i < CLPAD_REHEARSED_ARGUMENTS; i++)
        if (p->kernel->parameters.at[i]->type->kind == T_INTEGER) part->integers |= UINT64_C(1) << i;
}

static json_t *describe(program *p) { return clpad_schema_write(&clpad_rehearsal_part_schema, part_of(p)); }

static bool read_shape(program *p, const json_t *group, group_shape *shape) {
    const json_t *given = json_object_get(group, "values");
    uint64_t *values = allocate(p, p->kernel->parameters.count + 1, sizeof *values), items = 1;
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        values[i] = (uint64_t)json_integer_value(json_array_get(given, i));
    *shape = (group_shape){.values = values};
    for (size_t d = 0; d < 3; d++) {
        shape->size[d] = (uint64_t)json_integer_value(json_array_get(json_object_get(group, "size"), d));
        if (shape->size[d] - 1 >= p->max_group_size) return false;
        items *= shape->size[d];
    }
    const char *text = json_string_value(json_object_get(group, "text"));
    return items <= p->max_group_size && (!text || is(text, part_of(p)->text));
}

static int worth_of(const program *p, clpad_rehearsal r) {
    return r.is_clean + r.variables_hold + (r.operands_hold && !p->needs.always_runs);
}

/* An answer that needs no argument's value serves the most launches, and comes soonest. */
static json_t *reply(program *p) {
    const json_t *group = json_object_get(p->request, "group");
    if (!group) return NULL;
    clpad_rehearsal best = {0};
    group_shape shape;
    if (part_of(p)->is_useful && read_shape(p, group, &shape)) {
        best = rehearse(p, &shape);
        shape.told = part_of(p)->integers;
        clpad_rehearsal ideal = {true, true, !set_is_empty(&p->needs.unset), 0};
        if (shape.told && worth_of(p, best) < worth_of(p, ideal)) {
            clpad_rehearsal told = rehearse(p, &shape);
            if (!best.is_clean || worth_of(p, told) > worth_of(p, best)) best = told;
        }
    }
    return clpad_schema_write(&clpad_rehearsal_schema, &best);
}

const check_hooks rehearsal_hooks = {.plan = plan, .describe = describe, .reply = reply};
