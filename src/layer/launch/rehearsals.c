#include "layer/launch/rehearsals.h"

#include "base/hash.h"
#include "base/json.h"
#include "checks/reuse/part.h"
#include "layer/tell.h"

#include <stdlib.h>

enum { MOST_REHEARSALS = 8, SMALL_TWINS = 16 /* launches, after which a small one is rehearsed too */ };

struct clpad_rehearsals {
    size_t count;
    struct {
        clpad_rehearsal answer;
        uint64_t key;
    } at[MOST_REHEARSALS];
};

static uint64_t value_at(const clpad_twin_plan *plan, const clpad_launch_facts *facts, uint64_t integers, size_t i) {
    if (plan->objects[i].space == CLPAD_SPACE_LOCAL) return facts->arguments[i].size;
    return i < CLPAD_REHEARSED_ARGUMENTS && integers >> i & 1 ? facts->arguments[i].value : 0;
}

static uint64_t key_of(const clpad_twin_plan *plan, const clpad_launch_facts *facts, uint64_t integers) {
    uint64_t key = clpad_digest(0, facts->local_size, sizeof facts->local_size);
    for (size_t i = 0; i < plan->argument_count; i++) {
        uint64_t pair[] = {i, value_at(plan, facts, integers, i)};
        if (pair[1]) key = clpad_digest(key, pair, sizeof pair);
    }
    return key;
}

static clpad_rehearsal ask(const clpad_checked_kernel *checked, const clpad_launch_facts *facts) {
    const clpad_rehearsal_part *part = checked->plan->parts[CLPAD_CHECK_rehearsal];
    json_t *values = json_array();
    bool is_whole = true;
    for (size_t i = 0; i < checked->plan->argument_count; i++)
        is_whole &=
            !json_array_append_new(values, json_integer((json_int_t)value_at(checked->plan, facts, part->integers, i)));
    const size_t *size = facts->local_size;
    json_t *group = json_pack("{s[III]soss}", "size", (json_int_t)size[0], (json_int_t)size[1], (json_int_t)size[2],
                              "values", values, "text", part->text);
    clpad_inquiry inquiry = {0};
    clpad_count_delay(checked->name, false, 1);
    if (group && is_whole) clpad_inquiry_rehearse(&inquiry, checked->state, checked->source, checked->name, group);
    clpad_count_delay(checked->name, false, -1);
    clpad_rehearsal answer = {0};
    clpad_arena arena = {0};
    if (!clpad_schema_read(&clpad_rehearsal_schema, inquiry.reply, &arena, &answer)) answer = (clpad_rehearsal){0};
    clpad_arena_free(&arena);
    clpad_inquiry_end(&inquiry);
    json_decref(group);
    return answer;
}

/* It takes less time than building a twin, but it may not spare that. */
static bool is_worth_asking(const clpad_checked_kernel *checked, const clpad_launch_facts *facts) {
    const clpad_reuse_part *reuse = checked->plan->parts[CLPAD_CHECK_reuse];
    bool may_spare_twin =
        reuse->can_be_proved && !facts->has_maps && !facts->watch_bytes && clpad_checked_kernel_is_confirmed(checked);
    return (may_spare_twin && !checked->twins) || checked->twin_launches >= SMALL_TWINS ||
           clpad_launch_is_large(checked->plan, facts);
}

const clpad_rehearsal *clpad_rehearsal_for(clpad_checked_kernel *checked, const clpad_launch_facts *facts) {
    const clpad_rehearsal_part *part = checked->plan->parts[CLPAD_CHECK_rehearsal];
    if (!part->is_useful || facts->reads_maps || !clpad_has_equal_groups(facts)) return NULL;
    struct clpad_rehearsals *all = checked->rehearsals;
    for (size_t i = 0; all && i < all->count; i++)
        if (all->at[i].key == key_of(checked->plan, facts, all->at[i].answer.arguments))
            return all->at[i].answer.is_clean ? &all->at[i].answer : NULL;
    if (!is_worth_asking(checked, facts)) return NULL;
    if (!all) all = checked->rehearsals = calloc(1, sizeof *all);
    if (!all || all->count == MOST_REHEARSALS) return NULL;
    clpad_rehearsal *answer = &all->at[all->count].answer;
    *answer = ask(checked, facts);
    all->at[all->count++].key = key_of(checked->plan, facts, answer->arguments);
    return answer->is_clean ? answer : NULL;
}
