#include "checks/check.h"
#include "checks/flow/explain.h"
#include "checks/flow/part.h"
#include "checks/rehearsal/part.h"

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_flow_part *part = data;
    bool sound = true;
    for (size_t i = 0; i < part->place_count; i++)
        sound &= part->places[i].file < plan->file_count && part->places[i].declared_file < plan->file_count;
    for (size_t i = 0; i < part->buffer_count; i++) sound &= part->buffers[i].argument < plan->argument_count;
    return sound;
}

static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    (void)plan;
    if (facts->rehearsal && facts->rehearsal->variables_hold) clpad_binding_define(binding, "__CK_ALL_SET");
    binding->takes_maps = facts->has_maps || facts->spares & CLPAD_SPARE_MAPS;
    return !binding->takes_maps || clpad_binding_define(binding, "__CK_MAPPED")
               ? NULL
               : "its checks need too many build options";
}

const clpad_check clpad_flow_check = {
    .schema = &clpad_flow_schema, .vet = vet, .bind = bind, .explain = clpad_explain_flow};
