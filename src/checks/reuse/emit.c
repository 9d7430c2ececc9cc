/* No check, but a verdict on the others: when is there no need to run them? So it comes last. */
#include "checks/order/plan.h"
#include "checks/reuse/part.h"
#include "checks/reuse/steering.h"
#include "frontend/analysis/moves.h"
#include "frontend/emit/hooks.h"

static const clpad_reuse_part *part_of(const program *p) { return p->check_state[CLPAD_CHECK_reuse]; }

static void list_term_arguments(program *p, clpad_reuse_part *part) {
    LIST(clpad_steering_argument) arguments = {0};
    FOR_MEMBERS(i, &p->needs.term_arguments) PUSH(p, arguments, (clpad_steering_argument){i});
    part->term_arguments = arguments.at, part->term_argument_count = arguments.count;
}

static void plan(program *p) {
    clpad_reuse_part *part = p->check_state[CLPAD_CHECK_reuse] = NEW(p, clpad_reuse_part);
    list_term_arguments(p, part);
    part->read_only = find_read_only(p) / of_argument(0);
    if (p->recalls || p->moves->home_bytes || json_object_get(p->request, "profile")) return;
    part->can_be_proved = !p->needs.always_runs;
    part->minds_groups = p->needs.minds_groups;
    part->has_unset = !set_is_empty(&p->needs.unset);
    part->tests_operands = !set_is_empty(&p->needs.operands);
    /* What an acquire orders depends on the value that it finds. */
    if (order_of(p)->orders_local || order_of(p)->orders_global) return;
    steering found = find_steering(p);
    if (found.verdict & OF_DATA) return;
    LIST(clpad_steering_argument) arguments = {0};
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        if (found.verdict & of_argument(i) && !p->objects.at[i]->space)
            PUSH(p, arguments, (clpad_steering_argument){i});
    part->can_repeat = true;
    part->inputs = found.verdict / of_argument(0) & part->read_only;
    part->minds_addresses = found.verdict & OF_ADDRESSES;
    part->has_fixed_flow = !(found.flow & ~found.verdict);
    part->arguments = arguments.at, part->argument_count = arguments.count;
}

static json_t *describe(program *p) { return clpad_schema_write(&clpad_reuse_schema, part_of(p)); }

static void define(emitter *e) { put_switch(e, "CAN_REPEAT", part_of(e->p)->can_repeat); }

const check_hooks reuse_hooks = {.plan = plan, .describe = describe, .define = define};
