/* Sizes the twin's shadow memory for one launch, as src/frontend/emit_entry.c lays it out on the device. */
#include "twin/profile.h"
#include "twin/prove.h"

#include <stdio.h>
#include <string.h>

enum { WORD = 4, LEDGER_BUDGET = 16 << 20, SCRATCH_BUDGET = 256 << 20, MOST_CELLS = 1 << 27 };

enum { LARGE_RANGE = 1 << 14, LARGE_BUFFER = 1 << 19 };

static uint64_t count_cells(const clpad_recipe *recipe, const clpad_extent *arguments) {
    uint64_t cells = recipe->checks->fixed_cells;
    for (size_t i = 0; i < recipe->checks->shadowed_count && cells <= MOST_CELLS; i++) {
        twin_shadowed entry = recipe->checks->shadowed[i];
        if (entry.size_argument < 0 && entry.object >= recipe->argument_count) continue;
        uint64_t size = entry.size_argument < 0 ? arguments[entry.object].size : arguments[entry.size_argument].value;
        cells += (size > INT64_MAX ? INT64_MAX : size) / recipe->objects[entry.object].granule + 1;
    }
    return cells;
}

static uint64_t count_slots(const clpad_launch_facts *facts, uint64_t wanted, uint64_t budget, uint64_t slot_bytes) {
    if (wanted > facts->group_count) wanted = facts->group_count;
    if (wanted > budget / slot_bytes) wanted = budget / slot_bytes;
    return wanted ? wanted : 1;
}

/* Definitions that do not fit are left out, which is always safe: each only lets the twin do less. */
static void define(clpad_binding *binding, const char *text) {
    size_t used = strlen(binding->variant), length = strlen(text);
    if (used + length < sizeof binding->variant) memcpy(binding->variant + used, text, length + 1);
}

static bool uses_local_memory(const clpad_recipe *recipe) {
    for (size_t i = 0; i < recipe->object_count; i++)
        if (recipe->objects[i].space == CLPAD_SPACE_LOCAL) return true;
    return false;
}

static void specialize(const clpad_recipe *recipe, const clpad_launch_facts *facts, clpad_binding *binding) {
    char text[CLPAD_VARIANT_SIZE];
    const size_t *size = facts->local_size;
    if (facts->general || !size[0] || !uses_local_memory(recipe)) return;
    snprintf(text, sizeof text, " -D__CK_X=%zu -D__CK_Y=%zu -D__CK_Z=%zu", size[0], size[1], size[2]);
    define(binding, text);
    for (size_t i = 0; i < recipe->argument_count; i++) {
        if (recipe->objects[i].space != CLPAD_SPACE_LOCAL) continue;
        snprintf(text, sizeof text, " -D__CK_SIZE%zu=%llu", i, (unsigned long long)facts->arguments[i].size);
        define(binding, text);
    }
}

/* Each set of proofs is another twin to build, which a small launch does not repay. */
static bool is_large(const clpad_recipe *recipe, const clpad_launch_facts *facts) {
    bool large =
        (double)facts->global_size[0] * (double)facts->global_size[1] * (double)facts->global_size[2] >= LARGE_RANGE;
    for (size_t i = 0; i < recipe->argument_count; i++)
        large |= recipe->objects[i].space == CLPAD_SPACE_GLOBAL && facts->arguments[i].size >= LARGE_BUFFER;
    return large;
}

static void add_proofs(const clpad_recipe *recipe, const clpad_launch_facts *facts, clpad_binding *binding) {
    if (facts->general || !recipe->checks->claim_count || !is_large(recipe, facts)) return;
    uint64_t proved[CLPAD_MOST_PROOFS / 64];
    clpad_prove(recipe, facts, proved);
    for (size_t i = 0; i < CLPAD_COUNT_OF(proved); i++) {
        char text[CLPAD_VARIANT_SIZE];
        snprintf(text, sizeof text, " -D__CK_PROVED%zu=%#llxul", i, (unsigned long long)proved[i]);
        if (proved[i]) define(binding, text);
    }
}

const char *clpad_recipe_bind(const clpad_recipe *recipe, const clpad_launch_facts *facts, clpad_binding *binding) {
    const struct clpad_recipe_checks *checks = recipe->checks;
    if (!checks) return recipe->refusal;
    binding->variant[0] = '\0';
    binding->word_count = 0;
    binding->ledger_bytes = binding->scratch_bytes = binding->shadow_bytes = 0;
    for (size_t i = 0; i < recipe->argument_count; i++) {
        if (recipe->objects[i].space == CLPAD_SPACE_NONE) continue;
        if (binding->word_count + 5 > CLPAD_MAX_WORDS) return "the kernel has too many pointer arguments";
        binding->words[binding->word_count++] = facts->arguments[i].size;
        binding->words[binding->word_count++] = facts->arguments[i].before;
    }

    uint64_t ledger_slots = 0, scratch_slots = 0;
    if (checks->group) {
        uint64_t cells = count_cells(recipe, facts->arguments);
        if (cells > MOST_CELLS) return "one group's memory is too large to shadow";
        uint64_t shadow = WORD * (__CK_SHADOW_HEADER + checks->planes * cells);
        uint64_t ledger = WORD * (__CK_LEDGER_HEADER + (__CK_LEDGER_STAMPS + 2 * checks->value_words) * cells);
        if (checks->races) ledger_slots = count_slots(facts, facts->slots, LEDGER_BUDGET, ledger);
        if (shadow <= facts->local_room) {
            binding->shadow_bytes = shadow;
        } else {
            /* A group's slot follows from its number, so spare ones keep groups from waiting for each other. */
            scratch_slots = count_slots(facts, 2 * facts->slots, SCRATCH_BUDGET, shadow);
            binding->scratch_bytes = scratch_slots * shadow;
            define(binding, "-D__CK_POOLED");
        }
        binding->ledger_bytes = ledger_slots * ledger + scratch_slots * WORD;
    }
    binding->words[binding->word_count++] = ledger_slots;
    binding->words[binding->word_count++] = scratch_slots;
    /* Launches 1, 2, 4, 8... are traced, each for itself and those since the last. */
    bool traced = checks->traced_site_count && !(facts->number & (facts->number - 1)) && facts->number <= UINT32_MAX;
    binding->words[binding->word_count++] = traced ? facts->number - facts->number / 2 : 0;
    binding->log_bytes = CLPAD_LOG_BYTES + (traced ? clpad_trace_bytes(checks) : 0);
    add_proofs(recipe, facts, binding);
    specialize(recipe, facts, binding);
    return NULL;
}
