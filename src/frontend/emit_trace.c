/* Adds the profile's trace. Accesses of different work-items happen together if they have the same path: the same
 * chain of calls, and the same turn of each loop around them. Every loop has a counter for that. */
#include "frontend/emit.h"

#include "frontend/objects.h"
#include "frontend/tree.h"

enum { ENTRIES_PER_ITEM = 2048, DEEPEST = 64 };

void choose_traced_sites(program *p) {
    for (size_t i = 0; i < p->sites.count && p->profile; i++) {
        site *s = p->sites.at[i];
        s->traced = s->access != A_CONTROL && !s->is_copy && set_has(&s->targets, TARGET_UNKNOWN);
        FOR_MEMBERS(target, &s->targets) {
            unsigned space = target == TARGET_UNKNOWN ? 0 : target_object(p, target)->space;
            s->traced |= !s->is_copy && (space == __CK_LOCAL || space == __CK_GLOBAL);
        }
        if (!s->traced) continue;
        s->trace_id = (unsigned)p->traced_sites.count;
        PUSH(p, p->traced_sites, s);
    }
}

size_t count_traced_sites(const program *p) {
    return p->traced_sites.count < ENTRIES_PER_ITEM ? p->traced_sites.count : ENTRIES_PER_ITEM;
}

size_t trace_depth(const program *p) {
    size_t sites = count_traced_sites(p);
    return sites * DEEPEST <= ENTRIES_PER_ITEM ? DEEPEST : ENTRIES_PER_ITEM / sites;
}

static bool is_tracing(const emitter *e) { return e->p->traced_sites.count && e->f->takes_context; }

static const char *path_of(emitter *e, const node *n) {
    const char *path = "__ck_path";
    for (const node *loop = n; (loop = enclosing_loop(loop));)
        path = format(e->p, "__ck_step(%s, __ck_turn%u)", path, loop->id);
    return path;
}

const char *emit_trace(emitter *e, const site *s) {
    if (!s->traced) return "";
    return format(e->p, "if (__ck_ok%u) __ck_trace(__ck, %u, %s, __ck_r%u, __ck_o%u + %llu, %llu); ", s->id,
                  s->trace_id, path_of(e, s->node), s->id, s->id, (unsigned long long)s->start,
                  (unsigned long long)s->bytes);
}

const char *emit_context_argument(emitter *e, const node *call) {
    if (call->unevaluated) return "0";
    return is_tracing(e) ? format(e->p, "(__ck->path = __ck_step(%s, %u), __ck)", path_of(e, call), call->id) : "__ck";
}

const char *emit_turn(emitter *e, const node *loop, const char *condition) {
    if (!is_tracing(e)) return condition;
    const char *text = format(e->p, "__ck_turn%u++", loop->id);
    for (size_t i = 0; i < e->f->nodes.count; i++) {
        const node *inner = e->f->nodes.at[i];
        if (is_loop(inner) && enclosing_loop(inner) == loop)
            text = format(e->p, "%s, __ck_turn%u = 0", text, inner->id);
    }
    return format(e->p, "(%s, %s)", text, condition);
}

const char *emit_trace_variables(emitter *e) {
    if (!is_tracing(e)) return "";
    const char *text = "uint __ck_path = __ck->path";
    for (size_t i = 0; i < e->f->nodes.count; i++)
        if (is_loop(e->f->nodes.at[i]))
            text = join(e->p, text, format(e->p, ", __ck_turn%u = 0", e->f->nodes.at[i]->id));
    return format(e->p, "%s;\n", text);
}
