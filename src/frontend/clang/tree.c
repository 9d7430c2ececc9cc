/* Turns libclang's cursors into trees that later stages can walk up and down and annotate. This is where libclang's
 * gaps are filled: it names neither operators nor swizzles, leaves out the empty parts of a `for`, visits the
 * condition of `a ?: b` three times, ends `(float4)(x)` before its last parenthesis, shows a constant sampler as its
 * initializer, and has one kind of cursor for a dozen kinds of expression. What is not recognised stays N_UNKNOWN. */
#include "frontend/clang/tree.h"

#include "frontend/clang/cursor.h"
#include "frontend/clang/declarations.h"
#include "frontend/ir/builtins.h"

#include <fnmatch.h>
#include <string.h>

enum { DEEPEST_TREE = 20000 };

typedef struct builder {
    program *p;
    function *f;
    unit *u;
    unsigned depth;
    const struct builder *caller;
} builder;

static void build_function(program *p, function *f, const builder *caller);

static node_kind kind_of(enum CXCursorKind kind) {
    switch (kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_UnaryExpr: return N_CONSTANT;
    case CXCursor_StringLiteral: return N_STRING;
    case CXCursor_DeclRefExpr: return N_VARIABLE;
    case CXCursor_ParenExpr: return N_PAREN;
    case CXCursor_CStyleCastExpr: return N_CAST;
    case CXCursor_UnaryOperator: return N_PREFIX;
    case CXCursor_BinaryOperator: return N_BINARY;
    case CXCursor_CompoundAssignOperator: return N_ASSIGN;
    case CXCursor_ConditionalOperator: return N_CONDITIONAL;
    case CXCursor_ArraySubscriptExpr: return N_INDEX;
    case CXCursor_MemberRefExpr: return N_MEMBER;
    case CXCursor_CallExpr: return N_CALL;
    case CXCursor_InitListExpr: return N_INITIALIZERS;
    case CXCursor_CompoundLiteralExpr: return N_COMPOUND_LITERAL;
    case CXCursor_StmtExpr: return N_STATEMENT_VALUE;
    case CXCursor_CompoundStmt: return N_BLOCK;
    case CXCursor_DeclStmt: return N_DECLARATIONS;
    case CXCursor_VarDecl: return N_DECLARE;
    case CXCursor_IfStmt: return N_IF;
    case CXCursor_WhileStmt: return N_WHILE;
    case CXCursor_DoStmt: return N_DO;
    case CXCursor_ForStmt: return N_FOR;
    case CXCursor_SwitchStmt: return N_SWITCH;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: return N_CASE;
    case CXCursor_LabelStmt: return N_LABEL;
    case CXCursor_GotoStmt: return N_GOTO;
    case CXCursor_BreakStmt: return N_BREAK;
    case CXCursor_ContinueStmt: return N_CONTINUE;
    case CXCursor_ReturnStmt: return N_RETURN;
    case CXCursor_UnexposedStmt: return N_ATTRIBUTED;
    case CXCursor_GCCAsmStmt: return N_ASM;
    case CXCursor_NullStmt: return N_EMPTY;
    case CXCursor_GenericSelectionExpr: return N_SELECTION;
    default: return clang_isDeclaration(kind) ? N_DEFINE : N_UNKNOWN;
    }
}

static node *last_child(const node *n) { return n->children.count ? n->children.at[n->children.count - 1] : NULL; }

static const char *token_after(builder *b, const node *n) { return token_text(b->p, b->u, token_from(b->u, n->end)); }

/* libclang does not say which association a _Generic takes, but it is one that has the type of the whole. */
static bool may_be_selected(const node *n, const cursor_list *parts, size_t index) {
    int64_t condition;
    if (n->cursor->clang.kind != CXCursor_GenericSelectionExpr)
        return evaluate_integer(parts->at[0], &condition) && index == (condition ? 1 : 2);
    return index && clang_equalTypes(clang_getCursorType(n->cursor->clang), clang_getCursorType(parts->at[index]));
}

/* Types, sizes and case labels hold expressions that are never evaluated. */
static bool is_unevaluated_part(const node *n, const cursor_list *parts, size_t index) {
    switch (n->kind) {
    case N_CONSTANT:
    case N_DEFINE: return true;
    case N_DESIGNATED:
    case N_CAST:
    case N_COMPOUND_LITERAL:
    case N_CASE: return index + 1 < parts->count;
    case N_DECLARE: {
        token initializer = extent_of(clang_Cursor_getVarDeclInitializer(n->cursor->clang)),
              part = extent_of(parts->at[index]);
        return n->variable->is_static || initializer.begin != part.begin || initializer.end != part.end;
    }
    case N_SELECTION: return !may_be_selected(n, parts, index);
    default: return false;
    }
}

/* The unexposed expressions that their first token tells. One that is only the start of a larger one is not. */
static node_kind kind_by_keyword(const builder *b, const node *n, const cursor_list *parts) {
    static const struct {
        const char *start;
        node_kind kind;
    } keywords[] = {{".", N_DESIGNATED},
                    {"[", N_DESIGNATED},
                    {"__builtin_offsetof", N_CONSTANT},
                    {"__builtin_types_compatible_p", N_CONSTANT},
                    {"__builtin_choose_expr", N_SELECTION},
                    {"__builtin_astype", N_REARRANGE},
                    {"__builtin_convertvector", N_REARRANGE},
                    {"__builtin_shufflevector", N_REARRANGE},
                    {"__atomic_*", N_CALL},
                    {"__c11_atomic_*", N_CALL},
                    {"__opencl_atomic_*", N_CALL}};
    if (parts->count && clang_isExpression(parts->at[0].kind) && extent_of(parts->at[0]).begin == n->begin)
        return N_UNKNOWN;
    size_t first = token_from(b->u, n->begin);
    if (token_is(b->u, first + 1, ":") && n->type && n->type->kind == T_VOID) return N_DESIGNATED;
    const char *word = token_text(b->p, b->u, first);
    for (size_t i = 0; i < CLPAD_COUNT_OF(keywords); i++)
        if (!fnmatch(keywords[i].start, word, 0))
            return keywords[i].kind != N_CONSTANT || evaluate_integer(n->cursor->clang, &(int64_t){0})
                       ? keywords[i].kind
                       : N_UNKNOWN;
    return N_UNKNOWN;
}

static void finish_selection(node *n) {
    size_t candidates = 0;
    for (size_t i = 0; i < n->children.count; i++)
        if (!n->children.at[i]->unevaluated) n->operand = n->children.at[i], candidates++;
    n->kind = candidates == 1 ? N_PAREN : candidates ? N_SELECTION : N_UNKNOWN;
}

static void finish_unexposed(builder *b, node *n) {
    node *first = n->children.count ? n->children.at[0] : NULL;
    if (!first || !first->type || n->cursor->clang.kind != CXCursor_UnexposedExpr) return;
    const type *base = is_pointer(first->type) ? first->type->element : first->type;
    if (n->children.count == 1 && first->begin == n->begin && first->end == n->end) {
        n->kind = N_IMPLICIT;
    } else if (n->children.count == 1 && first->begin == n->begin && base->kind == T_VECTOR) {
        n->kind = N_LANES;
        n->arrow = is_pointer(first->type);
        n->name = token_text(b->p, b->u, token_from(b->u, n->end) - 1);
    } else if (n->children.count == 2 && first->begin == n->begin && is(token_after(b, first), "?")) {
        n->kind = N_CONDITIONAL;
    }
}

static void finish_member(builder *b, node *n) {
    const type *base = n->base->type;
    n->name = keep_clang_string(b->p, clang_getCursorSpelling(n->cursor->clang));
    n->arrow = is_pointer(base);
    CXType record = clang_getCanonicalType((n->arrow ? base->element : base)->parsed->clang);
    long long bits = clang_Type_getOffsetOf(record, n->name);
    if (bits < 0) refuse(b->p, n, "the place of the member '%s' is not known", n->name);
    n->offset = (uint64_t)bits / 8;
}

static void finish_for(builder *b, node *n) {
    size_t at = token_from(b->u, n->begin) + 2, close = closing_token(b->u, at - 1);
    unsigned semicolons[2] = {0, 0};
    for (int found = 0; at < close && found < 2; at = closing_token(b->u, at) + 1)
        if (token_is(b->u, at, ";")) semicolons[found++] = b->u->tokens.at[at].begin;
    n->start = n->condition = n->step = NULL;
    n->body = last_child(n);
    for (size_t i = 0; i + 1 < n->children.count; i++) {
        node *part = n->children.at[i];
        *(part->begin < semicolons[0] ? &n->start : part->begin < semicolons[1] ? &n->condition : &n->step) = part;
    }
}

static void finish_call(builder *b, node *n) {
    CXCursor callee = clang_getCursorReferenced(n->cursor->clang);
    const char *written = token_text(b->p, b->u, token_from(b->u, n->begin));
    /* clang's atomics are keywords, or get the size of their operand added to their names. */
    if (n->cursor->clang.kind != CXCursor_CallExpr || clpad_starts_with(written, "__sync_")) {
        n->name = written;
    } else if (callee.kind == CXCursor_FunctionDecl) {
        n->name = keep_clang_string(b->p, clang_getCursorSpelling(callee));
        n->callee = find_definition(b->p, b->u, &(cursor){callee});
    } else {
        refuse(b->p, n, "blocks and indirect calls are not supported");
    }
    for (const builder *outer = b; outer; outer = outer->caller)
        if (n->callee == outer->f) refuse(b->p, n, "'%s' is recursive", n->name);
    if (n->callee)
        build_function(b->p, n->callee, b);
    else
        n->builtin = find_builtin(b->p, n->name);
    n->pure &= builtin_is(n, B_PLAIN) || builtin_is(n, B_PER_ITEM);
    bool of_lanes = n->callee ? n->callee->body->syncs_lanes : builtin_syncs_lanes(n->builtin);
    n->syncs_lanes |= of_lanes;
    n->syncs_group |= waits_for_group(b->p, n);
    n->syncs |= of_lanes || n->syncs_group;
}

static void finish_reference(builder *b, node *n) {
    CXCursor declared = clang_getCursorReferenced(n->cursor->clang);
    if (declared.kind != CXCursor_VarDecl && declared.kind != CXCursor_ParmDecl) {
        n->kind = declared.kind == CXCursor_EnumConstantDecl ? N_CONSTANT : N_UNKNOWN;
        return;
    }
    n->variable = variable_of(b->p, b->u, b->f, &(cursor){declared});
    n->name = n->variable->name;
    n->type = n->variable->type;
}

/* Closes the parentheses that a cast's extent leaves open. */
static void finish_cast(builder *b, node *n) {
    n->operand = last_child(n);
    size_t first = token_from(b->u, n->begin);
    if (!token_is(b->u, first, "(")) return; /* from a macro */
    size_t operand = closing_token(b->u, first) + 1;
    unsigned end = b->u->tokens.at[closing_token(b->u, operand)].end;
    if (end > n->end) n->end = end;
}

static void finish_operator(builder *b, node *n) {
    bool after = n->left->begin == n->begin;
    const char *text = after ? token_after(b, n->left) : token_text(b->p, b->u, token_from(b->u, n->begin));
    n->op = operator_named(text, n->kind == N_PREFIX);
    if (!n->op) n->name = text;
    if (n->kind == N_PREFIX && after) n->kind = N_POSTFIX;
    if (is(text, "__extension__")) n->kind = N_PAREN;
    if (n->op == OP_ASSIGN) n->kind = N_ASSIGN;
    n->pure &= !changed_lvalue(n);
}

static void finish(builder *b, node *n) {
    /* In the order of the text, unless the kind has another. */
    node **const named[] = {&n->left, &n->right, &n->otherwise};
    for (size_t i = 0; i < n->children.count && i < CLPAD_COUNT_OF(named); i++) *named[i] = n->children.at[i];
    switch (n->kind) {
    case N_UNKNOWN: finish_unexposed(b, n); break;
    case N_SELECTION: finish_selection(n); break;
    case N_VARIABLE: finish_reference(b, n); break;
    case N_CAST: finish_cast(b, n); break;
    case N_PREFIX:
    case N_BINARY:
    case N_ASSIGN: finish_operator(b, n); break;
    case N_MEMBER: finish_member(b, n); break;
    case N_CALL: finish_call(b, n); break;
    case N_FOR: finish_for(b, n); break;
    case N_ASM: n->pure = false; break;
    case N_INDEX:
        if (n->base->type->kind == T_INTEGER) n->index = n->children.at[0], n->base = n->children.at[1];
        break;
    case N_DO: n->body = n->children.at[0], n->condition = n->children.at[1]; break;
    case N_DECLARE:
        n->initializer = NULL;
        for (size_t i = 0; i < n->children.count; i++)
            if (!n->children.at[i]->unevaluated) n->initializer = n->children.at[i];
        n->variable->initializer = n->initializer;
        break;
    case N_GOTO: n->name = token_text(b->p, b->u, token_from(b->u, n->begin) + 1); break;
    case N_LABEL: n->name = token_text(b->p, b->u, token_from(b->u, n->begin)); /* fall through */
    case N_CASE:
    case N_DESIGNATED:
    case N_COMPOUND_LITERAL:
    case N_ATTRIBUTED: n->operand = last_child(n); break;
    default: break;
    }
}

static bool can_fold(const node *n) {
    if (n->kind == N_CONSTANT) return true;
    if (n->kind == N_VARIABLE) {
        const variable *v = n->variable;
        return v->type->is_const && v->type->kind == T_INTEGER && v->initializer && v->initializer->foldable;
    }
    bool operation = n->kind == N_PAREN || n->kind == N_IMPLICIT || n->kind == N_CAST || n->kind == N_BINARY ||
                     n->kind == N_CONDITIONAL ||
                     (n->kind == N_PREFIX && n->op != OP_DEREFERENCE && n->op != OP_ADDRESS);
    for (size_t i = 0; i < n->children.count; i++)
        operation &= n->children.at[i]->foldable || (n->children.at[i]->unevaluated && !n->unevaluated);
    return operation && n->pure;
}

/* Only these can be arrays. Any other node that libclang calls one has the type of a decayed parameter. */
static bool can_be_array(const node *n) {
    if (n->kind == N_PAREN) return n->operand->type->kind == T_ARRAY;
    return n->kind == N_VARIABLE || n->kind == N_MEMBER || n->kind == N_INDEX || n->kind == N_STRING ||
           n->kind == N_COMPOUND_LITERAL || n->kind == N_INITIALIZERS || n->kind == N_UNKNOWN ||
           n->op == OP_DEREFERENCE;
}

/* Keeps the children in the order of the text, and each once. */
static void adopt(program *p, node *n, node *child) {
    size_t at = n->children.count;
    PUSH(p, n->children, child);
    for (; at && n->children.at[at - 1]->begin > child->begin; at--) n->children.at[at] = n->children.at[at - 1];
    n->children.at[at] = child;
    for (; at < n->children.count; at++) n->children.at[at]->rank = (unsigned)at;
    child->parent = n;
    n->has_label |= child->has_label;
    if (child->end > n->end) n->end = child->end;
    n->pure &= child->pure || child->unevaluated;
    if (child->unevaluated) return;
    n->syncs |= child->syncs;
    n->syncs_group |= child->syncs_group;
    n->syncs_lanes |= child->syncs_lanes;
}

/* One word that is no name of the program's is a macro of clang's header, such as NULL or FLT_MAX. Its parts have no
 * text of their own. */
static bool is_header_macro(const builder *b, const node *n, const cursor_list *parts) {
    if (!n->type || n->kind == N_MEMBER || n->kind == N_UNKNOWN || !parts->count) return false;
    return b->u->tokens.at[token_from(b->u, n->begin)].end == n->end;
}

static node *build(builder *b, CXCursor clang, token extent, bool unevaluated);

static bool is_constant_sampler(const node *n, CXCursor part) {
    token extent = extent_of(part);
    return clang_getCanonicalType(clang_getCursorType(part)).kind == CXType_OCLSampler &&
           (extent.begin < n->begin || extent.end > n->end);
}

/* The text of the argument or initializer that follows the children which `n` has so far. */
static token next_item(const builder *b, const node *n) {
    const node *last = last_child(n);
    size_t first = last ? token_from(b->u, last->end) + 1 : token_from(b->u, n->begin) + 2;
    return (token){b->u->tokens.at[first].begin, b->u->tokens.at[end_of_item(b->u, first) - 1].end};
}

static void build_children(builder *b, node *n, const cursor_list *parts) {
    bool is_elvis = n->cursor->clang.kind == CXCursor_UnexposedExpr && parts->count == 4 &&
                    extent_of(parts->at[0]).begin == extent_of(parts->at[1]).begin;
    for (size_t i = n->cursor->clang.kind == CXCursor_CallExpr; i < parts->count; i++) {
        CXCursor part = parts->at[i];
        if (clang_isReference(part.kind) || clang_isAttribute(part.kind) || (is_elvis && (i == 1 || i == 2))) continue;
        bool unevaluated = n->unevaluated || is_unevaluated_part(n, parts, i);
        adopt(b->p, n, build(b, part, is_constant_sampler(n, part) ? next_item(b, n) : extent_of(part), unevaluated));
    }
}

/* clang gives to_global and its kin a callee that has no place, so the call seems to start at its argument, and so does
 * all that starts with the call. */
static void include_callee(const builder *b, node *n) {
    const node *first = n->children.count ? n->children.at[0] : NULL;
    if (!first || first->begin > n->begin || n->kind == N_DECLARE) return;
    size_t at = token_from(b->u, first->begin);
    if (n->cursor->clang.kind == CXCursor_CallExpr && at >= 2)
        n->begin = b->u->tokens.at[at - 2].begin;
    else if (n->type && first->type && !first->unevaluated)
        n->begin = first->begin;
}

static node *build(builder *b, CXCursor clang, token extent, bool unevaluated) {
    node *n = NEW(b->p, node);
    *n = (node){.kind = kind_of(clang.kind),
                .begin = extent.begin,
                .end = extent.end,
                .id = ++b->p->node_count,
                .cursor = keep_cursor(b->p, clang),
                .measures = clang.kind == CXCursor_UnaryExpr,
                .owner = b->f,
                .unevaluated = unevaluated,
                .pure = true};
    n->has_label = n->kind == N_LABEL || n->kind == N_CASE;
    if (++b->depth > DEEPEST_TREE) refuse(b->p, n, "the source is nested more than %d deep", DEEPEST_TREE);
    if (clang.kind == CXCursor_BlockExpr || clang.kind == CXCursor_IndirectGotoStmt)
        refuse(b->p, n, "blocks and computed jumps are not supported");
    if (clang_isExpression(clang.kind)) n->type = type_of(b->p, clang_getCursorType(clang));
    if (n->kind == N_DECLARE) {
        n->variable = variable_of(b->p, b->u, b->f, n->cursor);
        n->begin = name_offset(clang);
    }

    cursor_list parts = children_of(b->p, clang);
    if (extent.begin != extent_of(clang).begin || is_header_macro(b, n, &parts)) {
        n->kind = N_CONSTANT;
        parts.count = 0;
    } else if (clang.kind == CXCursor_UnexposedExpr) {
        n->kind = kind_by_keyword(b, n, &parts);
    }
    build_children(b, n, &parts);
    b->depth--;
    include_callee(b, n);
    /* The step into an anonymous struct or union has no text. */
    if (n->kind == N_MEMBER && n->children.count &&
        clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(clang_getCursorType(clang))))
        return n->children.at[0];

    finish(b, n);
    if (n->type && n->type->kind == T_ARRAY && !can_be_array(n)) n->type = decayed(b->p, n->type);
    n->foldable = can_fold(n);
    if (!unevaluated) PUSH(b->p, b->f->nodes, n);
    return n;
}

static void resolve_jumps(program *p, function *f) {
    map labels = {0};
    for (size_t i = 0; i < f->nodes.count; i++) {
        node *n = f->nodes.at[i];
        if (n->kind == N_LABEL) *map_slot(p, &labels, n->name, strlen(n->name)) = n;
    }
    for (size_t i = 0; i < f->nodes.count; i++) {
        node *n = f->nodes.at[i];
        if (n->kind == N_GOTO) n->target = map_get(&labels, n->name, strlen(n->name));
        if (n->kind == N_GOTO && n->target->begin < n->begin) n->target->last_jump_back = n;
        if (n->kind == N_RETURN) n->target = f->body;
        if (n->kind != N_BREAK && n->kind != N_CONTINUE && n->kind != N_CASE) continue;
        n->target = n->parent;
        while (!(n->kind != N_CASE && is_loop(n->target)) && !(n->kind != N_CONTINUE && n->target->kind == N_SWITCH))
            n->target = n->target->parent;
        if (n->kind == N_CASE) PUSH(p, n->target->cases, n);
    }
}

static void build_function(program *p, function *f, const builder *caller) {
    if (f->body) return;
    builder b = {p, f, f->unit, 0, caller};
    cursor_list parts = children_of(p, f->cursor->clang);

    CXCursor body = parts.at[parts.count - 1];
    f->body = build(&b, body, extent_of(body), false);

    f->syncs = f->body->syncs;
    resolve_jumps(p, f);
    f->id = p->reachable.count;
    PUSH(p, p->reachable, f);
}

void build_trees(program *p, function *f) { build_function(p, f, NULL); }

bool defines_nameless_type(const node *n) { return clang_Cursor_isAnonymous(n->cursor->clang); }
