/* clpad compile: rewrites a file's run-time-sized arrays ahead of time, for libclpad to run. */
#include "base/files.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/eviction.h"
#include "cli/request.h"
#include "library/plan/manifest.h"
#include "report/escape.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void print_line(const char *file, json_int_t line, const char *severity, const char *message) {
    clpad_text text = {0};
    clpad_puts_visible(&text, file);
    if (line) clpad_text_printf(&text, ":%" JSON_INTEGER_FORMAT, line);
    clpad_text_printf(&text, ": %s: ", severity);
    clpad_puts_visible(&text, message ? message : "out of memory");
    fprintf(stderr, "%s\n", clpad_text_string(&text));
    clpad_text_free(&text);
}

/* The caller frees it. Empty for the input itself. */
static char *included_path(const json_t *reply, size_t file) {
    return clpad_json_read_string(json_object_get(json_array_get(json_object_get(reply, "files"), file), "path"));
}

static size_t print_errors(const json_t *reply, const char *input) {
    const json_t *errors = json_object_get(reply, "diagnostics");
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const json_t *error = json_array_get(errors, i);
        char *path = included_path(reply, (size_t)json_integer_value(json_object_get(error, "file")));
        char *message = clpad_json_read_string(json_object_get(error, "message"));
        print_line(path && *path ? path : input, json_integer_value(json_object_get(error, "line")), "error", message);
        free(message);
        free(path);
    }
    return json_array_size(errors);
}

static bool is_device_macro(const char *name) {
    static const char *const prefixes[] = {"__", "cl_", "cles_", "FP_FAST_"};
    bool found = false;
    for (size_t i = 0; i < CLPAD_COUNT_OF(prefixes); i++) found |= clpad_starts_with(name, prefixes[i]);
    return found && !clpad_starts_with(name, "__has_") && strcmp(name, "__VA_ARGS__") != 0;
}

static void warn_of_device_macros(const json_t *request, const json_t *reply, const char *input) {
    const json_t *macros = json_object_get(json_array_get(json_object_get(request, "units"), 0), "macros");
    const json_t *tested = json_object_get(reply, "tested");
    for (size_t i = 0; i < json_array_size(tested); i++) {
        const char *name = json_string_value(json_array_get(tested, i));
        if (!name || !is_device_macro(name)) continue;
        const char *value = json_string_value(json_object_get(macros, name));
        char *message = clpad_format("'%s' depends on the device, and the output takes it to be %s on all; choose with "
                                     "-D or -U",
                                     name, value ? value : "undefined");
        print_line(input, 0, "warning", message);
        free(message);
    }
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && !stat(a, &first) && !stat(b, &second) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool write_output(const json_t *reply, const char *input, const char *output) {
    bool is_source = is_same_file(input, output);
    for (size_t i = 0; i < json_array_size(json_object_get(reply, "files")); i++) {
        char *path = included_path(reply, i);
        is_source |= is_same_file(path, output);
        free(path);
    }
    if (is_source) return clpad_complain("'%s' is a source of this compilation, so it cannot be the output", output);
    clpad_text text = {0};
    clpad_json_read_bytes(json_object_get(reply, "source"), &text);
    /* Renaming a new file over a link or a device would replace it. */
    struct stat status;
    char *real = realpath(output, NULL);
    bool to_stdout = !strcmp(output, "-");
    FILE *special = !to_stdout && !stat(output, &status) && !S_ISREG(status.st_mode) ? fopen(output, "w") : NULL;
    FILE *stream = to_stdout ? stdout : special;
    bool written = !text.failed && (stream ? clpad_write_all(fileno(stream), text.data, text.length)
                                           : clpad_write_file(real ? real : output, text.data, text.length, 0666));
    if (!written) clpad_complain("cannot write '%s': %s", output, strerror(errno));
    if (special) fclose(special);
    free(real);
    clpad_text_free(&text);
    return written;
}

static json_t *make_request(const char *input, const clpad_command_line *options) {
    json_t *request = clpad_request_for_file("lower", input, options);
    const char *source =
        json_string_value(json_object_get(json_array_get(json_object_get(request, "units"), 0), "source"));
    if (source && clpad_is_compiled(source)) {
        clpad_complain("'%s' is already the output of clpad compile", input);
        json_decref(request);
        return NULL;
    }
    json_object_set_new(request, "names", json_pack("[o]", clpad_json_string(input)));
    json_object_set(request, "relative_to", json_object_get(request, "directory"));
    return request;
}

static int compile(const char *input, const clpad_command_line *options) {
    json_t *request = make_request(input, options), *reply = request ? clpad_request_send(request, options) : NULL;
    int status = CLPAD_EXIT_FAILURE;
    if (print_errors(reply, input)) {
        status = 1;
    } else if (json_object_get(reply, "source")) {
        warn_of_device_macros(request, reply, input);
        if (write_output(reply, input, options->output)) status = 0;
    } else if (reply) {
        char *reason = clpad_json_read_string(json_object_get(reply, "error"));
        clpad_complain("cannot compile '%s': %s", input, reason ? reason : "out of memory");
        free(reason);
    }
    json_decref(request);
    json_decref(reply);
    return status;
}

static int compile_parsed(const clpad_command_line *options) {
    if (options->help) {
        puts("usage: clpad compile [OPTION...] FILE -o OUT.cl\n"
             "Rewrites a file's run-time-sized arrays into OpenCL C that libclpad runs.\n");
        clpad_command_line_print(CLPAD_FOR_COMPILE);
        puts("\nExits with 0, with 1 after an error in the source, or with 125 if clpad itself failed.");
        return 0;
    }
    if (options->operands[0] && !options->operands[1] && options->output) return compile(options->operands[0], options);
    clpad_complain("compile needs one file and an output, as in 'clpad compile kernel.cl -o out.cl'");
    return CLPAD_EXIT_FAILURE;
}

int clpad_compile_command(int argc, char **argv) {
    clpad_command_line options = {0};
    bool parsed = clpad_command_line_parse(&options, CLPAD_FOR_COMPILE, argc, argv);
    int status = parsed ? compile_parsed(&options) : CLPAD_EXIT_FAILURE;
    if (parsed && !options.help) clpad_trim_cache(&options);
    clpad_command_line_free(&options);
    return status;
}
