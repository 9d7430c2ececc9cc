/* Finds every load and store. An lvalue's use follows from its parents: it is part of a larger one, its address is
 * taken, it is assigned to, or else it is read. A builtin's accesses stand on its pointer arguments. */
#include "frontend/analysis/sites.h"

#include "base/bits.h"
#include "frontend/analysis/assembly.h"
#include "frontend/analysis/images.h"
#include "frontend/analysis/objects.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

typedef enum { USE_PART, USE_ADDRESS, USE_READ, USE_WRITE, USE_UPDATE } use;

enum { LOCAL_FENCE = 1 };

bool is_traced(const variable *v) {
    return v && is_pointer(v->type) && !v->addressed && !v->is_static && v->type->space != __CK_LOCAL;
}

bool access_writes(clpad_access access) { return access != A_READ && access != A_ATOMIC_READ && access != A_CONTROL; }

bool site_writes(const site *s) { return access_writes(s->access); }

uint64_t vector_step(const site *s) {
    vector_access vector = describe_vector_access(s->call->name);
    return s->bytes / vector.lanes * vector.stride;
}

bool known_fence(const node *barrier, bool *fences) {
    int64_t flags = LOCAL_FENCE;
    bool known = constant_value(barrier->children.at[0], &flags);
    *fences = flags & LOCAL_FENCE;
    return known;
}

site *add_site(program *p, node *n, clpad_access access) {
    site *s = NEW(p, site);
    *s = (site){.id = (unsigned)p->sites.count, .access = access, .node = n};
    PUSH(p, p->sites, s);
    return s;
}

static use use_of(program *p, node *n) {
    bool is_array = n->type->kind == T_ARRAY;
    node *outer = n;
    while (outer->parent->kind == N_PAREN || (is_array && outer->parent->kind == N_IMPLICIT)) outer = outer->parent;
    node *parent = outer->parent;
    if (parent->base == outer && enclosing_lvalue(parent) == n) return USE_PART;
    if (is_array || parent->op == OP_ADDRESS) return USE_ADDRESS;
    if (parent->kind == N_ASSIGN && parent->left == outer) return parent->op == OP_ASSIGN ? USE_WRITE : USE_UPDATE;
    if (is_step(parent)) return USE_UPDATE;
    if (parent->kind != N_ASM) return USE_READ;

    return is_read_by_assembly(p, outer) ? USE_UPDATE : USE_WRITE;
}

static bool is_whole_lvalue(node *n) { return n->type && n->kind != N_PAREN && is_lvalue(n); }

bool is_plainly_read(program *p, const node *n) {
    return is_whole_lvalue((node *)n) && use_of(p, (node *)n) == USE_READ;
}

static void note_variable_use(program *p, node *n) {
    variable *v = root_variable(n);
    if (!v) return;
    use how = use_of(p, n);
    v->addressed |= how == USE_ADDRESS;
    v->assigned |= how == USE_WRITE || how == USE_UPDATE;
}

/* What the compiler takes the address to be a multiple of. A packed struct's members need less than their types. */
static unsigned alignment_of(node *n) {
    node *outer = enclosing_lvalue(n);
    if (!outer && !n->arrow) return n->type->align;
    unsigned base = outer ? alignment_of(outer) : n->base->type->element->align;
    if (n->kind == N_LANES) return base;
    uint64_t all = base | n->type->align | n->offset;
    return (unsigned)clpad_lowest_bit(all);
}

static bool has_constant_indices(node *n) {
    for (node *outer; (outer = enclosing_lvalue(n)); n = outer) {
        int64_t index;
        if (n->kind == N_INDEX && !(constant_value(n->index, &index) && (uint64_t)index < outer->type->count))
            return false;
    }
    return true;
}

const type *list_lanes(const node *n, unsigned lanes[MOST_LANES]) {
    node *base = strip_parens(n->base);
    const type *whole = n->arrow ? base->type->element : base->type, *vector = whole;
    unsigned outer[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (base->kind == N_LANES) vector = list_lanes(base, outer);
    unsigned half = (unsigned)(whole->count + 1) / 2, count = n->type->kind == T_VECTOR ? (unsigned)n->type->count : 1;
    for (unsigned i = 0; i < count; i++) {
        static const char numbers[] = "0123456789abcdef", letters[] = "xyzwrgba";
        unsigned lane = is(n->name, "lo")          ? i
                        : is(n->name, "hi")        ? half + i
                        : is(n->name, "even")      ? 2 * i
                        : is(n->name, "odd")       ? 2 * i + 1
                        : tolower(*n->name) == 's' ? (unsigned)(strchr(numbers, tolower(n->name[i + 1])) - numbers)
                                                   : (unsigned)(strchr(letters, n->name[i]) - letters) % 4;
        lanes[i] = outer[lane];
    }
    return vector;
}

static void measure_lanes(program *p, site *s) {
    unsigned lanes[MOST_LANES] = {0};
    const type *vector = list_lanes(s->node, lanes);
    uint64_t width = vector->element->size, end = 0;
    s->start = vector->size;
    for (unsigned i = 0; i < (s->type->kind == T_VECTOR ? s->type->count : 1); i++) {
        if (lanes[i] >= vector->count) continue; /* the upper half of a 3-vector */
        uint64_t offset = lanes[i] * width;
        PUSH(p, s->runs, (run){RUN_DATA, offset, i * width, width});
        if (offset < s->start) s->start = offset;
        if (offset + width > end) end = offset + width;
    }
    if (!end) s->start = 0;
    s->bytes = end ? end - s->start : width;
    if (site_writes(s) && s->runs.count > 1 && s->runs.count < vector->count) s->rewritten = vector->size;
}

static void add_lvalue_site(program *p, node *n) {
    use how = use_of(p, n);
    if (how == USE_PART || how == USE_ADDRESS || !n->type->size) return;
    node *base = n;
    for (; enclosing_lvalue(base); base = enclosing_lvalue(base))
        if (base->kind == N_INDEX && enclosing_lvalue(base)->kind == N_LANES) refuse(p, n, "a swizzle is indexed");
    variable *root = base->kind == N_VARIABLE ? base->variable : NULL;
    unsigned space = root ? root->type->space : base->base->type->element->space;
    bool proved = root && has_constant_indices(n);
    if (is_traced(root) || (proved && (space == __CK_PRIVATE || !space) && !is_pointer(n->type))) return;

    site *s = n->site = add_site(p, n, how == USE_READ ? A_READ : how == USE_WRITE ? A_WRITE : A_UPDATE);
    s->root = root;
    s->pointer = root ? NULL : base->base;
    s->type = n->type;
    s->space = space;
    s->align = alignment_of(n);
    s->bytes = n->type->size;
    s->proved = proved;
    if (root) object_of(p, root);
    if (n->kind == N_LANES) measure_lanes(p, s);
}

static site *add_argument_site(program *p, node *call, size_t index, clpad_access access) {
    node *argument = call->children.at[index];
    /* The argument as written, before any conversion to the generic address space. */
    node *written = strip(argument);
    if (!written->type->element) written = argument;
    const type *element = argument->type->element;
    if (!element->size) refuse(p, call, "'%s' takes a pointer to a type of unknown size", call->name);
    site *s = add_site(p, argument, access);
    s->call = call;
    s->pointer = argument;
    s->type = written->type->element->size ? written->type->element : element;
    s->space = written->type->element->space;
    s->align = element->align;
    s->bytes = element->size;
    return argument->site = s;
}

static void add_vector_site(program *p, node *call) {
    site *s = add_argument_site(p, call, call->children.count - 1, call->builtin->access);
    vector_access vector = describe_vector_access(call->name);
    if (vector.aligned) s->align = (unsigned)s->bytes * vector.stride;
    s->bytes *= vector.lanes;
    PUSH(p, s->runs, (run){RUN_DATA, 0, 0, s->bytes});
}

/* The site is that of one element. */
static void add_block_site(program *p, node *call) {
    enum { FOR_READS = 4, FOR_WRITES = 16 };
    site *s = add_argument_site(p, call, 0, call->builtin->access);
    s->block_align = site_writes(s) ? FOR_WRITES : s->align > FOR_READS ? s->align : FOR_READS;
}

/* As atomic_or(p, 0), which is how OpenCL C 1 loads atomically. */
static bool leaves_value(const node *call) {
    int64_t operand;
    return !fnmatch("*_@(add|sub|or|xor)?(_*)", call->name, FNM_EXTMATCH) && call->children.count > 1 &&
           constant_value(call->children.at[1], &operand) && !operand;
}

/* An exchange reads too, unless its result is thrown away. Only a compare-and-swap has a second place, for the value
 * that it expects; any other pointer would be stored. */
static void add_pointer_site(program *p, node *call, size_t index) {
    clpad_access access = call->builtin->access;
    if (access == A_ATOMIC_WRITE && call->type->kind != T_VOID && !is_discarded(call)) access = A_ATOMIC_UPDATE;
    bool is_second = index && call->children.at[0]->site && call->children.at[0]->site->call == call;
    if (is_second && (index > 1 || !strstr(call->name, "compare_exchange")))
        refuse(p, call, "'%s' stores a pointer, which clpad cannot follow", call->name);
    if (access == A_ATOMIC_UPDATE && leaves_value(call)) access = A_ATOMIC_READ;
    add_argument_site(p, call, index, is_second ? A_UPDATE : access);
}

static void add_builtin_sites(program *p, node *call) {
    if (builtin_syncs(call->builtin) || builtin_syncs_lanes(call->builtin))
        call->control = add_site(p, call, A_CONTROL);
    for (size_t i = 0; i < call->children.count; i++) {
        if (!is_pointer(call->children.at[i]->type)) continue;
        switch (call->builtin->kind) {
        case B_VECTOR: add_vector_site(p, call); break;
        case B_POINTERS: add_pointer_site(p, call, i); break;
        case B_COPY: add_argument_site(p, call, i, i ? A_READ : A_WRITE)->is_copy = true; break;
        case B_WAIT: add_argument_site(p, call, i, A_READ); break;
        case B_BLOCK: add_block_site(p, call); break;
        case B_EFFECT:
        case B_FENCE:
        case B_CONVERT:
        case B_ARRAY:
        case B_GROUP_MEMORY: break;
        default: refuse(p, call, "what '%s' does with its pointer is not known", call->name);
        }
    }
    p->uses_sub_groups |= involves_sub_group(call);
    p->has_sub_group_barriers |= builtin_is(call, B_SUB_GROUP_BARRIER);
    if (is_image_access(call) && p->needs.images) call->control = add_site(p, call, A_CONTROL);
}

static void find_function_sites(program *p, function *f) {
    f->takes_context = f == p->kernel || f->syncs || is_pointer(f->result);
    for (size_t i = 0; i < f->parameters.count; i++) f->takes_context |= is_pointer(f->parameters.at[i]->type);
    for (size_t i = 0; i < f->nodes.count; i++) {
        node *n = f->nodes.at[i];
        if (is_whole_lvalue(n)) add_lvalue_site(p, n);
        if (n->builtin) add_builtin_sites(p, n);
        if (n->kind == N_ASM && !p->only_reads) vet_assembly(p, n);
        n->checked = (n->site && !n->site->proved) || (n->callee && n->callee->takes_context);
        for (size_t k = 0; k < n->children.count; k++)
            n->checked |= n->children.at[k]->checked || n->children.at[k]->site;
        f->takes_context |= n->checked || n->site || n->control || is_pointer(n->type);
    }
}

void pass_context_down(program *p) {
    for (size_t i = 0; i < p->reachable.count; i++) {
        function *f = p->reachable.at[i];
        for (size_t k = 0; k < f->nodes.count; k++)
            f->takes_context |= f->nodes.at[k]->callee && f->nodes.at[k]->callee->takes_context;
    }
}

const char *needed_type(program *p, const site *s) {
    if (!s->type) return "";
    if (s->block_align > s->align) return format(p, "uchar%u", s->block_align);
    const type *t = s->type;
    if (t->align < s->align && s->pointer) t = s->pointer->type->element;
    return t->align >= s->align ? plain_spelling_of(p, t) : format(p, "uchar%u", s->align);
}

void find_sites(program *p) {
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        for (size_t k = 0; k < f->nodes.count; k++)
            if (is_whole_lvalue(f->nodes.at[k])) note_variable_use(p, f->nodes.at[k]);
    }
    for (size_t i = 0; i < p->reachable.count; i++) find_function_sites(p, p->reachable.at[i]);
}
