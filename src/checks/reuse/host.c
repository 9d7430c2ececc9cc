#include "checks/reuse/host.h"

#include "checks/check.h"
#include "checks/memory/prove.h"
#include "checks/rehearsal/part.h"
#include "checks/reuse/part.h"

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_reuse_part *part = data;
    bool sound = plan->argument_count >= 64 || !(part->inputs >> plan->argument_count);
    for (size_t i = 0; i < part->argument_count; i++) sound &= part->arguments[i].argument < plan->argument_count;
    for (size_t i = 0; i < part->term_argument_count; i++)
        sound &= part->term_arguments[i].argument < plan->argument_count;
    return sound;
}

bool clpad_launch_is_proved(const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                            const clpad_binding *binding) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    const clpad_rehearsal *group = facts->rehearsal;
    if ((part->minds_groups && !group) || (part->tests_operands && !(group && group->operands_hold)) ||
        (part->has_unset && !(group && group->variables_hold)))
        return false;
    return part->can_be_proved && !facts->watch_bytes && !facts->has_maps && !binding->stamp_bytes && !*binding->gap &&
           clpad_prove(plan, facts).all_hold;
}

bool clpad_notes_would_repeat(const clpad_twin_plan *plan, const uint32_t *log) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    return part->has_fixed_flow && !log[__CK_LOG_LEANS] && !log[__CK_LOG_LOSES];
}

const clpad_check clpad_reuse_check = {.schema = &clpad_reuse_schema, .vet = vet};
