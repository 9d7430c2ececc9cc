/* These look at cursors, since other kernels have no trees, and may hold what a tree cannot. */
#include "frontend/clang/statics.h"

#include "frontend/clang/cursor.h"
#include "frontend/clang/declarations.h"

typedef struct {
    program *p;
    unit *u;
    map visited; /* functions */
    lasting_list found;
} search;

static bool is_lasting_type(const type *t) { return t->space == __CK_GLOBAL && !t->is_const; }

bool is_lasting(const variable *v) { return is_lasting_type(v->type); }

static bool declares_lasting(program *p, CXCursor declared) {
    return declared.kind == CXCursor_VarDecl && is_lasting_type(type_of(p, clang_getCursorType(declared)));
}

static bool comes_to_lasting(search *s, CXCursor at) {
    CXCursor named = at.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(at) : clang_getNullCursor();
    if (declares_lasting(s->p, named)) return true;
    const function *callee = named.kind == CXCursor_FunctionDecl ? find_definition(s->p, s->u, &(cursor){named}) : NULL;
    if (callee) {
        const void *key[] = {callee};
        void **mark = map_slot(s->p, &s->visited, key, sizeof key);
        if (*mark) return false;
        *mark = s;
        at = callee->cursor->clang;
    }
    cursor_list parts = children_of(s->p, at);
    for (size_t i = 0; at.kind != CXCursor_UnaryExpr && i < parts.count; i++)
        if (comes_to_lasting(s, parts.at[i])) return true;
    return false;
}

bool is_mentioned(const lasting_variable *by, const variable *v) {
    for (size_t i = 0; i < by->mentioned.count; i++)
        if (by->mentioned.at[i] == v) return true;
    return false;
}

static void list_mentioned(search *s, CXCursor at, lasting_variable *own) {
    CXCursor named = at.kind == CXCursor_DeclRefExpr ? clang_getCursorReferenced(at) : clang_getNullCursor();
    if (declares_lasting(s->p, named)) {
        const variable *v = variable_of(s->p, s->u, NULL, &(cursor){named});
        if (!is_mentioned(own, v)) PUSH(s->p, own->mentioned, v);
    }
    cursor_list parts = children_of(s->p, at);
    for (size_t i = 0; i < parts.count; i++) list_mentioned(s, parts.at[i], own);
}

static void add_variable(search *s, CXCursor declared, function *owner, token statement) {
    if (!declares_lasting(s->p, declared)) {
        if (clang_Cursor_hasVarDeclGlobalStorage(declared) == 1 && comes_to_lasting(s, declared))
            refuse(s->p, NULL, "the constant '%s' has the address of a program-scope variable that can change",
                   keep_clang_string(s->p, clang_getCursorSpelling(declared)));
        return;
    }
    variable *v = variable_of(s->p, s->u, NULL, &(cursor){declared});
    for (size_t i = 0; i < s->found.count; i++)
        if (s->found.at[i].variable == v) return;
    if (clang_Cursor_hasVarDeclExternalStorage(declared) && !is_definition(declared)) return;
    lasting_variable own = {.variable = v, .owner = owner, .statement = statement};
    list_mentioned(s, clang_getCursorDefinition(declared), &own);
    PUSH(s->p, s->found, own);
}

static void add_variables_in(search *s, function *owner, CXCursor parent) {
    cursor_list parts = children_of(s->p, parent);
    for (size_t i = 0; i < parts.count; i++)
        if (parts.at[i].kind == CXCursor_VarDecl)
            add_variable(s, parts.at[i], owner, extent_of(parent));
        else
            add_variables_in(s, owner, parts.at[i]);
}

lasting_list lasting_variables_of(program *p, unit *u) {
    search s = {.p = p, .u = u};
    for (size_t i = 0; i < u->globals.count; i++) add_variable(&s, u->globals.at[i]->clang, NULL, (token){0});
    for (const declaration *d = u->declarations.at; d < u->declarations.at + u->declarations.count; d++)
        if (d->body_begin) add_variables_in(&s, function_of(p, u, d->cursor), d->cursor->clang);
    return s.found;
}

string_list kernels_with_lasting_variables(program *p, unit *u) {
    string_list names = {0};
    const function *kernel;
    for (size_t position = 0; (kernel = next_kernel(p, &position));)
        if (comes_to_lasting(&(search){.p = p, .u = u}, kernel->cursor->clang)) PUSH(p, names, kernel->name);
    return names;
}
