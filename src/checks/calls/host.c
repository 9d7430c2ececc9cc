#include "checks/check.h"
#include "protocol/routes.h"

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_calls_part *part = data;
    bool sound = true;
    /* Callees have the lower numbers, so a route ends. */
    for (const clpad_helper_call *c = part->calls; c && c < part->calls + part->count; c++)
        sound &= c->file < plan->file_count && c->callee && (!c->caller || c->caller > c->callee);
    return sound;
}

const clpad_check clpad_calls_check = {.schema = &clpad_calls_schema, .vet = vet};
