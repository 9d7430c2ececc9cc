/* Hands the preprocessed text to libclang, in the device's dialect and with every extension's builtins. */
#include "frontend/clang/parse.h"

#include "frontend/clang/cursor.h"
#include "frontend/clang/extensions.h"
#include "frontend/clang/toolchain.h"

#include <string.h>

extern const char clpad_parser_prelude[];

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

void list_declarations(program *p, unit *u) {
    cursor_list all = children_of(p, clang_getTranslationUnitCursor(u->parsed));
    for (size_t i = 0; i < all.count; i++) {
        CXCursor part = all.at[i];
        if (!is_in_text(u, clang_getCursorLocation(part))) continue;
        if (part.kind == CXCursor_VarDecl) PUSH(p, u->globals, keep_cursor(p, part));
        if (part.kind != CXCursor_FunctionDecl) continue;
        token extent = extent_of(part);
        declaration d = {keep_cursor(p, part), extent.begin, name_offset(part), 0, extent.end};
        cursor_list parts = children_of(p, part);
        if (parts.count && parts.at[parts.count - 1].kind == CXCursor_CompoundStmt)
            d.body_begin = extent_of(parts.at[parts.count - 1]).begin;
        PUSH(p, u->declarations, d);
    }
}

/* Only AMD's target has short pointers beside long ones, and only NVIDIA's knows the operands of inline PTX. */
static const char *target_of(const program *p, const unit *u) {
    if (p->pointer_bytes[__CK_LOCAL] < p->pointer_bytes[__CK_GLOBAL]) return "amdgcn";
    for (const char *at = u->text; (at = strstr(at, "asm")); at++)
        if (strchr("_( \t\n", at[strlen("asm")])) return p->address_bits == 32 ? "nvptx" : "nvptx64";
    return p->address_bits == 32 ? "spir" : "spir64";
}

static void run_parser(program *p, unit *u, const char *error_limit) {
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
        p->only_reads ? "-Wuninitialized" : "-w",
        error_limit,
        "-fbracket-depth=1024",
        strstr(u->options, "-cl-single-precision-constant") ? "-cl-single-precision-constant" : "-fasm",
        "-include",
        "/clpad/prelude.h"};
    const char *prelude = u->extensions ? format(p, "%s%s", clpad_parser_prelude, u->extensions) : clpad_parser_prelude;
    struct CXUnsavedFile files[] = {{"/clpad/unit.cl", u->text, u->length},
                                    {"/clpad/prelude.h", prelude, strlen(prelude)}};
    CXTranslationUnit parsed;
    if (clang_parseTranslationUnit2(p->parser, files[0].Filename, arguments, CLPAD_COUNT_OF(arguments), files,
                                    CLPAD_COUNT_OF(files), CXTranslationUnit_None, &parsed))
        refuse(p, NULL, "libclang failed on the source");
    u->parsed = parsed;
}

error_list parse(program *p, unit *u, unsigned limit) {
    if (!p->parser) p->parser = clang_createIndex(0, 0);
    clang_disposeTranslationUnit(u->parsed);
    u->parsed = NULL;
    run_parser(p, u, format(p, "-ferror-limit=%u", limit));
    list_tokens(p, u);
    error_list errors = {0};
    for (unsigned i = 0; i < clang_getNumDiagnostics(u->parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(u->parsed, i);
        CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            PUSH(p, errors,
                 (parse_error){keep_clang_string(p, clang_getDiagnosticSpelling(diagnostic)), offset_of(location),
                               is_in_text(u, location)});
        clang_disposeDiagnostic(diagnostic);
    }
    return errors.count && !u->extensions && (u->extensions = declare_extensions(p, u)) ? parse(p, u, limit) : errors;
}

error_list unset_variables_in(program *p, const unit *u, unsigned from, unsigned to) {
    error_list found = {0};
    for (unsigned i = 0; i < clang_getNumDiagnostics(u->parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(u->parsed, i);
        CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        unsigned offset = offset_of(location);
        if (clang_getDiagnosticSeverity(diagnostic) == CXDiagnostic_Warning && is_in_text(u, location) &&
            offset >= from && offset < to &&
            strstr(keep_clang_string(p, clang_getDiagnosticOption(diagnostic, NULL)), "uninitialized"))
            PUSH(p, found, (parse_error){keep_clang_string(p, clang_getDiagnosticSpelling(diagnostic)), offset, true});
        clang_disposeDiagnostic(diagnostic);
    }
    return found;
}

void close_parser(program *p) {
    for (size_t i = 0; i < p->units.count; i++) clang_disposeTranslationUnit(p->units.at[i]->parsed);
    if (p->parser) clang_disposeIndex(p->parser);
}
