/* Explains a failed build. The driver's log is the authority, where it has lines in a known form. Where it has none,
 * the front end looks for compile errors, or for local arrays that an assembler would refuse. */
#include "layer/launch/build_errors.h"

#include "base/json.h"
#include "layer/launch/hidden.h"
#include "layer/launch/local_memory.h"
#include "layer/settings.h"
#include "layer/state/names.h"
#include "layer/tell.h"
#include "report/hints.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ERRORS = 20, MOST_LOG_LINES = 12 };

#define DIGITS "0123456789"

typedef struct {
    const clpad_build_source *source;
    const json_t *units;
    cl_int error;
    unsigned told;
    char *main_name; /* of the first unit, found once */
} failure;

static void tell(failure *f, clpad_origin origin, unsigned line, const char *message, const char *detail) {
    bool is_main = !origin.path && !origin.unit && origin.header < 0;
    if (is_main && !f->main_name) f->main_name = clpad_source_name(f->source, origin);
    char *name = is_main ? NULL : clpad_source_name(f->source, origin);
    clpad_tell_failure(&(clpad_finding){.kind = "build-error",
                                        .place = {is_main ? f->main_name : name, line},
                                        .message = message,
                                        .detail = detail,
                                        .site = message,
                                        .fix = clpad_build_hint(message),
                                        .fields = {{.name = "status", .number = f->error}},
                                        .field_count = 1});
    f->told++;
    free(name);
}

static bool ends_with_path(const char *path, const char *tail) {
    size_t length = strlen(path), tail_length = strlen(tail);
    return length >= tail_length && !strcmp(path + length - tail_length, tail) &&
           (length == tail_length || path[length - tail_length - 1] == '/');
}

/* As in a #line directive, which the log's numbers then follow. */
static bool is_quoted_in_source(const failure *f, const char *path) {
    const char *text = json_string_value(json_object_get(json_array_get(f->units, 0), "source"));
    char *quoted = clpad_format("\"%s\"", path);
    bool is_quoted = text && quoted && strstr(text, quoted);
    free(quoted);
    return is_quoted;
}

/* Drivers call the program's own text "<kernel>", "1", or by a temporary file's name. */
static clpad_origin origin_of(const failure *f, const char *path) {
    const json_t *headers = json_object_get(json_array_get(f->units, 0), "headers");
    for (size_t i = 0; i < json_array_size(headers); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(headers, i), "name"));
        if (name && ends_with_path(path, name)) return (clpad_origin){.header = (int)i};
    }
    bool temporary = !path[strspn(path, DIGITS)] || strstr(path, "/tempfile") ||
                     (access(path, R_OK) && !is_quoted_in_source(f, path));
    return (clpad_origin){.path = temporary ? NULL : path, .header = -1};
}

/* Reads "FILE:LINE:COLUMN: error: TEXT", or PoCL's "error: FILE:LINE:COLUMN <Spelling=...>: TEXT". */
static void read_log_line(failure *f, char *line) {
    bool leading = clpad_starts_with(line, "error: ");
    char *file = leading ? line + strlen("error: ") : line;
    for (char *colon = file; (colon = strchr(colon, ':')); colon++) {
        char *column = colon + 1 + strspn(colon + 1, DIGITS);
        if (column == colon + 1 || *column != ':' || !strspn(column + 1, DIGITS)) continue;
        char *text = strstr(column, ": ");
        if (!text) return;
        text += 2;
        if (clpad_starts_with(text, "fatal ")) text += strlen("fatal ");
        if (!leading && !clpad_starts_with(text, "error: ")) return;
        *colon = '\0';
        tell(f, origin_of(f, file), (unsigned)strtoul(colon + 1, NULL, 10), leading ? text : text + strlen("error: "),
             NULL);
        return;
    }
}

static void read_log(failure *f, const char *log) {
    char *copy = strdup(log), *rest = copy;
    for (char *line; f->told < MOST_ERRORS && (line = strsep(&rest, "\r\n"));) read_log_line(f, line);
    free(copy);
}

static void read_diagnostics(failure *f, const json_t *reply) {
    const json_t *diagnostics = json_object_get(reply, "diagnostics");
    for (size_t i = 0; i < json_array_size(diagnostics) && f->told < MOST_ERRORS; i++) {
        const json_t *diagnostic = json_array_get(diagnostics, i);
        size_t index = (size_t)json_integer_value(json_object_get(diagnostic, "file"));
        const json_t *file = json_array_get(json_object_get(reply, "files"), index);
        const json_t *header = json_object_get(file, "header");
        char *path = clpad_json_read_string(json_object_get(file, "path"));
        char *message = clpad_json_read_string(json_object_get(diagnostic, "message"));
        clpad_origin origin = {.path = path && *path ? path : NULL,
                               .unit = (size_t)json_integer_value(json_object_get(file, "unit")),
                               .header = json_is_integer(header) ? (int)json_integer_value(header) : -1};
        tell(f, origin, (unsigned)json_integer_value(json_object_get(diagnostic, "line")), message, NULL);
        free(message);
        free(path);
    }
}

static void consult_front_end(failure *f, clpad_device_state *state) {
    clpad_inquiry inquiry;
    clpad_inquiry_begin(&inquiry, state, f->source, NULL);
    while (clpad_inquiry_revise(&inquiry)) continue;
    read_diagnostics(f, inquiry.reply);
    const json_t *kernels = f->told ? NULL : json_object_get(inquiry.reply, "kernels");
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        clpad_twin_plan *plan = clpad_twin_plan_read(json_array_get(kernels, i));
        if (!plan) continue;
        f->told += clpad_report_static_memory(state, f->source, plan);
        clpad_twin_plan_free(plan);
    }
    clpad_inquiry_end(&inquiry);
}

static void tell_without_lines(failure *f, bool bad_options, char *log) {
    char *end = log;
    for (int line = 0; end && line < MOST_LOG_LINES; line++) end = strchr(end + (*end != '\0'), '\n');
    if (end) *end = '\0';
    const json_t *options = f->error == CL_INVALID_LINKER_OPTIONS
                                ? json_object_get(f->source->record, "link_options")
                                : json_object_get(json_array_get(f->units, 0), "options");
    char *given = clpad_json_read_string(options);
    char *message = bad_options ? clpad_format("the driver refused the options '%s'", given ? given : "")
                                : clpad_format("the program did not %s (error %d)",
                                               f->error == CL_LINK_PROGRAM_FAILURE ? "link" : "build", f->error);
    tell(f, (clpad_origin){.header = -1}, 0, message, log && *log ? log : NULL);
    free(message);
    free(given);
}

void clpad_report_build(clpad_program_record *program, cl_device_id device, const clpad_build_source *source,
                        cl_int error) {
    failure f = {.source = source, .units = json_object_get(source->record, "units"), .error = error};
    if (!clpad_settings.checks_launches || (program && clpad_source_is_trial(program->handle))) return;
    bool bad_options =
        error == CL_INVALID_BUILD_OPTIONS || error == CL_INVALID_COMPILER_OPTIONS || error == CL_INVALID_LINKER_OPTIONS;
    char *log = program ? clpad_program_log(program->handle, device) : NULL;
    if (log && !bad_options) read_log(&f, log);
    clpad_device_state *state =
        program && !f.told && !bad_options ? clpad_hidden_enter(program->context, device) : NULL;
    if (state) {
        consult_front_end(&f, state);
        clpad_hidden_leave(state);
    }
    if (!f.told) tell_without_lines(&f, bad_options, log);
    free(f.main_name);
    free(log);
}
