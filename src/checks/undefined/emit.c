/* Tests each operand that analysis/hazards.h names, between its evaluation and its use. */
#include "checks/calls/emit.h"
#include "checks/undefined/part.h"
#include "frontend/analysis/hazards.h"
#include "frontend/analysis/sites.h"
#include "frontend/emit/hooks.h"

typedef struct {
    unsigned *numbers; /* by node: from 1, if it is such an operand */
    LIST(hazard) found;
    LIST(clpad_hazard) listed;
} state;

static const state *state_of(const program *p) { return p->check_state[CLPAD_CHECK_undefined]; }

/* In `i += x` it is the sum that is converted. The test needs the old value, and must not part a product from the sum,
 * with which it may be fused. */
static bool can_be_tested(const hazard *h) {
    if (h->kind != CLPAD_CONVERSION || h->at->kind != N_ASSIGN) return true;
    const node *left = strip_parens(h->at->left), *right = strip_parens(h->at->right);
    return (left->site ? left->pure && right->pure : left->pure && !left->checked) &&
           (right->op != OP_MULTIPLY || h->at->op > OP_SUBTRACT);
}

static void plan(program *p) {
    state *all = p->check_state[CLPAD_CHECK_undefined] = NEW(p, state);
    all->numbers = allocate(p, p->node_count + 1, sizeof *all->numbers);
    for (size_t i = 0; is_on(p, CLPAD_CHECK_undefined) && i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
            const node *n = p->reachable.at[i]->nodes.at[k];
            hazard h;
            if (!find_hazard(p, n, &h) || !can_be_tested(&h)) continue;
            place at = place_of(n);
            PUSH(p, all->found, h);
            PUSH(p, all->listed,
                 (clpad_hazard){h.kind, at.file, at.line, h.name, h.count, h.site ? h.site->id : 0,
                                helper_number(p, n->owner)});
            all->numbers[n->id] = (unsigned)all->found.count;
            set_add(p, &p->needs.operands, n->id);
            p->needs.always_runs |= h.kind == CLPAD_CONVERSION;
            n->owner->takes_context = true;
        }
    pass_context_down(p);
}

static json_t *describe(program *p) {
    return clpad_schema_write(&clpad_undefined_schema,
                              &(clpad_undefined_part){state_of(p)->listed.at, state_of(p)->listed.count});
}

static const char *lane_of(emitter *e, const type *t, const char *value, uint64_t lane) {
    return t->kind == T_VECTOR ? format(e->p, "%s.s%x", value, (unsigned)lane) : value;
}

static uint64_t count_lanes(const type *t) { return t->kind == T_VECTOR ? t->count : 1; }

/* `t` is the operand's type as it is written, before a scalar is widened. */
static void put_divisor_test(emitter *e, const type *t, hole number, const char *value) {
    put(e, "if (__CK_RARELY(false");
    for (uint64_t i = 0; i < count_lanes(t); i++) PUT(e, " | !$lane", WITH(lane, lane_of(e, t, value, i)));
    PUT(e, ")) $value |= (__CK_TYPE($lane))__CK_UNDEFINED_AT($number, 0); ", WITH(value, value),
        WITH(lane, lane_of(e, t, value, 0)), number);
}

static void put_conversion_test(emitter *e, const hazard *h, const type *t, hole number, const char *value) {
    hole real = WITH(real, (t->kind == T_VECTOR ? t->element : t)->size > 4 ? "double" : "float"),
         low = WITH(low, format(e->p, "%.1ff", h->low)), high = WITH(high, format(e->p, "%.1ff", h->high));
    const node *left = h->at->kind == N_ASSIGN ? strip_parens(h->at->left) : NULL;
    if (left)
        value = TEXT(e, "(($old) $op $value)", WITH(op, operator_text(h->at->op)), WITH(value, value),
                     WITH(old, left->site ? TEXT(e, "__ck_x$id", WITH(id, left->site->id)) : text_of(e->p, left)));
    put(e, "bool __ck_fits = true; float __ck_misfit = 0; ");
    for (uint64_t i = 0; i < count_lanes(t); i++)
        PUT(e, "if (!__CK_FITS($real, $round(($real)$lane), $low, $high)) __ck_fits = false, __ck_misfit = $lane; ",
            real, WITH(round, h->rounding ? h->rounding : ""), WITH(lane, lane_of(e, t, value, i)), low, high);
    PUT(e, "if (__CK_RARELY(!__ck_fits)) __CK_UNDEFINED_AT($number, as_uint(__ck_misfit)); ", number);
}

static bool tests_value(const program *p, const node *n) { return state_of(p)->numbers[n->id]; }

static void after_value(emitter *e, const node *n, const char *value) {
    if (!tests_value(e->p, n)) return;
    unsigned index = state_of(e->p)->numbers[n->id] - 1;
    const hazard *h = &state_of(e->p)->found.at[index];
    hole number = WITH(number, with_route(e, index));
    if (h->kind == CLPAD_SUBSCRIPT)
        PUT(e, "if (__CK_RARELY((ulong)$value >= $count)) __CK_UNDEFINED_AT($number, $value); ", WITH(value, value),
            WITH(count, h->count), number);
    else if (h->kind == CLPAD_CONVERSION)
        put_conversion_test(e, h, n->type, number, value);
    else
        put_divisor_test(e, strip(n)->type, number, value);
}

const check_hooks undefined_hooks = {
    .plan = plan, .describe = describe, .tests_value = tests_value, .after_value = after_value};
