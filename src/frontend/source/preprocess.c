/* Runs clang's preprocessor with the device's macros in place of its own, so that every access stands in the text
 * where it can be rewritten. Line markers become a table of places. The preprocessor leaves the operand of
 * `#pragma unroll` alone although its definition vanishes, so a second pass over just the macros expands it.
 * Markers obey #line, so where there is one, the places come from a pass over copies that have none. */
#include "frontend/source/preprocess.h"

#include "base/files.h"
#include "base/json.h"
#include "frontend/clang/toolchain.h"
#include "frontend/source/macros.h"
#include "frontend/source/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_INCLUDE = 256 << 20 };
#define PRAGMA_MARK "__ck_pragma "

/* A file as clang names it. */
typedef struct {
    size_t file;
    const char *name;
    const char *copy; /* without its #line directives; NULL if it has none */
} input;

/* One level of #include. */
typedef struct {
    const input *input;
    unsigned line;
} frame;

typedef struct {
    program *p;
    unit *u;
    map inputs;
    LIST(const input *) renumbered;
    const input *main;
    const char *shim;
    macro_uses uses;
    LIST(frame) stack;
} reader;

void add_diagnostic(program *p, place where, const char *message) {
    json_array_append_new(p->diagnostics, json_pack("{sIsIso}", "file", (json_int_t)where.file, "line",
                                                    (json_int_t)where.line, "message", clpad_json_string(message)));
}

static void write_temporary(program *p, const char *path, const char *bytes, size_t length) {
    const char *folder = copy_text(p, path, (size_t)(strrchr(path, '/') - path));
    if (!clpad_make_folders(folder) || !clpad_write_file(path, bytes, length, 0600))
        refuse(p, NULL, "cannot write %s: %s", path, strerror(errno));
}

static const input *add_input(reader *r, const char *name, clpad_origin file, const clpad_text *text) {
    input *added = NEW(r->p, input);
    *added = (input){r->p->files.count, name, NULL};
    line_directives lines = scan_directives(r->p, clpad_text_string(text), text->length, &r->uses);
    if (lines.count) {
        char *bytes = copy_text(r->p, text->data, text->length);
        for (const token *line = lines.at; line < lines.at + lines.count; line++)
            for (char *c = bytes + line->begin; c < bytes + line->end; c++) *c = *c == '\n' ? '\n' : ' ';
        added->copy = format(r->p, "%s/copies/%zu.cl", r->p->folder, added->file);
        write_temporary(r->p, added->copy, bytes, text->length);
        PUSH(r->p, r->renumbered, added);
    }
    PUSH(r->p, r->p->files, file);
    *map_slot(r->p, &r->inputs, name, strlen(name)) = added;
    if (text->length && memmem(text->data, text->length, "__has_include", 13)) r->p->self_contained = false;
    return added;
}

static const input *add_request_text(reader *r, const char *path, const json_t *source, int header) {
    clpad_text text = {0};
    clpad_json_read_bytes(source, &text);
    write_temporary(r->p, path, clpad_text_string(&text), text.length);
    const input *added = add_input(r, path, (clpad_origin){.unit = r->u->index, .header = header}, &text);
    clpad_text_free(&text);
    return added;
}

static const input *find_input(reader *r, const char *name) {
    if (is(name, "<stdin>")) return r->main;
    if (*name == '<' || is(name, r->shim)) return NULL;
    char *real = realpath(name, NULL);
    const char *path = real ? copy_text(r->p, real, strlen(real)) : name;
    free(real);
    const input *known = map_get(&r->inputs, path, strlen(path));
    if (known) return known;
    clpad_text text = {0};
    if (clpad_read_file(path, LARGEST_INCLUDE, &text)) {
        r->p->self_contained = false;
        known = add_input(r, path, (clpad_origin){.path = path, .unit = r->u->index, .header = -1}, &text);
    }
    clpad_text_free(&text);
    return known;
}

/* A header's name may climb with "..", so the headers lie deep enough in the temporary folder. */
static const char *header_folder(reader *r, const json_t *headers) {
    const char *folder = format(r->p, "%s/headers%zu", r->p->folder, r->u->index);
    for (size_t i = 0; i < json_array_size(headers); i++) {
        const char *name = keep_json_string(r->p, json_object_get(json_array_get(headers, i), "name"));
        for (const char *at = name; (at = strstr(at, "..")); at += 2) folder = format(r->p, "%s/_", folder);
    }
    clpad_make_folders(folder);
    /* The first of several headers with one name counts. */
    for (size_t i = json_array_size(headers); i--;) {
        const json_t *header = json_array_get(headers, i);
        const char *path = format(r->p, "%s/%s", folder, keep_json_string(r->p, json_object_get(header, "name")));
        const input *added = add_request_text(r, path, json_object_get(header, "source"), (int)i);
        char *real = realpath(path, NULL);
        if (real) *map_slot(r->p, &r->inputs, real, strlen(real)) = (void *)added;
        free(real);
    }
    return folder;
}

/* Reads the C string literal at *at. */
static const char *read_quoted(program *p, const char **at) {
    clpad_text text = {0};
    const char *c = *at + 1;
    for (; *c && *c != '"'; c++) {
        char byte = *c;
        if (byte == '\\' && isdigit((unsigned char)c[1]) && c[2] && c[3]) {
            byte = (char)((c[1] & 7) << 6 | (c[2] & 7) << 3 | (c[3] & 7));
            c += 3;
        } else if (byte == '\\' && c[1]) {
            c++;
            byte = (char)(*c == 'n' ? '\n' : *c == 't' ? '\t' : *c);
        }
        clpad_text_append(&text, &byte, 1);
    }
    *at = c + (*c == '"');
    return keep_text(p, &text);
}

/* `# 12 "name" 1` enters a file, `2` returns to one, and no flag skips lines. */
static void follow_marker(reader *r, const char *line) {
    char *end;
    long claimed = strtol(line + 2, &end, 10);
    const char *at = end + 1, *name = read_quoted(r->p, &at);
    if (clpad_starts_with(at, " 1")) PUSH(r->p, r->stack, (frame){.input = find_input(r, name)});
    if (clpad_starts_with(at, " 2") && r->stack.count > 1) r->stack.count--;
    r->stack.at[r->stack.count - 1].line = (unsigned)claimed;
}

static const char *unroll_operand(const char *line) {
    if (!clpad_starts_with(line, "#pragma unroll")) return NULL;
    line += strlen("#pragma unroll");
    for (const char *c = line; *c && *c != '\n'; c++)
        if (isalpha((unsigned char)*c) || *c == '_') return line;
    return NULL;
}

static bool is_definition(const char *line) {
    return clpad_starts_with(line, "#define ") || clpad_starts_with(line, "#undef ");
}

static const char *after_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static string_list common_arguments(const reader *r) {
    const char *const fixed[] = {
        "-E",      "-x",           "cl",      "-undef", "-cl-no-stdinc",          "-nostdinc",        "-Wno-everything",
        "-Xclang", "-cl-ext=-all", "-target", "spir64", "-fno-caret-diagnostics", "-fno-show-column", r->u->standard};
    string_list arguments = {0};
    for (size_t i = 0; i < CLPAD_COUNT_OF(fixed); i++) PUSH(r->p, arguments, fixed[i]);
    return arguments;
}

/* The operands of the unroll pragmas that name something, expanded, each after a PRAGMA_MARK. */
static const char *expand_pragmas(reader *r, const char *output) {
    clpad_text text = {0}, expanded = {0}, errors = {0};
    bool any = false;
    for (const char *line = output; *line; line = after_line(line)) {
        const char *operand = unroll_operand(line), *from = operand ? operand : line;
        if (operand) clpad_text_puts(&text, PRAGMA_MARK);
        if (operand || is_definition(line)) clpad_text_append(&text, from, (size_t)(after_line(line) - from));
        any |= operand != NULL;
    }
    if (any) {
        const char *path = format(r->p, "%s/pragmas.cl", r->p->folder);
        write_temporary(r->p, path, text.data, text.length);
        string_list arguments = common_arguments(r);
        PUSH(r->p, arguments, path);
        run_clang(r->p, &arguments, NULL, &expanded, &errors);
    }
    clpad_text_free(&text);
    clpad_text_free(&errors);
    return keep_text(r->p, &expanded);
}

static bool is_marker(const char *line) { return line[0] == '#' && line[1] == ' ' && isdigit((unsigned char)line[2]); }

static bool is_code(const char *line) {
    return !is_marker(line) && !is_definition(line) && line[strspn(line, " \t")] != '\n';
}

static void read_places(reader *r, const char *output) {
    r->stack.count = r->u->places.count = 0;
    const size_t main_file = r->main->file;
    PUSH(r->p, r->stack, (frame){.input = r->main});
    for (const char *line = output; *line; line = after_line(line)) {
        frame *top = &r->stack.at[r->stack.count - 1];
        if (is_code(line)) PUSH(r->p, r->u->places, (place){top->input ? top->input->file : main_file, top->line});
        top->line++;
        if (is_marker(line)) follow_marker(r, line);
    }
}

static void read_text(reader *r, const char *output) {
    const char *pragmas = expand_pragmas(r, output);
    clpad_text text = {0};
    for (const char *line = output; *line; line = after_line(line)) {
        if (!is_code(line)) continue;
        PUSH(r->p, r->u->line_starts, (unsigned)text.length);
        const char *from = line, *mark = unroll_operand(line) ? strstr(pragmas, PRAGMA_MARK) : NULL;
        if (mark) {
            clpad_text_puts(&text, "#pragma unroll ");
            from = pragmas = mark + strlen(PRAGMA_MARK);
        }
        clpad_text_append(&text, from, (size_t)(after_line(from) - from));
    }
    r->u->length = text.length;
    r->u->text = keep_text(r->p, &text);
}

/* Lines of the form "file:line: error: message". */
static void read_errors(reader *r, const char *errors) {
    size_t before = json_array_size(r->p->diagnostics);
    for (const char *at = errors; *at; at = after_line(at)) {
        char *line = copy_text(r->p, at, strcspn(at, "\n"));
        char *mark = strstr(line, ": fatal error: ");
        if (!mark) mark = strstr(line, ": error: ");
        if (!mark) continue;
        const char *message = strstr(mark, "error: ") + strlen("error: ");
        *mark = '\0';
        char *colon = strrchr(line, ':');
        if (colon) *colon = '\0';
        bool in_copy = r->main->copy && is(line, r->main->copy);
        const input *from = !colon ? NULL : in_copy ? r->main : find_input(r, line);
        add_diagnostic(r->p,
                       from ? (place){from->file, (unsigned)strtoul(colon + 1, NULL, 10)} : (place){r->main->file, 0},
                       message);
    }
    if (json_array_size(r->p->diagnostics) == before)
        add_diagnostic(r->p, (place){r->main->file, 0}, "the preprocessor failed");
}

/* The dialect is what the device's compiler does, which need not be what it reports. */
static const char *choose_standard(program *p, const unit *u, const char *asked) {
    const json_t *macro = json_object_get(json_object_get(u->request, "macros"), "__OPENCL_C_VERSION__");
    long version = strtol(keep_json_string(p, macro), NULL, 10);
    if (!version && asked && strlen(asked) == strlen("CL1.2")) version = 100 * (asked[2] - '0') + 10 * (asked[4] - '0');
    if (asked && strstr(asked, "++")) refuse(p, NULL, "C++ for OpenCL is not supported");
    if (version == 200) return "-cl-std=CL2.0";
    if (version >= 300 || u->generic) return "-cl-std=CL3.0";
    return version == 100 || version == 110 ? "-cl-std=CL1.1" : "-cl-std=CL1.2";
}

/* OpenCL puts a program's own headers first. Not every driver does. */
static void refuse_rival_headers(reader *r, const string_list *folders) {
    const json_t *headers = json_object_get(r->u->request, "headers");
    for (size_t i = 0; i < json_array_size(headers); i++) {
        const char *name = keep_json_string(r->p, json_object_get(json_array_get(headers, i), "name"));
        const char *own = keep_json_string(r->p, json_object_get(json_array_get(headers, i), "source"));
        for (size_t k = 0; k <= folders->count; k++) {
            const char *path = format(r->p, "%s/%s", k < folders->count ? folders->at[k] : ".", name);
            clpad_text rival = {0};
            bool found = clpad_read_file(path, LARGEST_INCLUDE, &rival);
            r->p->self_contained &= !found;
            if (!is(keep_text(r->p, &rival), own) && found)
                refuse(r->p, NULL, "the driver may have taken '%s' for the program's own header of that name", path);
        }
    }
}

/* The layer has found out where the driver looks into the working folder. */
static bool searches(const unit *u, const char *where) {
    return json_is_true(json_object_get(json_object_get(u->request, "working_folder"), where));
}

static string_list search_arguments(reader *r, const build_options *options) {
    program *p = r->p;
    string_list arguments = common_arguments(r);
    PUSH(p, arguments, "-dD");
    PUSH(p, arguments, "-Wundef");
    PUSH(p, arguments, format(p, "-fmacro-prefix-map=%s/=", p->folder));
    PUSH(p, arguments, format(p, "-I%s", header_folder(r, json_object_get(r->u->request, "headers"))));
    if (searches(r->u, "first")) PUSH(p, arguments, "-I.");
    for (size_t i = 0; i < options->include_folders.count; i++) {
        const char *folder = options->include_folders.at[i];
        PUSH(p, arguments, format(p, "-I%s%s", *folder == '/' ? "" : "./", folder));
    }
    PUSH(p, arguments, "-I.");
    if (options->own_folder) PUSH(p, arguments, format(p, "-iquote%s", options->own_folder));
    PUSH(p, arguments, format(p, "--include=%s", r->shim));
    for (size_t i = 0; i < options->forced_includes.count; i++)
        PUSH(p, arguments, format(p, "--include=%s", options->forced_includes.at[i]));
    return arguments;
}

typedef struct {
    const char *output, *messages;
    bool clean;
} pass;

/* For clang, standard input lies in the working folder. */
static pass run_pass(reader *r, string_list arguments, const char *source) {
    bool is_beside = searches(r->u, "beside_source");
    PUSH(r->p, arguments, is_beside ? "-" : source);
    clpad_text output = {0}, errors = {0};
    bool clean = run_clang(r->p, &arguments, is_beside ? source : NULL, &output, &errors);
    pass done = {keep_text(r->p, &output), keep_text(r->p, &errors), clean};
    read_places(r, done.output);
    return done;
}

static pass run_without_line_directives(reader *r, string_list arguments) {
    for (size_t i = 0; i < r->renumbered.count; i++) {
        const input *file = r->renumbered.at[i];
        const char *remap[] = {"-Xclang", "-remap-file", "-Xclang", format(r->p, "%s;%s", file->name, file->copy)};
        for (size_t k = 0; file != r->main && k < CLPAD_COUNT_OF(remap); k++) PUSH(r->p, arguments, remap[k]);
    }
    return run_pass(r, arguments, r->main->copy ? r->main->copy : r->main->name);
}

bool preprocess(program *p, unit *u) {
    build_options options = read_options(p, keep_json_string(p, json_object_get(u->request, "options")));
    u->options = options.rest;
    u->generic = json_is_true(json_object_get(u->request, "generic"));
    u->standard = choose_standard(p, u, options.standard);

    reader r = {.p = p, .u = u, .shim = format(p, "%s/device%zu.h", p->folder, u->index)};
    const char *path = format(p, "%s/source%zu/program.cl", p->folder, u->index);
    r.main = add_request_text(&r, path, json_object_get(u->request, "source"), -1);
    clpad_text shim = {0}, given = {0};
    for (size_t i = 0; i < options.directives.count; i++) clpad_text_printf(&given, "%s\n\n", options.directives.at[i]);
    scan_directives(p, clpad_text_string(&given), given.length, &r.uses);
    write_device_macros(p, u, &shim);
    clpad_text_puts(&shim, keep_text(p, &given));
    write_temporary(p, r.shim, shim.data, shim.length);
    clpad_text_free(&shim);

    refuse_rival_headers(&r, &options.include_folders);
    string_list arguments = search_arguments(&r, &options);
    pass text = run_pass(&r, arguments, path),
         lines = r.renumbered.count ? run_without_line_directives(&r, arguments) : text;
    read_text(&r, text.output);
    assume_undefined(p, u, &r.uses);
    assume_answers(p, u, text.messages);
    if (text.clean && u->places.count != u->line_starts.count)
        refuse(p, NULL, "what is compiled depends on the line numbers that #line sets");
    if (text.clean) return true;
    u->line_starts.count = u->places.count = 0;
    read_errors(&r, lines.clean ? text.messages : lines.messages);
    p->self_contained = false; /* a missing file may appear */
    return false;
}
