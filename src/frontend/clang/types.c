/* Sizes, alignments, address spaces and layouts, read once for each of libclang's types. */
#include "frontend/clang/types.h"

#include "frontend/clang/cursor.h"

#include <string.h>

/* Looks through names for a type but keeps those of its parts, which may carry an alignment. */
static CXType unwrap(CXType clang) {
    for (;;) {
        if (clang.kind == CXType_Typedef)
            clang = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(clang));
        else if (clang.kind == CXType_Elaborated)
            clang = clang_Type_getNamedType(clang);
        else
            return clang.kind == CXType_Pointer || clang.kind == CXType_ConstantArray ? clang
                                                                                      : clang_getCanonicalType(clang);
    }
}

static type_kind kind_of(CXType canonical) {
    if (canonical.kind >= CXType_Bool && canonical.kind <= CXType_Int128) return T_INTEGER;
    switch (canonical.kind) {
    case CXType_Void: return T_VOID;
    case CXType_Enum: return T_INTEGER;
    case CXType_Half:
    case CXType_Float16:
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble: return T_FLOAT;
    case CXType_Vector:
    case CXType_ExtVector: return T_VECTOR;
    case CXType_Pointer: return T_POINTER;
    case CXType_ConstantArray:
    case CXType_IncompleteArray: return T_ARRAY;
    case CXType_Record: return T_RECORD;
    case CXType_Atomic:
    case CXType_OCLSampler:
    case CXType_OCLEvent: return T_OPAQUE;
    default:
        return canonical.kind >= CXType_OCLImage1dRO && canonical.kind <= CXType_OCLImage3dRW ? T_OPAQUE : T_UNKNOWN;
    }
}

/* An enum with no negative member is unsigned. */
static bool is_signed(CXType canonical) {
    if (canonical.kind == CXType_Enum)
        canonical = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(canonical)));
    return canonical.kind >= CXType_Char_S && canonical.kind <= CXType_Int128;
}

static uint64_t positive(long long number) { return number > 0 ? (uint64_t)number : 0; }

/* The element of an array has the array's address space, though libclang may not say so. */
static const type *in_space(program *p, const type *t, unsigned space, bool is_const) {
    if (t->space == space && (t->is_const || !is_const)) return t;
    type *copy = NEW(p, type);
    *copy = *t;
    copy->space = space;
    copy->is_const |= is_const;
    if (t->kind == T_ARRAY) copy->element = in_space(p, t->element, space, is_const);
    return copy;
}

/* Each compiler chooses how much room an event takes, and NVIDIA's choice is not the parser's. */
static void size_events(const program *p, type *t) {
    const type *leaf = t;
    while (leaf->kind == T_ARRAY) leaf = leaf->element;
    if (!p->event_bytes || clang_getCanonicalType(leaf->parsed->clang).kind != CXType_OCLEvent) return;
    t->size = t == leaf ? p->event_bytes : t->count * t->element->size;
    t->align = t->natural_align = p->event_bytes;
}

const type *type_of(program *p, CXType clang) {
    if (clang.kind == CXType_Invalid) return NULL;
    type *t = map_get(&p->types, clang.data, sizeof clang.data);
    if (t) return t;
    CXType canonical = clang_getCanonicalType(clang);
    t = NEW(p, type);
    *map_slot(p, &p->types, clang.data, sizeof clang.data) = t;
    t->kind = kind_of(canonical);
    struct parsed_type *parsed = NEW(p, struct parsed_type);
    parsed->clang = clang;
    t->parsed = parsed;
    t->space = clang_getAddressSpace(canonical);
    if (t->space > __CK_GENERIC) t->kind = T_UNKNOWN, t->space = 0;
    t->is_const = clang_isConstQualifiedType(canonical);
    t->is_volatile = clang_isVolatileQualifiedType(canonical);
    t->is_signed = is_signed(canonical);
    t->is_bool = canonical.kind == CXType_Bool;
    t->is_atomic = canonical.kind == CXType_Atomic;
    t->is_union = clang_getTypeDeclaration(canonical).kind == CXCursor_UnionDecl;
    t->align = t->natural_align = 1;
    if (t->kind != T_VOID && t->kind != T_UNKNOWN &&
        (t->kind != T_OPAQUE || canonical.kind == CXType_Atomic || canonical.kind == CXType_OCLEvent)) {
        t->size = positive(clang_Type_getSizeOf(clang));
        if (clang_Type_getAlignOf(clang) > 0) t->align = (unsigned)clang_Type_getAlignOf(clang);
        if (clang_Type_getAlignOf(canonical) > 0) t->natural_align = (unsigned)clang_Type_getAlignOf(canonical);
    }
    if (t->kind == T_POINTER) t->element = type_of(p, clang_getPointeeType(unwrap(clang)));
    if (t->kind == T_ARRAY || t->kind == T_VECTOR) {
        t->count = positive(clang_getNumElements(canonical));
        t->element = in_space(p, type_of(p, clang_getElementType(unwrap(clang))), t->space, t->is_const);
    }
    size_events(p, t);
    return t;
}

const type *decayed(program *p, const type *array) {
    type *t = NEW(p, type);
    *t = (type){.kind = T_POINTER,
                .parsed = array->parsed,
                .size = p->pointer_bytes[array->element->space],
                .align = p->pointer_bytes[array->element->space],
                .space = __CK_PRIVATE,
                .element = array->element};
    return t;
}

static char *without(char *text, const char *word) {
    size_t length = strlen(word);
    for (char *at = text; (at = strstr(at, word));) {
        const char *rest = at + length;
        bool whole = (at == text || strchr(" *(", at[-1])) && (!*rest || strchr(" )[", *rest));
        if (!whole) {
            at += length;
            continue;
        }
        rest += *rest == ' ';
        memmove(at, rest, strlen(rest) + 1);
    }
    for (size_t end = strlen(text); end && text[end - 1] == ' ';) text[--end] = '\0';
    return text;
}

const char *spelling_of(program *p, const type *t) {
    return without(without(keep_clang_string(p, clang_getTypeSpelling(t->parsed->clang)), "__private"), "__generic");
}

const char *plain_spelling_of(program *p, const type *t) {
    static const char *const qualifiers[] = {"__global", "__local", "__constant", "const", "volatile", "restrict"};
    if (t->kind == T_VECTOR && strstr(spelling_of(p, t), "ext_vector_type")) {
        const char *lane = plain_spelling_of(p, t->element);
        bool is_unsigned = clpad_starts_with(lane, "unsigned ");
        return format(p, "%s%s%u", is_unsigned ? "u" : "", lane + (is_unsigned ? strlen("unsigned ") : 0),
                      (unsigned)t->count);
    }
    char *text = (char *)spelling_of(p, t);
    for (size_t i = 0; i < CLPAD_COUNT_OF(qualifiers) && !is_pointer(t); i++) without(text, qualifiers[i]);
    return text;
}

static member describe_member(program *p, CXCursor field) {
    return (member){keep_clang_string(p, clang_getCursorSpelling(field)),
                    type_of(p, clang_getCursorType(field)),
                    positive(clang_Cursor_getOffsetOfField(field)) / 8,
                    name_offset(field),
                    extent_of(field),
                    clang_Cursor_isBitField(field),
                    keep_cursor(p, field)};
}

typedef struct {
    program *p;
    member_list found;
} collector;

static enum CXVisitorResult collect(CXCursor field, CXClientData data) {
    collector *c = data;
    PUSH(c->p, c->found, describe_member(c->p, field));
    return CXVisit_Continue;
}

member_list members_of(program *p, const type *t) {
    if (t->kind != T_RECORD) return (member_list){0};
    const void *key[] = {t->parsed};
    const collector *known = map_get(&p->types, key, sizeof key);
    if (known) return known->found;
    collector *c = NEW(p, collector);
    c->p = p;
    clang_Type_visitFields(clang_getCanonicalType(t->parsed->clang), collect, c);
    *map_slot(p, &p->types, key, sizeof key) = c;
    return c->found;
}

member member_named_by(program *p, const node *n) {
    return describe_member(p, clang_getCursorReferenced(n->cursor->clang));
}

member_list members_declared_with(program *p, const member *m) {
    member_list found = {0};
    cursor_list all = children_of(p, clang_getCursorSemanticParent(m->cursor->clang));
    for (size_t i = 0; i < all.count; i++)
        if (all.at[i].kind == CXCursor_FieldDecl && extent_of(all.at[i]).begin == m->extent.begin)
            PUSH(p, found, describe_member(p, all.at[i]));
    return found;
}

const type *canonical_type_of(program *p, const type *t) {
    return type_of(p, clang_getCanonicalType(t->parsed->clang));
}

const char *spaceless_typedef_of(program *p, const type *t) {
    CXCursor named = clang_getTypeDeclaration(t->parsed->clang);
    bool suits = named.kind == CXCursor_TypedefDecl &&
                 !clang_getAddressSpace(clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(named)));
    return suits ? keep_clang_string(p, clang_getCursorSpelling(named)) : NULL;
}

bool is_nameless(const type *t, unsigned *keyword_at) {
    CXCursor defined = clang_getTypeDeclaration(clang_getCanonicalType(t->parsed->clang));
    *keyword_at = extent_of(defined).begin;
    return clang_isDeclaration(defined.kind) && clang_Cursor_isAnonymous(defined);
}

bool holds_pointer(program *p, const type *t) {
    while (t->kind == T_ARRAY) t = t->element;
    member_list members = members_of(p, t);
    for (size_t i = 0; i < members.count; i++)
        if (holds_pointer(p, members.at[i].type)) return true;
    return is_pointer(t);
}
