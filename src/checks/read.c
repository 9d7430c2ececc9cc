/* Reads the front end's reply: the plan, and each check's part of it. */
#include "checks/table.h"
#include "checks/twin.h"

#include <stdlib.h>

static bool read_part(clpad_twin_plan *plan, size_t id, const json_t *parts) {
    const clpad_check *check = clpad_checks[id].check;
    if (!check->schema) return true;
    void *part = clpad_arena_alloc(&plan->arena, 1, check->schema->size);
    plan->parts[id] = part;
    return part &&
           clpad_schema_read(check->schema, json_object_get(parts, clpad_checks[id].folder), &plan->arena, part) &&
           (!check->vet || check->vet(plan, part));
}

clpad_twin_plan *clpad_twin_plan_read(const json_t *reply) {
    clpad_twin_plan *plan = calloc(1, sizeof *plan);
    bool good =
        plan && clpad_schema_read(&clpad_twin_plan_schema, reply, &plan->arena, plan) && clpad_twin_plan_is_sound(plan);
    for (size_t id = 0; good && id < CLPAD_CHECK_COUNT; id++)
        good = read_part(plan, id, json_object_get(reply, "checks"));
    if (!good) return clpad_twin_plan_free(plan), NULL;
    if (!plan->unit_count && !plan->refusal) plan->refusal = "the kernel was only described";
    return plan;
}

void clpad_twin_plan_free(clpad_twin_plan *plan) {
    if (plan) clpad_arena_free(&plan->arena);
    free(plan);
}
