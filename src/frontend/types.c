/* Sizes, alignments, address spaces and layouts, read once for each of libclang's types. */
#include "frontend/types.h"

#include <string.h>

enum { MOST_RUNS = 48 };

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
    if (!p->event_bytes || clang_getCanonicalType(leaf->clang).kind != CXType_OCLEvent) return;
    t->size = t == leaf ? p->event_bytes : t->count * t->element->size;
    t->align = p->event_bytes;
}

const type *type_of(program *p, CXType clang) {
    if (clang.kind == CXType_Invalid) return NULL;
    type *t = map_get(&p->types, clang.data, sizeof clang.data);
    if (t) return t;
    CXType canonical = clang_getCanonicalType(clang);
    t = NEW(p, type);
    *map_slot(p, &p->types, clang.data, sizeof clang.data) = t;
    t->kind = kind_of(canonical);
    t->clang = clang;
    t->space = clang_getAddressSpace(canonical);
    if (t->space > __CK_GENERIC) t->kind = T_UNKNOWN, t->space = 0;
    t->is_const = clang_isConstQualifiedType(canonical);
    t->is_volatile = clang_isVolatileQualifiedType(canonical);
    t->is_signed = is_signed(canonical);
    t->align = 1;
    if (t->kind != T_VOID && t->kind != T_UNKNOWN &&
        (t->kind != T_OPAQUE || canonical.kind == CXType_Atomic || canonical.kind == CXType_OCLEvent)) {
        t->size = positive(clang_Type_getSizeOf(clang));
        if (clang_Type_getAlignOf(clang) > 0) t->align = (unsigned)clang_Type_getAlignOf(clang);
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
                .clang = array->clang,
                .size = p->address_bits / 8,
                .align = p->address_bits / 8,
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
    return without(without(keep_clang_string(p, clang_getTypeSpelling(t->clang)), "__private"), "__generic");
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

static uint64_t end_of(const run_list *runs) {
    return runs->count ? runs->at[runs->count - 1].offset + runs->at[runs->count - 1].length : 0;
}

/* Runs are contiguous, so each reaches up to `end`. A type with too many has the rest as one loose run. */
static void extend(program *p, run_list *runs, unsigned kind, uint64_t end) {
    uint64_t begin = end_of(runs);
    if (end <= begin) return;
    if (runs->count >= MOST_RUNS) kind = RUN_LOOSE;
    if (runs->count && runs->at[runs->count - 1].kind == kind)
        runs->at[runs->count - 1].length += end - begin;
    else
        PUSH(p, *runs, (run){kind, begin, begin, end - begin});
}

typedef struct {
    program *p;
    LIST(CXCursor) fields;
} field_collector;

static enum CXVisitorResult collect_field(CXCursor field, CXClientData data) {
    field_collector *c = data;
    PUSH(c->p, c->fields, field);
    return CXVisit_Continue;
}

static void add_runs(program *p, const type *t, uint64_t offset, run_list *runs);

static void add_record_runs(program *p, const type *t, uint64_t offset, run_list *runs) {
    field_collector c = {.p = p};
    CXType canonical = clang_getCanonicalType(t->clang);
    clang_Type_visitFields(canonical, collect_field, &c);
    bool is_union = clang_getTypeDeclaration(canonical).kind == CXCursor_UnionDecl;
    uint64_t shared = t->size; /* the bytes that are written whichever member of a union is */
    for (size_t i = 0; i < c.fields.count; i++) {
        const type *member = type_of(p, clang_getCursorType(c.fields.at[i]));
        if (is_union) {
            run_list own = {0};
            add_runs(p, member, 0, &own);
            uint64_t length = own.count && own.at[0].kind == RUN_DATA ? own.at[0].length : 0;
            if (length < shared) shared = length;
        } else {
            uint64_t at = offset + positive(clang_Cursor_getOffsetOfField(c.fields.at[i])) / 8;
            extend(p, runs, RUN_PADDING, at);
            add_runs(p, member, at, runs);
        }
    }
    if (is_union) extend(p, runs, RUN_DATA, offset + shared);
    extend(p, runs, is_union ? RUN_LOOSE : RUN_PADDING, offset + t->size);
}

static void add_runs(program *p, const type *t, uint64_t offset, run_list *runs) {
    if (t->kind == T_RECORD) {
        add_record_runs(p, t, offset, runs);
    } else if (t->kind == T_VECTOR) {
        extend(p, runs, RUN_DATA, offset + t->count * t->element->size);
        extend(p, runs, RUN_PADDING, offset + t->size);
    } else if (t->kind == T_ARRAY) {
        run_list one = {0};
        add_runs(p, t->element, 0, &one);
        for (uint64_t i = 0; one.count > 1 && i < t->count && runs->count < MOST_RUNS; i++)
            add_runs(p, t->element, offset + i * t->element->size, runs);
        extend(p, runs, one.count == 1 ? one.at[0].kind : RUN_LOOSE, offset + t->size);
    } else {
        extend(p, runs, RUN_DATA, offset + t->size);
    }
}

void list_runs(program *p, const type *t, run_list *runs) { add_runs(p, t, 0, runs); }

bool holds_pointer(program *p, const type *t) {
    while (t->kind == T_ARRAY) t = t->element;
    field_collector c = {.p = p};
    if (t->kind == T_RECORD) clang_Type_visitFields(clang_getCanonicalType(t->clang), collect_field, &c);
    for (size_t i = 0; i < c.fields.count; i++)
        if (holds_pointer(p, type_of(p, clang_getCursorType(c.fields.at[i])))) return true;
    return is_pointer(t);
}
