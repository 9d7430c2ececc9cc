#include "cli/request.h"

#include "base/files.h"
#include "base/json.h"
#include "cli/complain.h"
#include "cli/frontend.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_SOURCE = 64 << 20 };

/* As on a full-profile device with doubles and images. */
static const char *const common_macros[][2] = {
    {"CL_VERSION_1_0", "100"},
    {"CL_VERSION_1_1", "110"},
    {"CL_VERSION_1_2", "120"},
    {"CL_VERSION_2_0", "200"},
    {"CL_VERSION_3_0", "300"},
    {"CL_VERSION_3_1", "310"},
    {"__ENDIAN_LITTLE__", "1"},
    {"__IMAGE_SUPPORT__", "1"},
    {"cl_khr_fp64", "1"},
    {"cl_khr_byte_addressable_store", "1"},
    {"cl_khr_global_int32_base_atomics", "1"},
    {"cl_khr_global_int32_extended_atomics", "1"},
    {"cl_khr_local_int32_base_atomics", "1"},
    {"cl_khr_local_int32_extended_atomics", "1"},
    {"cl_khr_int64_base_atomics", "1"},
    {"cl_khr_int64_extended_atomics", "1"},
};

/* These need only be defined: the parser knows their values. */
static const char *const math_constants[] = {"E",    "LOG2E", "LOG10E", "LN2",      "LN10",  "PI",     "PI_2",
                                             "PI_4", "1_PI",  "2_PI",   "2_SQRTPI", "SQRT2", "SQRT1_2"};

static json_t *make_macros(const char *version) {
    json_t *macros =
        json_pack("{ssss}", "__OPENCL_C_VERSION__", version, "__OPENCL_VERSION__", *version == '1' ? "120" : version);
    for (size_t i = 0; i < CLPAD_COUNT_OF(common_macros); i++)
        json_object_set_new(macros, common_macros[i][0], json_string(common_macros[i][1]));
    for (size_t i = 0; i < 2 * CLPAD_COUNT_OF(math_constants); i++) {
        char name[sizeof "M_2_SQRTPI_F"];
        snprintf(name, sizeof name, "M_%s%s", math_constants[i / 2], i % 2 ? "_F" : "");
        json_object_set_new(macros, name, json_string(name));
    }
    return macros;
}

static bool read_source(const char *path, clpad_text *source) {
    if (!clpad_read_file(path, LARGEST_SOURCE, source))
        return errno == EFBIG ? clpad_complain("'%s' is larger than the limit of %d MiB", path, LARGEST_SOURCE >> 20)
                              : clpad_complain("cannot read '%s': %s", path, strerror(errno));
    const char *bytes = clpad_text_string(source);
    if (clpad_starts_with(bytes, "\xFF\xFE") || clpad_starts_with(bytes, "\xFE\xFF") ||
        (source->length > 1 && !bytes[0] != !bytes[1]))
        return clpad_complain("'%s' is UTF-16, which OpenCL compilers do not read; save it as UTF-8", path);
    if (strlen(bytes) + 1 < source->length)
        return clpad_complain("'%s' has a NUL byte, so it is not OpenCL C source", path);
    return true;
}

/* The user's options, then the file's own folder, where a compiler looks for what it includes. */
static json_t *make_options(const char *path, const clpad_command_line *options) {
    clpad_text text = {0};
    char *copy = strdup(path);
    clpad_text_puts(&text, clpad_text_string(&options->build_options));
    clpad_command_line_quote(&text, "-iquote", copy ? dirname(copy) : ".");
    json_t *made = text.failed ? NULL : clpad_json_string(text.data);
    clpad_text_free(&text);
    free(copy);
    return made;
}

json_t *clpad_request_for_file(const char *action, const char *path, const clpad_command_line *options) {
    clpad_text source = {0};
    json_t *request = NULL;
    if (read_source(path, &source)) {
        const char *standard = options->standard ? options->standard : "CL1.2",
                   version[] = {standard[2], standard[4], '0', '\0'};
        char *directory = getcwd(NULL, 0);
        request = json_pack("{sssos[{sososbso}]}", "action", action, "directory",
                            clpad_json_string(directory ? directory : ""), "units", "source",
                            clpad_json_bytes(clpad_text_string(&source), source.length), "options",
                            make_options(path, options), "generic", *version != '1', "macros", make_macros(version));
        free(directory);
        if (!request) clpad_complain("out of memory");
    }
    clpad_text_free(&source);
    return request;
}

json_t *clpad_request_send(const json_t *request, const clpad_command_line *options) {
    char *path = clpad_private_file("clpad-frontend", X_OK);
    if (!path) return NULL;
    json_t *reply = clpad_frontend_ask(&(clpad_frontend){path, options->instrument_timeout, {-1, -1}}, request);
    if (!reply) clpad_complain("out of memory");
    free(path);
    return reply;
}
