/* Rewrites a read, an assignment or an increment as a statement expression: evaluate the pointer and the indices
 * once, check the offset that they give, make the access in its original form, and then tell the shadow. Keeping that
 * form keeps what the compiler knows of it (packed members, swizzles), and never takes a private array's address. */
#include "frontend/emit.h"

#include "frontend/builtins.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"

#include <string.h>

typedef struct {
    const char *setup;   /* declarations of the temporaries */
    const char *lvalue;  /* in terms of those */
    const char *pointer; /* that it starts from; NULL for a variable */
    const char *ref;
    const char *delta; /* bytes from there */
} path;

static const char *index_type(const type *t) {
    if (t->size > 4) return t->is_signed ? "long" : "ulong";
    return t->is_signed || t->size < 4 ? "int" : "uint";
}

static path start_at_pointer(emitter *e, node *n) {
    traced pointer = emit_pointer(e, n);
    const char *name = format(e->p, "__ck_p%u", n->id);
    /* __auto_type forgets a typedef, and with it a lowered alignment. */
    const type *element = n->type->element;
    bool lowered = element->align < type_of(e->p, clang_getCanonicalType(element->clang))->align;
    const char *declared = lowered ? format(e->p, "__typeof__(%s)", spelling_of(e->p, n->type)) : "__auto_type";
    return (path){format(e->p, "%s %s = ((void)0, %s); ", declared, name, pointer.text), name, name, pointer.ref, "0"};
}

static path follow(emitter *e, node *n) {
    program *p = e->p;
    if (n->kind == N_VARIABLE) return (path){"", n->name, NULL, variable_ref(p, n->variable), "0"};
    node *outer = enclosing_lvalue(n);
    path to = outer ? follow(e, outer) : start_at_pointer(e, n->operands[0]);
    if (n->kind == N_PREFIX) {
        to.lvalue = format(p, "(*%s)", to.lvalue);
    } else if (n->kind == N_INDEX) {
        node *index = n->operands[1];
        int64_t value;
        const char *name = format(p, "__ck_i%u", n->id);
        if (constant_value(index, &value) && value >= 0)
            name = format(p, "%lld", (long long)value);
        else
            to.setup = format(p, "%s%s %s = (%s); ", to.setup, index_type(index->type), name, emit(e, index));
        to.lvalue = format(p, "%s[%s]", to.lvalue, name);
        to.delta = format(p, "%s + (size_t)%s * %llu", to.delta, name, (unsigned long long)n->type->size);
    } else {
        to.lvalue = format(p, "%s%s%s", to.lvalue, n->arrow ? "->" : ".", n->name);
        if (n->offset) to.delta = format(p, "%s + %llu", to.delta, (unsigned long long)n->offset);
    }
    return to;
}

const char *emit_check(emitter *e, const site *s, const char *ref, const char *pointer, const char *delta,
                       const char *count, const char *stride) {
    program *p = e->p;
    unsigned id = s->id;
    const char *bytes = format(p, "%llu", (unsigned long long)s->bytes), *empty = "";
    if (count) {
        bytes = format(p, "__ck_span(%s, %s, %s)", count, stride, bytes);
        empty = format(p, "!%s || ", count);
    }
    if (set_has(&s->targets, TARGET_UNKNOWN)) {
        ref = format(p, "__ck_resolve(__ck, %u, %s, %u, (size_t)%s + %s + %llu)", id, ref, s->space, pointer, delta,
                     (unsigned long long)s->start);
        if (count) ref = format(p, "%s ? %s : __CK_NOTHING(0)", count, ref);
    }
    if (pointer) delta = format(p, "(size_t)%s - __CK_BASE(__ck_r%u, %u) + %s", pointer, id, s->space, delta);
    /* A path from a variable is aligned by construction. */
    const char *verdict = s->proved ? "true"
                                    : format(p, "__ck_check(__ck, %u, __ck_r%u, __ck_o%u, %llu, %s, %u)", id, id, id,
                                             (unsigned long long)s->start, bytes, pointer ? s->align : 1);
    if (s->proof)
        verdict = format(p, "__CK_PROVED%u >> %u & 1 || %s", (s->proof - 1) / 64, (s->proof - 1) % 64, verdict);
    return format(p, "__ck_ref __ck_r%u = %s; size_t __ck_o%u = %s; bool __ck_ok%u = %s%s; ", id, ref, id, delta, id,
                  empty, verdict);
}

const char *emit_guard(emitter *e, const site *s) { return e->p->drops ? format(e->p, "__ck_ok%u", s->id) : "true"; }

static const char *emit_move(emitter *e, const site *s, const char *to, const char *from) {
    return format(e->p, "if (%s) __CK_TOUCH(%s = %s); ", emit_guard(e, s), to, from);
}

static const char *shadow_arguments(emitter *e, const site *s, const char *where, bool stamped, bool must_be_written) {
    return format(e->p, "__ck, %u, %s, 0%s%s%s", s->shadow_id, where, stamped ? " | __CK_STAMP" : "",
                  s->deferred ? " | __CK_DEFER" : "", must_be_written ? " | __CK_MUST_BE_WRITTEN" : "");
}

static const char *emit_run(emitter *e, const site *s, run r, bool has_value) {
    program *p = e->p;
    const char *where = format(p, "__ck_r%u, __ck_o%u + %llu, %llu", s->id, s->id, (unsigned long long)r.offset,
                               (unsigned long long)r.length);
    if (r.kind == RUN_PADDING) return site_writes(s) ? format(p, "__ck_mark(__ck, %s); ", where) : "";
    bool must_be_written = r.kind == RUN_DATA && s->access != A_WRITE && s->access != A_ATOMIC_WRITE;
    const char *arguments = shadow_arguments(e, s, where, s->stamped, must_be_written);
    if (s->access == A_READ) return format(p, "__ck_load(%s); ", arguments);
    if (s->access == A_ATOMIC_UPDATE && swap_kind_of(s->call))
        return format(p, "if (__ck_swapped) __ck_atomic(%s, true); else __ck_atomic(%s, false); ", arguments,
                      shadow_arguments(e, s, where, s->stamped_on_failure, true));
    if (s->access >= A_ATOMIC_READ) return format(p, "__ck_atomic(%s, %d); ", arguments, site_writes(s));
    if (!has_value) return format(p, "__ck_store(%s, false, 0); ", arguments);
    return format(p, "__ck_store(%s, true, (const uchar *)&__ck_stored + %llu); ", arguments,
                  (unsigned long long)r.value_offset);
}

const char *emit_shadow(emitter *e, const site *s, const char *value) {
    if (!s->shadowed) return emit_trace(e, s);
    /* The shadow reads a copy, so that what the application stores never has its address taken. */
    const char *text = value ? format(e->p, "__auto_type __ck_stored = %s; ", value) : "";
    for (size_t i = 0; i < s->runs.count; i++) text = join(e->p, text, emit_run(e, s, s->runs.at[i], value != NULL));
    return format(e->p, "if (__ck_ok%u) { %s} %s", s->id, text, emit_trace(e, s));
}

static const char *early_value(emitter *e, node *n, const char **setup) {
    if (n->foldable) return emit(e, n);
    *setup = format(e->p, "%s__auto_type __ck_w%u = %s; ", *setup, n->id, emit_value(e, n));
    return format(e->p, "__ck_w%u", n->id);
}

/* Compilers evaluate the right side first, which shows if either side has effects. The factors of `x += a * b`
 * stay in one expression with the addition, so that it is fused, or not, just as before. */
static const char *right_side(emitter *e, node *n, const char **setup) {
    node *value = n->operands[1], *product = strip_parens(value);
    if ((value->pure && n->operands[0]->pure) || is_null_pointer(value)) return emit(e, value);
    if (is(n->name, "=") || product->kind != N_BINARY || !is(product->name, "*") || value->emitted)
        return early_value(e, value, setup);
    const char *left = early_value(e, product->operands[0], setup);
    return format(e->p, "%s * %s", left, early_value(e, product->operands[1], setup));
}

/* A pointer that is stepped where it lies in memory keeps its object. */
static const char *emit_change(emitter *e, node *n, const site *s, const char *name, const char *value) {
    const char *change =
        value ? format(e->p, "%s %s (%s); ", name, n->name, value) : format(e->p, "%s%s; ", n->name, name);
    if (!is_pointer(s->type) || !e->p->recalls) return change;
    unsigned space = s->type->element->space;
    return format(
        e->p,
        "__ck_ref __ck_k%u = __ck_recall(__ck->known, %u, (size_t)%s); %s__ck_keep(__ck, __ck_k%u, %u, (size_t)%s); ",
        s->id, space, name, change, s->id, space, name);
}

const char *emit_access(emitter *e, node *n, const site *s) {
    program *p = e->p;
    if (!p->checks.memory && !s->shadowed && !s->traced && !is_pointer(s->type) && !n->steps) {
        s->node->site = NULL;
        return emit_parts(e, n);
    }
    const char *early = "", *value = n->kind == N_ASSIGN ? right_side(e, n, &early) : NULL;
    path to = follow(e, s->node);
    const char *name = format(p, "__ck_x%u", s->id);
    const char *check = emit_check(e, s, to.ref, to.pointer, to.delta, NULL, NULL);
    const char *load = format(p, "%s%s%s", emit_zeroed(e, s->type, to.lvalue, name), emit_step(e, s->node),
                              emit_move(e, s, name, to.lvalue));
    /* An update's work-items can only have parted since its load if its value has steps of its own. */
    bool steps_again = s->access == A_WRITE || (n->kind == N_ASSIGN && n->operands[1]->has_steps);
    const char *store = format(p, "%s%s", steps_again ? emit_step(e, n) : "", emit_move(e, s, to.lvalue, name));
    const char *shadow = emit_shadow(e, s, s->access == A_WRITE ? name : NULL);

    if (s->access == A_READ) return format(p, "({ %s%s%s%s%s; })", to.setup, check, load, shadow, name);
    if (s->access == A_WRITE)
        return format(p, "({ %s%s__CK_TYPE(%s) %s = (%s); %s%s%s%s; })", early, to.setup, to.lvalue, name, value, check,
                      store, shadow, name);
    const char *result = n->kind == N_POSTFIX ? format(p, "__ck_y%u", s->id) : name;
    const char *old = n->kind == N_POSTFIX ? format(p, "__typeof__(%s) %s = %s; ", name, result, name) : "";
    return format(p, "({ %s%s%s%s%s%s%s%s%s; })", early, to.setup, check, load, old, emit_change(e, n, s, name, value),
                  store, shadow, result);
}

/* An output in memory goes to a variable, and from there to its place. */
const char *emit_assembly(emitter *e, node *n) {
    program *p = e->p;
    const char *before = "", *after = "";
    for (size_t i = 0; i < n->children.count; i++) {
        const site *s = strip_parens(n->children.at[i])->site;
        if (!s || s->call || s->access == A_READ) continue;
        path to = follow(e, s->node);
        const char *name = format(p, "__ck_x%u", s->id);
        before = format(p, "%s%s%s%s", before, to.setup, emit_check(e, s, to.ref, to.pointer, to.delta, NULL, NULL),
                        emit_zeroed(e, s->type, to.lvalue, name));
        if (s->access == A_UPDATE) before = format(p, "%s%s", before, emit_move(e, s, name, to.lvalue));
        after = format(p, "%s%s%s", after, emit_move(e, s, to.lvalue, name),
                       emit_shadow(e, s, s->access == A_WRITE ? name : NULL));
        n->children.at[i]->emitted = name;
    }
    return *after ? format(p, "do { %s%s; %s} while (0)", before, emit_parts(e, n), after) : emit_parts(e, n);
}
