/* An event cannot be looked into, so which copies a wait finishes is decided from the text. A variable is followed if
 * it only takes the events of copies, passes them to further copies, and is waited for. A copy whose event goes
 * anywhere else counts as finished by every wait. */
#include "frontend/analysis/events.h"

#include "frontend/clang/constants.h"
#include "frontend/ir/builtins.h"

/* A variable of type event_t, or one element of an array of them; `variable` is NULL for anything else. */
typedef struct {
    const variable *variable;
    int64_t index;
} slot;

static const slot no_slot;

static bool same_slot(slot a, slot b) { return a.variable == b.variable && a.index == b.index; }

static slot slot_of(node *n) {
    n = strip(n);
    if (n->kind == N_VARIABLE) return (slot){n->variable, 0};
    int64_t index;
    const node *array = n->kind == N_INDEX ? decayed_array(n->base) : NULL;
    return array && array->variable && constant_value(n->index, &index) ? (slot){array->variable, index} : no_slot;
}

static node *joined_event(const node *copy) { return copy->children.at[copy->children.count - 1]; }

/* The one place that has a copy's event. */
static slot home_of(const node *copy) {
    node *user = user_of(copy);
    slot joined = slot_of(joined_event(copy)), home = no_slot;
    if (is_discarded(copy)) return joined;
    if (user->kind == N_DECLARE) home = (slot){user->variable, 0};
    if (user->kind == N_ASSIGN && is_discarded(user)) home = slot_of(user->left);
    return joined_event(copy)->foldable || same_slot(joined, home) ? home : no_slot;
}

/* The first of the events that a wait takes. */
static slot start_of(const node *wait) {
    node *list = strip(wait->children.at[1]);
    return list->op == OP_ADDRESS ? slot_of(list->operand) : decayed_array(list) ? slot_of(list) : no_slot;
}

static bool is_fresh(node *value) {
    value = strip(value);
    return value->foldable || (builtin_is(value, B_COPY) && home_of(value).variable);
}

static bool is_plain_use(node *use) {
    if (use->type->kind == T_ARRAY && user_of(use)->kind == N_INDEX) use = user_of(use);
    node *user = user_of(use);
    if (!slot_of(use).variable) return false;
    if (user->kind == N_ASSIGN) return strip(user->left) == use && is_discarded(user) && is_fresh(user->right);
    if (builtin_is(user, B_COPY)) return home_of(user).variable;
    if (user->op == OP_ADDRESS) user = user_of(user);
    return builtin_is(user, B_WAIT);
}

static bool is_followed(const variable *v) {
    if (!v || v->is_parameter || !v->owner) return false;
    for (size_t i = 0; i < v->owner->nodes.count; i++) {
        node *n = v->owner->nodes.at[i];
        if (n->variable != v) continue;
        if (n->kind == N_DECLARE ? n->initializer && !is_fresh(n->initializer) : !is_plain_use(n)) return false;
    }
    return true;
}

bool loses_event(const node *copy) { return is_discarded(copy) && joined_event(copy)->foldable; }

bool is_left_running(const node *copy, const node *wait) {
    slot start = start_of(wait), home = home_of(copy);
    int64_t count;
    if (!constant_value(wait->children.at[0], &count)) count = INT32_MAX;
    bool awaited = home.variable == start.variable && home.index >= start.index && home.index - start.index < count;
    return !awaited && is_followed(home.variable);
}
