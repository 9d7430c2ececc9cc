/* Hands the preprocessed text to libclang, in the device's dialect and with every extension's builtins. */
#include "frontend/parse.h"

#include "frontend/lower/origins.h"
#include "frontend/macros.h"
#include "frontend/preprocess.h"
#include "frontend/toolchain.h"

#include <string.h>

extern const char clpad_parser_prelude[];

typedef struct {
    program *p;
    cursor_list found;
} collector;

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    collector *c = data;
    PUSH(c->p, c->found, cursor);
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

token extent_of(CXCursor cursor) {
    CXSourceRange range = clang_getCursorExtent(cursor);
    return (token){offset_of(clang_getRangeStart(range)), offset_of(clang_getRangeEnd(range))};
}

size_t token_from(const unit *u, unsigned offset) {
    size_t low = 0, high = u->tokens.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (u->tokens.at[middle].begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool token_is(const unit *u, size_t index, const char *text) {
    if (index >= u->tokens.count) return false;
    token t = u->tokens.at[index];
    return t.end - t.begin == strlen(text) && !memcmp(u->text + t.begin, text, t.end - t.begin);
}

const char *token_text(program *p, const unit *u, size_t index) {
    token t = u->tokens.at[index];
    return copy_text(p, u->text + t.begin, t.end - t.begin);
}

size_t closing_token(const unit *u, size_t index) {
    for (int depth = 0; index + 1 < u->tokens.count; index++) {
        char c = u->text[u->tokens.at[index].begin];
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        if (depth <= 0) break;
    }
    return index;
}

size_t end_of_item(const unit *u, size_t index) {
    while (index + 1 < u->tokens.count && !strchr(",;)]}", u->text[u->tokens.at[index].begin]))
        index = closing_token(u, index) + 1;
    return index < u->tokens.count ? index : u->tokens.count - 1;
}

static bool takes_parentheses(const unit *u, size_t at) {
    return token_is(u, at, "__attribute__") || token_is(u, at, "__typeof__") || token_is(u, at, "__typeof") ||
           token_is(u, at, "_Alignas") || token_is(u, at, "_Atomic");
}

size_t end_of_specifiers(const unit *u, unsigned begin, unsigned name_at) {
    size_t at = token_from(u, begin);
    for (; u->tokens.at[at].begin < name_at && !token_is(u, at, "*") && !token_is(u, at, "("); at++)
        at = closing_token(u, at + takes_parentheses(u, at));
    return at;
}

static bool is_in_text(const unit *u, CXSourceLocation location) {
    CXFile file;
    clang_getFileLocation(location, &file, NULL, NULL, NULL);
    /* Not clang_File_isEqual, for which all files that exist only in memory are the same. */
    return file == clang_getFile(u->parsed, "/clpad/unit.cl");
}

static void list_tokens(program *p, unit *u) {
    CXFile file = clang_getFile(u->parsed, "/clpad/unit.cl");
    CXSourceRange all = clang_getRange(clang_getLocationForOffset(u->parsed, file, 0),
                                       clang_getLocationForOffset(u->parsed, file, (unsigned)u->length));
    CXToken *tokens;
    unsigned count;
    clang_tokenize(u->parsed, all, &tokens, &count);
    u->tokens.at = allocate(p, count + 1, sizeof *u->tokens.at);
    u->tokens.count = u->tokens.capacity = count + 1;
    for (unsigned i = 0; i < count; i++) {
        CXSourceRange range = clang_getTokenExtent(u->parsed, tokens[i]);
        u->tokens.at[i] = (token){offset_of(clang_getRangeStart(range)), offset_of(clang_getRangeEnd(range))};
    }
    u->tokens.at[count] = (token){(unsigned)u->length, (unsigned)u->length};
    clang_disposeTokens(u->parsed, tokens, count);
}

static void list_declarations(program *p, unit *u) {
    cursor_list all = children_of(p, clang_getTranslationUnitCursor(u->parsed));
    for (size_t i = 0; i < all.count; i++) {
        CXCursor cursor = all.at[i];
        if (!is_in_text(u, clang_getCursorLocation(cursor))) continue;
        if (cursor.kind == CXCursor_VarDecl) PUSH(p, u->globals, cursor);
        if (cursor.kind != CXCursor_FunctionDecl) continue;
        token extent = extent_of(cursor);
        declaration d = {cursor, extent.begin, offset_of(clang_getCursorLocation(cursor)), 0, extent.end};
        cursor_list parts = children_of(p, cursor);
        if (parts.count && parts.at[parts.count - 1].kind == CXCursor_CompoundStmt)
            d.body_begin = extent_of(parts.at[parts.count - 1]).begin;
        PUSH(p, u->declarations, d);
    }
}

/* Only NVIDIA's own target knows the operands of inline PTX. */
static const char *target_of(const program *p, const unit *u) {
    for (const char *at = u->text; (at = strstr(at, "asm")); at++)
        if (strchr("_( \t\n", at[strlen("asm")])) return p->address_bits == 32 ? "nvptx" : "nvptx64";
    return p->address_bits == 32 ? "spir" : "spir64";
}

static bool run_parser(program *p, unit *u, const char *error_limit) {
    const char *arguments[] = {
        "-x",
        "cl",
        u->standard,
        "-target",
        target_of(p, u),
        "-D__SPIR__", /* for which clang's header declares every extension */
        "-isystem",
        clang_header_folder(p),
        "-Xclang",
        u->generic ? "-cl-ext=+all"
                   : "-cl-ext=+all,-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue",
        "-fasm",
        "-Wno-everything",
        error_limit,
        "-fbracket-depth=1024",
        strstr(u->options, "-cl-single-precision-constant") ? "-cl-single-precision-constant" : "-w",
        "-include",
        "/clpad/prelude.h"};
    struct CXUnsavedFile files[] = {{"/clpad/unit.cl", u->text, u->length},
                                    {"/clpad/prelude.h", clpad_parser_prelude, strlen(clpad_parser_prelude)}};
    if (clang_parseTranslationUnit2(p->index, files[0].Filename, arguments, CLPAD_COUNT_OF(arguments), files,
                                    CLPAD_COUNT_OF(files), CXTranslationUnit_None, &u->parsed))
        refuse(p, NULL, "libclang failed on the source");
    bool clean = true;
    for (unsigned i = 0; i < clang_getNumDiagnostics(u->parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(u->parsed, i);
        clean &= clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error;
        clang_disposeDiagnostic(diagnostic);
    }
    return clean;
}

static void list_errors(program *p, unit *u) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(u->parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(u->parsed, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
            const char *message = keep_clang_string(p, clang_getDiagnosticSpelling(diagnostic));
            place where = place_at(u, offset_of(location));
            if (!is_in_text(u, location)) where.line = 0;
            add_diagnostic(p, where, message);
            /* It may be a macro of this device's. */
            if (where.line && strstr(message, "undeclared identifier"))
                assume_name_undefined(p, u, token_text(p, u, token_from(u, offset_of(location))));
        }
        clang_disposeDiagnostic(diagnostic);
    }
}

bool try_parse(program *p, unit *u) {
    clang_disposeTranslationUnit(u->parsed);
    u->parsed = NULL;
    bool clean = run_parser(p, u, "-ferror-limit=0");
    list_tokens(p, u);
    return clean;
}

void finish_parse(program *p, unit *u) {
    list_declarations(p, u);
    list_errors(p, u);
}

bool parse(program *p, unit *u) {
    restore_origins(p, u);
    bool clean = run_parser(p, u, "-ferror-limit=20");
    list_tokens(p, u);
    finish_parse(p, u);
    return clean;
}
