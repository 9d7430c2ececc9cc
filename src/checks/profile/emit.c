/* Adds the profile's trace. Accesses of different work-items happen together if they have the same path: the same
 * chain of calls, and the same turn of each loop around them. Every loop has a counter for that. */
#include "checks/profile/part.h"
#include "frontend/analysis/objects.h"
#include "frontend/emit/hooks.h"

enum { ENTRIES_PER_ITEM = 2048 };

typedef struct {
    site_list sites;
    unsigned *numbers; /* by site: from 1, if it is traced */
} tracing;

static const tracing *tracing_of(const program *p) { return p->check_state[CLPAD_CHECK_profile]; }

static bool is_worth_tracing(const program *p, const site *s) {
    if (s->is_copy) return false;
    FOR_MEMBERS(target, &s->targets)
    if (target == TARGET_UNKNOWN || target_object(p, target)->space == __CK_LOCAL ||
        target_object(p, target)->space == __CK_GLOBAL)
        return true;
    return false;
}

static void plan(program *p) {
    tracing *all = p->check_state[CLPAD_CHECK_profile] = NEW(p, tracing);
    all->numbers = allocate(p, p->sites.count, sizeof *all->numbers);
    for (size_t i = 0; i < p->sites.count && json_object_get(p->request, "profile"); i++) {
        if (!is_worth_tracing(p, p->sites.at[i])) continue;
        PUSH(p, all->sites, p->sites.at[i]);
        all->numbers[i] = (unsigned)all->sites.count;
    }
}

static bool watches(const program *p, const site *s) { return tracing_of(p)->numbers[s->id]; }

/* The sites that have room in the trace. */
static size_t count_kept(const program *p) {
    return tracing_of(p)->sites.count < ENTRIES_PER_ITEM ? tracing_of(p)->sites.count : ENTRIES_PER_ITEM;
}

static unsigned trace_depth(const program *p) {
    size_t sites = count_kept(p);
    return sites * CLPAD_DEEPEST_TRACE <= ENTRIES_PER_ITEM ? CLPAD_DEEPEST_TRACE : ENTRIES_PER_ITEM / sites;
}

/* For the remedies: the bytes of a row, if an array of arrays is indexed, and of the element that is taken apart. */
static clpad_traced_site describe_site(const site *s) {
    uint64_t row = 0, record = 0;
    for (node *n = s->call ? NULL : s->node; n && n->kind != N_VARIABLE; n = enclosing_lvalue(n)) {
        const node *outer = enclosing_lvalue(n);
        if (n->kind == N_MEMBER || n->kind == N_LANES)
            record = outer ? outer->type->size : n->base->type->element->size, row = 0;
        if (n->kind == N_INDEX && outer && outer->kind == N_INDEX && outer->type->kind == T_ARRAY && !row)
            row = outer->type->size;
    }
    return (clpad_traced_site){.index = s->id, .row = (unsigned)row, .record = (unsigned)record};
}

static json_t *describe(program *p) {
    const json_t *model = json_object_get(p->request, "profile");
    clpad_traced_site *sites = allocate(p, count_kept(p), sizeof *sites);
    for (size_t i = 0; i < count_kept(p); i++) sites[i] = describe_site(tracing_of(p)->sites.at[i]);
    clpad_profile_part part = {.traced_sites = sites,
                               .traced_site_count = count_kept(p),
                               .trace_depth = trace_depth(p),
                               .warp = (unsigned)json_integer_value(json_object_get(model, "warp")),
                               .banks = (unsigned)json_integer_value(json_object_get(model, "banks")),
                               .has_untraced_sites = count_kept(p) < tracing_of(p)->sites.count};
    return clpad_schema_write(&clpad_profile_schema, &part);
}

static void define(emitter *e) {
    put_switch(e, "TRACED_SITES", count_kept(e->p));
    put_switch(e, "TRACE_DEPTH", trace_depth(e->p));
}

static bool is_tracing(const emitter *e) { return tracing_of(e->p)->sites.count && e->f->takes_context; }

static void begin_item(emitter *e) {
    if (is_tracing(e))
        PUT(e, "__ck_begin_trace(__ck, $weight);\n", WITH(weight, named_word(e, CLPAD_WORD_TRACE_WEIGHT)));
}

static void begin_function(emitter *e) {
    if (!is_tracing(e)) return;
    put(e, "uint __ck_path = __ck->path");
    for (size_t i = 0; i < e->f->nodes.count; i++)
        if (is_loop(e->f->nodes.at[i])) PUT(e, ", __ck_turn$id = 0", WITH(id, e->f->nodes.at[i]->id));
    put(e, ";\n");
}

static hole path_of(emitter *e, const node *n) {
    const char *path = "__ck_path";
    for (const node *loop = n; (loop = enclosing_loop(loop));)
        path = TEXT(e, "__ck_step($path, __ck_turn$id)", WITH(path, path), WITH(id, loop->id));
    return WITH(path, path);
}

static void after_access(emitter *e, const site *s, const char *value) {
    (void)value;
    if (!watches(e->p, s)) return;
    PUT(e, "if (__ck_ok$id) __ck_trace(__ck, $number, $path, __ck_r$id, __ck_o$id + $start, $bytes); ", WITH(id, s->id),
        WITH(number, tracing_of(e->p)->numbers[s->id] - 1), path_of(e, s->node), WITH(start, s->start),
        WITH(bytes, s->bytes));
}

static const char *at_call(emitter *e, const node *call) {
    return is_tracing(e) ? TEXT(e, "__ck->path = __ck_step($path, $id)", path_of(e, call), WITH(id, call->id)) : NULL;
}

static const char *at_turn(emitter *e, const node *loop) {
    if (!is_tracing(e)) return NULL;
    size_t start = written(e);
    PUT(e, "__ck_turn$id++", WITH(id, loop->id));
    for (size_t i = 0; i < e->f->nodes.count; i++) {
        const node *inner = e->f->nodes.at[i];
        if (is_loop(inner) && enclosing_loop(inner) == loop) PUT(e, ", __ck_turn$id = 0", WITH(id, inner->id));
    }
    return take_back(e, start);
}

const check_hooks profile_hooks = {.plan = plan,
                                   .describe = describe,
                                   .watches = watches,
                                   .define = define,
                                   .begin_item = begin_item,
                                   .begin_function = begin_function,
                                   .after_access = after_access,
                                   .at_turn = at_turn,
                                   .at_call = at_call};
