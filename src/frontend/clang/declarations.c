#include "frontend/clang/declarations.h"

#include "frontend/clang/cursor.h"

#include <string.h>

/* Identifies a declaration, however often it is repeated. */
static const void *identity(CXCursor declared) { return clang_getCanonicalCursor(declared).data[0]; }

/* A variable that one unit declares without its size may be defined in another. */
static const type *complete_type(program *p, const char *name, const type *declared) {
    for (size_t i = 0; i < p->units.count; i++)
        for (size_t k = 0; k < p->units.at[i]->globals.count; k++) {
            CXCursor global = p->units.at[i]->globals.at[k]->clang;
            const type *t = type_of(p, clang_getCursorType(global));
            if (t->size && is(name, keep_clang_string(p, clang_getCursorSpelling(global)))) return t;
        }
    return declared;
}

variable *variable_of(program *p, unit *u, function *owner, const cursor *at) {
    CXCursor declared = at->clang;
    const void *key = identity(declared);
    variable *v = map_get(&p->variables, &key, sizeof key);
    if (v) return v;
    v = NEW(p, variable);
    *map_slot(p, &p->variables, &key, sizeof key) = v;
    v->name = keep_clang_string(p, clang_getCursorSpelling(declared));
    v->type = type_of(p, clang_getCursorType(declared));
    v->id = p->variable_count++;
    v->cursor = keep_cursor(p, declared);
    v->name_at = name_offset(declared);
    v->unit = u;
    v->place = place_at(u, v->name_at);
    v->is_parameter = declared.kind == CXCursor_ParmDecl;
    if (v->is_parameter && v->type->kind == T_ARRAY) v->type = decayed(p, v->type);
    if (v->type->kind == T_ARRAY && !v->type->size) v->type = complete_type(p, v->name, v->type);
    v->is_static = !v->is_parameter &&
                   (v->type->space == __CK_CONSTANT || v->type->space == __CK_GLOBAL ||
                    clang_Cursor_hasVarDeclGlobalStorage(declared) == 1) &&
                   v->type->space != __CK_LOCAL;
    if (clang_getCursorSemanticParent(declared).kind != CXCursor_TranslationUnit && owner) {
        v->owner = owner;
        PUSH(p, owner->variables, v);
    }
    return v;
}

function *function_of(program *p, unit *u, const cursor *at) {
    CXCursor definition = at->clang;
    const void *key = identity(definition);
    function *f = map_get(&p->functions, &key, sizeof key);
    if (f) return f;
    f = NEW(p, function);
    *map_slot(p, &p->functions, &key, sizeof key) = f;
    f->name = keep_clang_string(p, clang_getCursorSpelling(definition));
    f->unit = u;
    f->cursor = keep_cursor(p, definition);
    f->name_at = name_offset(definition);
    f->result = type_of(p, clang_getCursorResultType(definition));
    f->is_static = clang_getCursorLinkage(definition) == CXLinkage_Internal;
    for (int i = 0; i < clang_Cursor_getNumArguments(definition); i++)
        PUSH(p, f->parameters, variable_of(p, u, f, &(cursor){clang_Cursor_getArgument(definition, (unsigned)i)}));
    cursor_list parts = children_of(p, definition);
    for (size_t i = 0; i < parts.count; i++) {
        size_t first = token_from(u, extent_of(parts.at[i]).begin);
        f->is_kernel |=
            clang_isAttribute(parts.at[i].kind) && (token_is(u, first, "kernel") || token_is(u, first, "__kernel"));
    }
    return f;
}

function *find_definition(program *p, unit *u, const cursor *at) {
    CXCursor declared = at->clang;
    CXCursor definition = clang_getCursorDefinition(declared);
    if (!clang_Cursor_isNull(definition)) return function_of(p, u, &(cursor){definition});
    if (p->units.count == 1 || clang_getCursorLinkage(declared) == CXLinkage_Internal) return NULL;
    /* A mangled name tells overloads apart. */
    const char *symbol = keep_clang_string(p, clang_Cursor_getMangling(declared));
    if (!map_get(&p->functions, "", 0)) {
        *map_slot(p, &p->functions, "", 0) = p;
        for (size_t i = 0; i < p->units.count; i++)
            for (size_t k = 0; k < p->units.at[i]->declarations.count; k++) {
                declaration d = p->units.at[i]->declarations.at[k];
                function *f = d.body_begin ? function_of(p, p->units.at[i], d.cursor) : NULL;
                if (!f || f->is_static) continue;
                const char *key =
                    format(p, "symbol %s", keep_clang_string(p, clang_Cursor_getMangling(d.cursor->clang)));
                *map_slot(p, &p->functions, key, strlen(key)) = f;
            }
    }
    const char *key = format(p, "symbol %s", symbol);
    return map_get(&p->functions, key, strlen(key));
}

function *next_kernel(program *p, size_t *position) {
    size_t seen = 0;
    for (size_t i = 0; i < p->units.count; i++) {
        unit *u = p->units.at[i];
        for (size_t k = *position > seen ? *position - seen : 0; k < u->declarations.count; k++) {
            *position = seen + k + 1;
            function *f = u->declarations.at[k].body_begin ? function_of(p, u, u->declarations.at[k].cursor) : NULL;
            if (f && f->is_kernel) return f;
        }
        seen += u->declarations.count;
    }
    return NULL;
}

static void add_local_variables(program *p, function *f, CXCursor parent, variable_list *found) {
    cursor_list parts = children_of(p, parent);
    for (size_t i = 0; i < parts.count; i++) {
        CXCursor part = parts.at[i];
        if (part.kind == CXCursor_VarDecl && type_of(p, clang_getCursorType(part))->space == __CK_LOCAL)
            PUSH(p, *found, variable_of(p, f->unit, f, &(cursor){part}));
        if (part.kind == CXCursor_CompoundStmt || part.kind == CXCursor_DeclStmt)
            add_local_variables(p, f, part, found);
    }
}

variable_list local_variables_of(program *p, function *f) {
    variable_list found = {0};
    add_local_variables(p, f, f->cursor->clang, &found);
    return found;
}

bool is_defined(const variable *v) { return !clang_Cursor_isNull(clang_getCursorDefinition(v->cursor->clang)); }

bool stands_at_definition(const variable *v) { return is_definition(v->cursor->clang); }

token_list alignment_attributes_of(program *p, const variable *v) {
    token_list found = {0};
    cursor_list parts = children_of(p, v->cursor->clang);
    for (size_t i = 0; i < parts.count; i++)
        if (parts.at[i].kind == CXCursor_AlignedAttr) PUSH(p, found, extent_of(parts.at[i]));
    return found;
}
