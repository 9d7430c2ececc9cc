/* Works out one launch of a twin: its words, what each check asks for, and the variant that suits it. */
#include "checks/table.h"
#include "checks/twin.h"

#include <inttypes.h>
#include <stdlib.h>

static bool uses_local_memory(const clpad_twin_plan *plan) {
    for (size_t i = 0; i < plan->object_count; i++)
        if (plan->objects[i].space == CLPAD_SPACE_LOCAL) return true;
    return false;
}

static void specialize(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    const size_t *size = facts->local_size;
    if (facts->general || !size[0] || !uses_local_memory(plan)) return;
    clpad_binding_define(binding, "__CK_X=%zu -D__CK_Y=%zu -D__CK_Z=%zu", size[0], size[1], size[2]);
    for (size_t i = 0; i < plan->argument_count; i++)
        if (plan->objects[i].space == CLPAD_SPACE_LOCAL)
            clpad_binding_define(binding, "__CK_SIZE%zu=%" PRIu64, i, facts->arguments[i].size);
}

const char *clpad_twin_bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    if (!plan->unit_count) return plan->refusal;
    binding->variant[0] = binding->gap[0] = '\0';
    binding->log_bytes = CLPAD_LOG_BYTES;
    binding->ledger_bytes = binding->scratch_bytes = binding->shadow_bytes = binding->stamp_bytes =
        binding->cleared_bytes = 0;
    binding->has_static_shadow = binding->takes_maps = binding->takes_watch = false;
    size_t pointers = 0;
    for (size_t i = 0; i < plan->argument_count; i++) {
        if (plan->objects[i].space == CLPAD_SPACE_NONE) continue;
        if (clpad_named_word_at(pointers + 1, CLPAD_NAMED_WORDS) > CLPAD_MAX_WORDS)
            return "the kernel has too many pointer arguments";
        binding->words[clpad_pointer_word_at(pointers, CLPAD_WORD_SIZE)] = facts->arguments[i].size;
        binding->words[clpad_pointer_word_at(pointers++, CLPAD_WORD_BEFORE)] = facts->arguments[i].before;
    }
    binding->pointer_count = pointers;
    binding->word_count = clpad_named_word_at(pointers, CLPAD_NAMED_WORDS);
    for (clpad_named_word word = 0; word < CLPAD_NAMED_WORDS; word++) clpad_binding_set(binding, word, 0);

    if (facts->sub_group_size) clpad_binding_define(binding, "__CK_SUB_GROUP_SIZE=%zu", facts->sub_group_size);
    for (size_t id = 0; id < CLPAD_CHECK_COUNT; id++) {
        const char *refusal = clpad_checks[id].check->bind ? clpad_checks[id].check->bind(plan, facts, binding) : NULL;
        if (refusal) return refusal;
    }
    specialize(plan, facts, binding);
    return NULL;
}

bool clpad_twin_bind_stand_in(const clpad_twin_plan *plan, unsigned spares, uint64_t local_size, uint64_t static_limit,
                              clpad_binding *binding) {
    if (plan->unit_count != 1 || plan->uses_sub_groups) return false;
    void *memory[CLPAD_CHECK_COUNT] = {0};
    clpad_extent *arguments = calloc(plan->argument_count + 1, sizeof *arguments);
    clpad_launch_facts facts = {.arguments = arguments,
                                .local_size = {1, 1, 1},
                                .global_size = {1, 1, 1},
                                .group_count = 1,
                                .number = 1,
                                .memory = memory,
                                .general = true,
                                .spares = spares};
    clpad_text table = {0};
    uint64_t bytes = clpad_twin_lay_out(plan, NULL, &table);
    clpad_leave_room(&facts, bytes, bytes, local_size, static_limit);
    bool is_bound = arguments && !clpad_twin_bind(plan, &facts, binding);
    for (size_t i = 0; i < CLPAD_CHECK_COUNT; i++) free(memory[i]);
    clpad_text_free(&table);
    free(arguments);
    return is_bound;
}

/* Warnings are off, as some drivers print them on the application's standard error. */
char *clpad_twin_options(clpad_twin_unit unit, const char *variant, const char *room) {
    return clpad_format("%s %s -w%s", unit.options, variant, room);
}
