/* Rewrites a read, an assignment or an increment as a statement expression: evaluate the pointer and the indices
 * once, check the offset that they give, make the access in its original form, and then tell the shadow. Keeping that
 * form keeps what the compiler knows of it (packed members, swizzles), and never takes a private array's address. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/lockstep.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"

/* An lvalue in terms of the temporaries that have been written for it. */
typedef struct {
    const char *lvalue;
    address to;
} path;

static const char *index_type(const type *t) {
    if (t->size > 4) return t->is_signed ? "long" : "ulong";
    return t->is_signed || t->size < 4 ? "int" : "uint";
}

static path start_at_pointer(emitter *e, const node *n) {
    const char *name = TEXT(e, "__ck_p$id", WITH(id, n->id));
    /* __auto_type forgets a typedef, and with it a lowered alignment. */
    const type *element = n->type->element;
    if (element->align < element->natural_align)
        PUT(e, "__typeof__($type)", WITH(type, spelling_of(e->p, n->type)));
    else
        put(e, "__auto_type");
    PUT(e, " $name = ((void)0, $pointer); ", WITH(name, name), PART(pointer, put_pointer, n));
    return (path){name, {.ref = ref_of(e, n), .pointer = name, .delta = "0"}};
}

static const char *follow_index(emitter *e, const node *n) {
    int64_t value;
    if (constant_value(n->index, &value) && value >= 0 && !is_tested(e, n->index))
        return TEXT(e, "$value", WITH(value, (uint64_t)value));
    PUT(e, "$type __ck_i$id = ($index); ", WITH(type, index_type(n->index->type)), WITH(id, n->id),
        NODE(index, n->index));
    return TEXT(e, "__ck_i$id", WITH(id, n->id));
}

static path follow(emitter *e, const node *n) {
    if (n->kind == N_VARIABLE)
        return (path){lvalue_of(e, n->variable), {.ref = variable_ref(e, n->variable), .delta = "0"}};
    const node *outer = enclosing_lvalue(n);
    path way = outer ? follow(e, outer) : start_at_pointer(e, n->base);
    hole base = WITH(base, way.lvalue), delta = WITH(delta, way.to.delta);
    if (n->op == OP_DEREFERENCE) {
        way.lvalue = TEXT(e, "(*$base)", base);
    } else if (n->kind == N_INDEX) {
        hole index = WITH(index, follow_index(e, n));
        way.lvalue = TEXT(e, "$base[$index]", base, index);
        way.to.delta = TEXT(e, "$delta + (size_t)$index * $size", delta, index, WITH(size, n->type->size));
    } else {
        way.lvalue = TEXT(e, n->arrow ? "$base->$name" : "$base.$name", base, WITH(name, n->name));
        if (n->offset) way.to.delta = TEXT(e, "$delta + $offset", delta, WITH(offset, n->offset));
    }
    return way;
}

static const char *verdict_of(emitter *e, const site *s, const char *bytes) {
    const char *all = NULL;
    FOR_CHECKS(check, e->p, judge) {
        const char *own = check->judge(e, s, bytes);
        all = all ? TEXT(e, "($all) && ($own)", WITH(all, all), WITH(own, own)) : own;
    }
    return all ? all : "true";
}

void put_check(emitter *e, const site *s, address to) {
    hole id = WITH(id, s->id), space = WITH(space, s->space), pointer = WITH(pointer, to.pointer),
         delta = WITH(delta, to.delta), count = WITH(count, to.count);
    const char *bytes = TEXT(e, to.count ? "__ck_span($count, $stride, $bytes)" : "$bytes", count,
                             WITH(stride, to.stride), WITH(bytes, s->bytes));
    if (set_has(&s->targets, TARGET_UNKNOWN)) {
        to.ref = TEXT(e, "__ck_resolve(__ck, $id, $ref, $space, (size_t)$pointer + $delta + $start)", id,
                      WITH(ref, to.ref), space, pointer, delta, WITH(start, s->start));
        if (to.count) to.ref = TEXT(e, "$count ? $ref : __CK_NOTHING(0)", count, WITH(ref, to.ref));
    }
    PUT(e, "__ck_ref __ck_r$id = $ref; size_t __ck_o$id = ", id, WITH(ref, to.ref));
    /* A short pointer that lies before an object at address 0 has wrapped around. */
    if (to.pointer)
        PUT(e,
            8 * e->p->pointer_bytes[s->space] < e->p->address_bits
                ? "(size_t)(int)((size_t)$pointer - __CK_BASE(__ck_r$id, $space)) + "
                : "(size_t)$pointer - __CK_BASE(__ck_r$id, $space) + ",
            pointer, id, space);
    PUT(e, "$delta; bool __ck_ok$id = ", delta, id);
    PUT(e, to.count ? "!$count || $verdict; " : "$verdict; ", count, WITH(verdict, verdict_of(e, s, bytes)));
}

const char *guard_of(emitter *e, const site *s) {
    return e->p->needs.drops ? TEXT(e, "__ck_ok$id", WITH(id, s->id)) : "true";
}

static void put_move(emitter *e, const site *s, const char *to, const char *from) {
    PUT(e, "if ($guard) __CK_TOUCH($to = $from); ", WITH(guard, guard_of(e, s)), WITH(to, to), WITH(from, from));
}

static const char *copy_name(emitter *e, const site *s) { return TEXT(e, "__ck_x$id", WITH(id, s->id)); }

static const char *stored_name(emitter *e, const site *s) { return s->access == A_WRITE ? copy_name(e, s) : NULL; }

static void put_warning(emitter *e, const site *s) {
    FOR_CHECKS(check, e->p, before_access) check->before_access(e, s, stored_name(e, s));
}

static void put_notice(emitter *e, const site *s) {
    FOR_CHECKS(check, e->p, after_access) check->after_access(e, s, stored_name(e, s));
}

static void put_early_value(emitter *e, const node *n) {
    PUT(e, n->foldable ? "$value" : "__ck_w$id", NODE(value, n), WITH(id, n->id));
}

static void put_early_product(emitter *e, const node *n) {
    n = strip_parens(n);
    PUT(e, "$left * $right", PART(left, put_early_value, n->left), PART(right, put_early_value, n->right));
}

static void evaluate_early(emitter *e, const node *n) {
    if (!n->foldable) PUT(e, "__auto_type __ck_w$id = ((void)0, $value); ", WITH(id, n->id), NODE(value, n));
}

/* Compilers evaluate the right side first, which shows if either side has effects. The factors of `x += a * b`
 * stay in one expression with the addition, so that it is fused, or not, just as before. Returns what writes its value.
 */
static writer *begin_right_side(emitter *e, const node *n) {
    const node *product = strip_parens(n->right);
    if ((n->right->pure && n->left->pure) || is_null_pointer(n->right)) return put_node;
    if (n->op == OP_ASSIGN || product->kind != N_BINARY || product->op != OP_MULTIPLY ||
        treatment_of(e, n->right)->stand_in || is_tested(e, n->right)) {
        evaluate_early(e, n->right);
        return put_early_value;
    }
    evaluate_early(e, product->left);
    evaluate_early(e, product->right);
    return put_early_product;
}

/* A pointer that is stepped where it lies in memory keeps its object. */
static void put_change(emitter *e, const node *n, const site *s, hole value) {
    bool keeps_object = is_pointer(s->type) && e->p->recalls;
    hole id = WITH(id, s->id), copy = WITH(copy, copy_name(e, s)),
         space = WITH(space, keeps_object ? s->type->element->space : 0);
    if (n->kind == N_POSTFIX) PUT(e, "__typeof__($copy) __ck_y$id = $copy; ", copy, id);
    if (keeps_object) PUT(e, "__ck_ref __ck_k$id = __ck_recall(__ck->known, $space, (size_t)$copy); ", id, space, copy);
    PUT(e, n->kind == N_ASSIGN ? "$copy $op= ($value); " : "$op$copy; ", copy, WITH(op, operator_text(n->op)), value);
    if (keeps_object) PUT(e, "__ck_keep(__ck, __ck_k$id, $space, (size_t)$copy); ", id, space, copy);
}

static bool is_watched(const emitter *e, const node *n, const site *s) {
    bool watched = is_pointer(s->type) || stepping_of(e->p, n)->steps;
    FOR_CHECKS(check, e->p, watches) watched |= check->watches(e->p, s);
    return watched;
}

void put_access(emitter *e, const node *n, const site *s) {
    if (!is_watched(e, n, s)) {
        put_parts(e, n);
        return;
    }
    put(e, "({ ");
    hole value = PART(value, n->kind == N_ASSIGN ? begin_right_side(e, n) : NULL, n->right);
    path way = follow(e, s->node);
    const char *copy = copy_name(e, s);
    if (s->access == A_WRITE)
        PUT(e, "__CK_TYPE($lvalue) $copy = ($value); ", WITH(lvalue, way.lvalue), WITH(copy, copy), value);
    put_check(e, s, way.to);
    if (s->access != A_WRITE) {
        put_zeroed(e, s->type, WITH(like, way.lvalue), copy);
        put_step(e, s->node);
        put_warning(e, s);
        put_move(e, s, copy, way.lvalue);
    }
    if (s->access == A_UPDATE) put_change(e, n, s, value);
    /* An update's work-items can only have parted since its load if its value has steps of its own. */
    if (s->access == A_WRITE || (n->kind == N_ASSIGN && stepping_of(e->p, n->right)->has_steps)) put_step(e, n);
    if (s->access == A_WRITE) put_warning(e, s);
    if (s->access != A_READ) put_move(e, s, way.lvalue, copy);
    put_notice(e, s);
    PUT(e, n->kind == N_POSTFIX ? "__ck_y$id; })" : "$copy; })", WITH(id, s->id), WITH(copy, copy));
}

static const site *output_site(const node *operand) {
    const site *s = strip_parens(operand)->site;
    return s && !s->call && s->access != A_READ ? s : NULL;
}

/* An output in memory goes to a variable, and from there to its place. */
void put_assembly(emitter *e, const node *n) {
    const char **places = allocate(e->p, n->children.count, sizeof *places);
    put(e, "do { ");
    FOR_CHECKS(check, e->p, before_builtin) check->before_builtin(e, n);
    for (size_t i = 0; i < n->children.count; i++) {
        const site *s = output_site(n->children.at[i]);
        if (!s) continue;
        path way = follow(e, s->node);
        put_check(e, s, way.to);
        put_zeroed(e, s->type, WITH(like, way.lvalue), copy_name(e, s));
        if (s->access == A_UPDATE) put_move(e, s, copy_name(e, s), way.lvalue);
        places[i] = way.lvalue;
        treatment_of(e, n->children.at[i])->stand_in = copy_name(e, s);
    }
    put_parts(e, n);
    put(e, "; ");
    for (size_t i = 0; i < n->children.count; i++) {
        const site *s = output_site(n->children.at[i]);
        if (!s) continue;
        put_warning(e, s);
        put_move(e, s, places[i], copy_name(e, s));
        put_notice(e, s);
    }
    put(e, "} while (0)");
}
