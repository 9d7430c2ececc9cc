/* Sizes the shadow for one launch, as emit.c lays it out on the device. */
#include "checks/check.h"
#include "checks/shadow/layout.h"
#include "checks/shadow/part.h"

#include <inttypes.h>

enum { WORD_BYTES = 4, LEDGER_BUDGET = 16 << 20, SCRATCH_BUDGET = 256 << 20, MOST_CELLS = 1 << 27 };

static bool is_index_or_none(int index, size_t count) { return index == -1 || (size_t)index < count; }

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_shadow_part *part = data;
    bool sound = part->object_count <= __CK_LOG_HEADER - __CK_LOG_CELLS;
    for (size_t i = 0; i < part->object_count; i++) {
        clpad_shadowed entry = part->objects[i];
        sound &= entry.object < plan->object_count && entry.granule &&
                 is_index_or_none(entry.size_argument, plan->argument_count);
    }
    for (size_t i = 0; i < part->site_count; i++) {
        clpad_shadow_site *site = (clpad_shadow_site *)&part->sites[i];
        if (site->index >= plan->site_count || !is_index_or_none(site->object, plan->object_count)) return false;
        site->site = &plan->sites[site->index];
        for (size_t k = 0; k < site->owner_count; k++) sound &= site->owners[k].object < plan->object_count;
    }
    return sound;
}

static uint64_t count_cells(const clpad_twin_plan *plan, const clpad_shadow_part *part, const clpad_extent *arguments) {
    uint64_t cells = part->fixed_cells;
    for (size_t i = 0; i < part->object_count && cells <= MOST_CELLS; i++) {
        clpad_shadowed entry = part->objects[i];
        if (entry.size_argument < 0 && entry.object >= plan->argument_count) continue;
        uint64_t size = entry.size_argument < 0 ? arguments[entry.object].size : arguments[entry.size_argument].value;
        cells += (size > INT64_MAX ? INT64_MAX : size) / entry.granule + 1;
    }
    return cells;
}

static uint64_t count_slots(const clpad_launch_facts *facts, uint64_t wanted, uint64_t budget, uint64_t slot_bytes) {
    if (wanted > facts->group_count) wanted = facts->group_count;
    if (wanted > budget / slot_bytes) wanted = budget / slot_bytes;
    return wanted ? wanted : 1;
}

static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    const clpad_shadow_part *part = plan->parts[CLPAD_CHECK_shadow];
    if (!part->has_memory) return NULL;
    bool is_light = facts->rehearsal && part->site_count;
    if (is_light) clpad_binding_define(binding, "__CK_LIGHT");
    uint64_t cells = is_light ? 0 : count_cells(plan, part, facts->arguments);
    if (cells > MOST_CELLS) return "one group's memory is too large to shadow";
    uint64_t shadow = WORD_BYTES * __CK_WORDS_OF_SHADOW(part->planes, part->value_words, part->has_lane_cells, cells);
    uint64_t ledger = WORD_BYTES * (__CK_LEDGER_HEADER + (__CK_LEDGER_STAMPS + 2 * part->value_words) * cells);
    uint64_t ledger_slots = part->has_ledger && !is_light ? count_slots(facts, facts->slots, LEDGER_BUDGET, ledger) : 0,
             scratch_slots = 0;
    if (shadow <= facts->local_room && !part->has_lane_cells) {
        binding->shadow_bytes = shadow;
    } else if (shadow <= facts->static_room && !part->has_lane_cells && cells == part->fixed_cells) {
        binding->has_static_shadow = true;
        clpad_binding_define(binding, "__CK_STATIC_SHADOW=%" PRIu64, shadow / WORD_BYTES);
    } else {
        /* A group's slot follows from its number, so spare ones keep groups from waiting for each other. */
        scratch_slots = count_slots(facts, 2 * facts->slots, SCRATCH_BUDGET, shadow);
        binding->scratch_bytes = scratch_slots * shadow;
        clpad_binding_define(binding, "__CK_POOLED");
    }
    binding->ledger_bytes = ledger_slots * ledger + scratch_slots * WORD_BYTES;
    clpad_binding_set(binding, CLPAD_WORD_LEDGER_SLOTS, ledger_slots);
    clpad_binding_set(binding, CLPAD_WORD_SCRATCH_SLOTS, scratch_slots);
    return NULL;
}

const clpad_check clpad_shadow_check = {.schema = &clpad_shadow_schema, .vet = vet, .bind = bind};
