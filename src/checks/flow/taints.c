/* Where a rule would be no better than a guess, the value counts as written. Its read is then still a note. */
#include "checks/flow/taints.h"

#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/ir/builtins.h"

#include <fnmatch.h>

const char *own_taint(emitter *e, const node *n) { return TEXT(e, "__ck_ft$id", WITH(id, n->id)); }
const char *variable_taint(emitter *e, const variable *v) { return TEXT(e, "__ck_fv$id", WITH(id, v->id)); }

static const char *route(emitter *e, const char *taint, uint64_t count, uint64_t from, const type *from_type,
                         uint64_t to, const type *to_type) {
    return move_lanes(e, taint, count, from, lanes_in(from_type), to, lanes_in(to_type));
}

static uint64_t count_lanes(const type *t) { return t->kind == T_VECTOR ? t->count : 1; }

/* `bits` are those of the vector that the swizzle covers. */
static const type *pack_lanes(const node *n, uint64_t *packed, uint64_t *bits) {
    unsigned lanes[MOST_LANES] = {0};
    const type *vector = list_lanes(n, lanes);
    *packed = 0;
    for (uint64_t i = 0; i < count_lanes(n->type); i++) *packed |= (uint64_t)lanes[i] << 4 * i;
    *bits = bits_of_lanes(*packed, count_lanes(n->type), lanes_in(vector));
    return vector;
}

static const char *without_padding(emitter *e, const char *taint, const type *t) {
    return count_lanes(t) == 3 ? only(e, taint, 0x0FFF) : taint;
}

const char *lanes_from(emitter *e, const node *n, const char *whole) {
    uint64_t packed, bits;
    if (n->kind != N_LANES) return without_padding(e, whole, n->type);
    const type *vector = pack_lanes(n, &packed, &bits);
    return route(e, without_padding(e, whole, vector), count_lanes(n->type), packed, vector, IN_ORDER, n->type);
}

const char *with_lanes(emitter *e, const node *n, const char *old, const char *fresh) {
    uint64_t packed, bits;
    if (n->kind != N_LANES) return fresh;
    const type *vector = pack_lanes(n, &packed, &bits);
    return join(e, only(e, old, ~bits & __CK_ALL_BITS),
                route(e, fresh, count_lanes(n->type), IN_ORDER, n->type, packed, vector));
}

static bool is_named(const node *call, const char *pattern) {
    return call->builtin && !fnmatch(pattern, call->name, FNM_EXTMATCH);
}

static bool absorbs(const node *n) {
    return (n->kind == N_BINARY || n->kind == N_ASSIGN) && (n->op == OP_AND || n->op == OP_MULTIPLY) &&
           n->type->kind == T_INTEGER && n->right->type->kind == T_INTEGER;
}

bool is_chooser(const program *p, const node *n) {
    const node *user = n->parent;
    int64_t value;
    if (!user || !n->type || !is_tainted(p, user) || user->unevaluated) return false;
    bool chooses = absorbs(user) ? is_tainted(p, n == user->left ? user->right : user->left) || user->kind == N_ASSIGN
                   : user->kind == N_CALL ? is_named(user, "select") && n->rank == 2
                                          : user->type && is_choice(user) && n == user->condition;
    return chooses && !(user->kind == N_ASSIGN && n == user->left) && !constant_value(n, &value);
}

static const char *choice_of(emitter *e, const node *n) {
    int64_t value;
    if (is_chooser(e->p, n)) return TEXT(e, "__ck_fc$id", WITH(id, n->id));
    return constant_value(n, &value) && !value ? "0" : "0xFFFF";
}

bool has_own_taint(program *p, const node *n) {
    if (!is_tainted(p, n) || !n->type || n->type->kind == T_VOID) return false;
    if (is_loaded(p, n)) {
        const flow_variable *v = tainted_variable(p, root_variable(n));
        return n->site || v->in_memory || v->is_unset;
    }
    if (n->kind == N_COMPOUND_LITERAL) return n->type->kind == T_RECORD && !n->object;
    if (changed_lvalue(n)) return !is_aggregate(n->type);
    if (builtin_is(n, B_BLOCK)) return n->children.at[0]->site;
    return n->callee || builtin_is(n, B_VECTOR) || (builtin_is(n, B_POINTERS) && n->builtin->access != A_WRITE);
}

/* A scalar beside a vector counts for each lane. */
static const char *lanewise(emitter *e, const char *taint, const type *from, const type *to) {
    return spread(e, taint, lanes_in(from) == lanes_in(to) ? lanes_in(to) : 1);
}

static const char *operand_for(emitter *e, const node *n, const type *to) {
    return n->type && !is_aggregate(n->type) ? lanewise(e, taint_of(e, n), n->type, to) : NULL;
}

static const char *convert(emitter *e, const node *operand, const type *to) {
    if (decayed_array(operand)) return taint_of_address(e, decayed_array(operand));
    const char *taint = taint_of(e, operand);
    const type *from = operand->type;
    if (!taint || to->kind == T_VOID) return NULL;
    if (from->kind == to->kind && from->size == to->size && from->is_bool == to->is_bool) return taint;
    if (from->kind == T_INTEGER && to->kind == T_INTEGER && to->size < from->size && !to->is_bool)
        return TEXT(e, "__ck_relocate($taint, $kept, 0, $total, 0, $kept)", WITH(taint, taint), WITH(kept, to->size),
                    WITH(total, from->size));
    return is_aggregate(to) ? NULL : lanewise(e, taint, from, to);
}

/* The bits for the bytes of a constant that are not 0. */
static uint64_t nonzero_bits(uint64_t value, uint64_t size) {
    uint64_t bits = 0;
    for (uint64_t i = 0; i < 16; i++) bits |= (uint64_t)((value >> 8 * (i * size / 16) & 0xFF) != 0) << i;
    return bits;
}

/* `left` is the taint of a value that has the operation's type, unless that is a comparison or takes a pointer. */
static const char *operate(emitter *e, const node *n, const char *left) {
    const type *t = n->type;
    int64_t value;
    bool is_integer = t->kind == T_INTEGER && !t->is_bool,
         is_bitwise = n->op == OP_AND || n->op == OP_OR || n->op == OP_XOR;
    bool is_constant = is_integer && constant_value(n->right, &value);
    if (is_constant && n->op == OP_AND) return spoil(e, only(e, left, nonzero_bits((uint64_t)value, t->size)));
    if (is_constant && left && (n->op == OP_SHIFT_LEFT || n->op == OP_SHIFT_RIGHT) && t->size >= 4)
        return TEXT(e, "__ck_shift($taint, $sign$distance, $extends)", WITH(taint, left),
                    WITH(sign, n->op == OP_SHIFT_LEFT ? "" : "-"),
                    WITH(distance, (uint64_t)value % (8 * t->size) * 8 / t->size),
                    WITH(extends, t->is_signed && n->op == OP_SHIFT_RIGHT));
    bool keeps_bytes = is_bitwise && !t->is_bool && n->left->type->size == t->size;
    const char *a = keeps_bytes ? spoil(e, left) : lanewise(e, left, n->left->type, t);
    const char *b =
        keeps_bytes && n->right->type->size == t->size ? spoil(e, taint_of(e, n->right)) : operand_for(e, n->right, t);
    if (!absorbs(n) || (!a && !b)) return join(e, a, b);
    return TEXT(e, "__ck_absorb($a, $x, $b, $y)", WITH(a, or_zero(a)), WITH(b, or_zero(b)),
                WITH(x, n->kind == N_ASSIGN ? "0xFFFF" : choice_of(e, n->left)), WITH(y, choice_of(e, n->right)));
}

const char *taint_of_update(emitter *e, const node *n, const char *old) {
    return is_step(n) ? spread(e, old, lanes_in(n->type)) : operate(e, n, old);
}

static const char *choose(emitter *e, const node *n, const node *chooser, const char *a, const char *b) {
    const char *chosen = NULL;
    if (a || b)
        chosen = TEXT(e,
                      is_aggregate(n->type) ? "($choice ? (const __private ushort *)$a : (const __private ushort *)$b)"
                                            : "__ck_choose($choice, $a, $b)",
                      WITH(choice, choice_of(e, chooser)), WITH(a, or_zero(a)), WITH(b, or_zero(b)));
    return is_aggregate(n->type) ? chosen : join(e, operand_for(e, chooser, n->type), chosen);
}

static const char *taint_of_choice(emitter *e, const node *n) {
    if (n->kind == N_CONDITIONAL && n->children.count == 3)
        return choose(e, n, n->condition, convert(e, n->then, n->type), convert(e, n->otherwise, n->type));
    const char *right = operand_for(e, n->right, n->type);
    return n->op == OP_LOGICAL_AND ? choose(e, n, n->left, right, NULL) : choose(e, n, n->left, NULL, right);
}

const char *taint_of_arguments(emitter *e, const node *call, const type *t) {
    const char *all = NULL;
    for (size_t i = 0; i < call->children.count; i++)
        if (!is_pointer(call->children.at[i]->type)) all = join(e, all, operand_for(e, call->children.at[i], t));
    return all;
}

static const char *taint_of_builtin(emitter *e, const node *n) {
    node *const *arguments = n->children.at;
    if (n->type->kind == T_VOID || is_aggregate(n->type) || !n->children.count) return NULL;
    if (is_named(n, "@(as_*|?(__)to_*|__builtin_expect)")) return taint_of(e, arguments[0]);
    if (is_named(n, "select")) return choose(e, n, arguments[2], taint_of(e, arguments[1]), taint_of(e, arguments[0]));
    if (is_named(n, "?(fast_)normalize")) return spread(e, taint_of(e, arguments[0]), 1);
    if (is_named(n, "cross")) return spread(e, only(e, taint_of_arguments(e, n, n->type), 0x0FFF), 1);
    if (is_named(n, "@(*shuffle*|*group_*rotate*|qcom_sub_group_*|*_matrix_*|*broadcast*|*exclusive*|bitselect|read_"
                    "image*|printf|__clpad_*)"))
        return NULL;
    return taint_of_arguments(e, n, n->type);
}

static const char *taint_of_list(emitter *e, const node *n) {
    if (is_aggregate(n->type) || !n->children.count) return NULL;
    if (n->type->kind != T_VECTOR) return taint_of(e, n->children.at[0]);
    const char *all = NULL;
    for (uint64_t i = 0, lane = 0; i < n->children.count && lane < MOST_LANES; i++) {
        const node *part = n->children.at[i];
        all = join(
            e, all,
            route(e, taint_of(e, part), count_lanes(part->type), IN_ORDER, part->type, IN_ORDER >> 4 * lane, n->type));
        lane += count_lanes(part->type);
    }
    return all;
}

/* Of a value that is no lvalue. */
static const char *taint_of_part(emitter *e, const node *n) {
    const node *base = strip_parens(n->base);
    while (n->kind == N_LANES && base->kind == N_LANES) base = strip_parens(base->base);
    const char *whole = taint_of(e, base);
    if (!whole || n->kind == N_INDEX || n->type->kind == T_ARRAY) return NULL;
    if (n->kind == N_LANES) return lanes_from(e, n, whole);
    const char *states = TEXT(e, "__ck_states_from($whole, $at)", WITH(whole, whole), WITH(at, n->offset));
    return is_aggregate(n->type) ? states
                                 : TEXT(e, "__ck_gather_states($states, $bytes, $size)", WITH(states, states),
                                        WITH(bytes, data_bytes(n->type)), WITH(size, n->type->size));
}

const char *taint_of_address(emitter *e, const node *lvalue) {
    const node *n = strip_parens(lvalue), *outer = enclosing_lvalue(n);
    if (!is_lvalue(n) || n->kind == N_VARIABLE) return NULL;
    const char *base = outer ? taint_of_address(e, outer) : taint_of(e, n->base);
    return n->kind == N_INDEX ? join(e, base, spread(e, taint_of(e, n->index), 1)) : base;
}

const char *taint_of(emitter *e, const node *n) {
    if (!is_tainted(e->p, n) || n->unevaluated || !n->type) return NULL;
    if (has_own_taint(e->p, n)) return own_taint(e, n);
    if (is_loaded(e->p, n)) return lanes_from(e, n, variable_taint(e, root_variable(n)));
    if (is_choice(n)) return taint_of_choice(e, n);
    switch (n->kind) {
    case N_PAREN:
    case N_COMPOUND_LITERAL: return taint_of(e, n->operand);
    case N_IMPLICIT:
    case N_CAST: return convert(e, n->operand, n->type);
    case N_PREFIX:
        return n->op == OP_ADDRESS      ? taint_of_address(e, n->operand)
               : n->op == OP_COMPLEMENT ? spoil(e, taint_of(e, n->operand))
                                        : operand_for(e, n->operand, n->type);
    case N_ASSIGN: return taint_of(e, n->right);
    case N_BINARY: return n->op == OP_COMMA ? taint_of(e, n->right) : operate(e, n, taint_of(e, n->left));
    case N_MEMBER:
    case N_LANES:
    case N_INDEX: return is_lvalue(n) ? NULL : taint_of_part(e, n);
    case N_CALL: return taint_of_builtin(e, n);
    case N_REARRANGE:
        return clpad_starts_with(n->owner->unit->text + n->begin, "__builtin_astype")
                   ? taint_of(e, n->children.at[n->children.count - 1])
                   : NULL;
    case N_INITIALIZERS: return taint_of_list(e, n);
    case N_STATEMENT_VALUE:
        n = n->children.at[0];
        return n->children.count ? taint_of(e, n->children.at[n->children.count - 1]) : NULL;
    default: return NULL;
    }
}
