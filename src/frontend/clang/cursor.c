#include "frontend/clang/cursor.h"

#include <string.h>

const cursor *keep_cursor(program *p, CXCursor clang) {
    cursor *kept = NEW(p, cursor);
    kept->clang = clang;
    return kept;
}

char *keep_clang_string(program *p, CXString string) {
    const char *bytes = clang_getCString(string);
    char *copy = bytes ? copy_text(p, bytes, strlen(bytes)) : copy_text(p, "", 0);
    clang_disposeString(string);
    return copy;
}

typedef struct {
    program *p;
    cursor_list found;
} collector;

static enum CXChildVisitResult collect(CXCursor clang, CXCursor parent, CXClientData data) {
    (void)parent;
    collector *c = data;
    PUSH(c->p, c->found, clang);
    return CXChildVisit_Continue;
}

cursor_list children_of(program *p, CXCursor parent) {
    collector c = {.p = p};
    clang_visitChildren(parent, collect, &c);
    return c.found;
}

unsigned offset_of(CXSourceLocation location) {
    unsigned offset;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

token extent_of(CXCursor clang) {
    CXSourceRange range = clang_getCursorExtent(clang);
    return (token){offset_of(clang_getRangeStart(range)), offset_of(clang_getRangeEnd(range))};
}

unsigned name_offset(CXCursor declared) { return offset_of(clang_getCursorLocation(declared)); }

bool evaluate_integer(CXCursor clang, int64_t *value) {
    CXEvalResult result = clang_Cursor_Evaluate(clang);
    if (!result) return false;
    bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = clang_EvalResult_isUnsignedInt(result) ? (int64_t)clang_EvalResult_getAsUnsigned(result)
                                                        : clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_integer;
}

/* clang_isCursorDefinition says no for a variable that follows anything else in its declaration. */
bool is_definition(CXCursor declared) { return clang_equalCursors(clang_getCursorDefinition(declared), declared); }
