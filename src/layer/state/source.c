/* Records sources as programs are compiled and linked, and finds them again from binaries through the disk cache. */
#include "layer/state/source.h"

#include "base/cache.h"
#include "base/clock.h"
#include "base/json.h"
#include "cl/probe.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CACHE_SECTION "binaries"

clpad_build_source *clpad_source_unknown(const char *gap, const char *fix) {
    static _Atomic uint64_t serial;
    clpad_build_source *source = calloc(1, sizeof *source);
    if (!source) return NULL;
    source->references = 1;
    source->gap = gap;
    source->fix = fix;
    source->serial = ++serial;
    clpad_key_add(&source->key, &source->serial, sizeof source->serial);
    return source;
}

/* Takes `record` over. */
static clpad_build_source *from_record(json_t *record, int64_t built) {
    clpad_text text = {0};
    clpad_json_write(&text, json_incref(record), JSON_COMPACT);
    clpad_build_source *source = text.failed ? NULL : clpad_source_unknown(NULL, NULL);
    if (source) {
        source->record = json_incref(record);
        source->built = built;
        source->key = (clpad_key){0};
        clpad_key_add(&source->key, text.data, text.length);
    }
    clpad_text_free(&text);
    json_decref(record);
    return source;
}

/* From the driver, which has joined the application's strings in its own way. */
static json_t *program_text(cl_program program) {
    size_t size = 0;
    if (clpad_next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size)) return NULL;
    char *text = malloc(size + 1);
    json_t *value = NULL;
    if (text && (!size || !clpad_next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, text, NULL))) {
        while (size && !text[size - 1]) size--;
        value = clpad_json_bytes(text, size);
    }
    free(text);
    return value;
}

bool clpad_source_is_trial(cl_program program) {
    json_t *value = program_text(program);
    const char *text = json_string_value(value);
    bool is_trial = text && (clpad_starts_with(text, CLPAD_TRIAL_MARK) || strstr(text, "void " CLPAD_PROBE_PREFIX));
    json_decref(value);
    return is_trial;
}

clpad_build_source *clpad_source_compiled(cl_program program, const char *options, cl_uint header_count,
                                          const cl_program *headers, const char **header_names) {
    json_t *list = json_array();
    for (cl_uint i = 0; headers && header_names && i < header_count; i++) {
        if (header_names[i] &&
            !json_array_append_new(list, json_pack("{soso}", "name", clpad_json_string(header_names[i]), "source",
                                                   program_text(headers[i]))))
            continue;
        json_decref(list);
        return NULL;
    }
    char *directory = getcwd(NULL, 0);
    json_t *record = json_pack("{s[{sososo}]soss}", "units", "source", program_text(program), "options",
                               clpad_json_string(options ? options : ""), "headers", list, "directory",
                               clpad_json_string(directory ? directory : "/"), "link_options", "");
    free(directory);
    return from_record(record, clpad_now());
}

clpad_build_source *clpad_source_linked(clpad_build_source *const *parts, size_t count, const char *options) {
    for (size_t i = 0; i < count; i++)
        if (!parts[i] || !parts[i]->record) return clpad_source_retain(parts[i]);
    if (!count) return NULL;
    json_t *units = json_array();
    int64_t built = parts[0]->built;
    for (size_t i = 0; i < count; i++) {
        if (parts[i]->built > built) built = parts[i]->built;
        if (!json_array_extend(units, json_object_get(parts[i]->record, "units"))) continue;
        json_decref(units);
        return NULL;
    }
    return from_record(json_pack("{sosOso}", "units", units, "directory",
                                 json_object_get(parts[0]->record, "directory"), "link_options",
                                 clpad_json_string(options ? options : "")),
                       built);
}

/* Some binaries are text, which applications store with or without its final NUL. */
static clpad_key binary_key(const unsigned char *binary, size_t size) {
    while (size && !binary[size - 1]) size--;
    clpad_key key = {0};
    clpad_key_add_string(&key, "source record 1");
    clpad_key_add(&key, binary, size);
    return key;
}

void clpad_source_remember_binary(const clpad_build_source *source, const unsigned char *binary, size_t size) {
    if (!source || !source->record || !size) return;
    clpad_text text = {0};
    clpad_json_write(&text, json_pack("[OI]", source->record, (json_int_t)source->built), JSON_COMPACT);
    if (!text.failed) clpad_cache_put(CACHE_SECTION, binary_key(binary, size), text.data, text.length);
    clpad_text_free(&text);
}

clpad_build_source *clpad_source_of_binary(const unsigned char *binary, size_t size) {
    clpad_text text = {0};
    json_t *stored = NULL, *record;
    json_int_t built;
    if (clpad_cache_get(CACHE_SECTION, binary_key(binary, size), &text))
        stored = clpad_json_load(text.data, text.length, JSON_ALLOW_NUL);
    clpad_text_free(&text);
    clpad_build_source *source =
        stored && !json_unpack(stored, "[oI]", &record, &built)
            ? from_record(json_incref(record), built)
            : clpad_source_unknown("its program was loaded from a binary whose source clpad has never seen",
                                   "clear the application's kernel cache and run it under clpad again, or turn the "
                                   "cache off (PYOPENCL_NO_CACHE=1, OPENCV_OPENCL_CACHE_ENABLE=0)");
    json_decref(stored);
    return source;
}

clpad_build_source *clpad_source_retain(clpad_build_source *source) {
    if (source) source->references++;
    return source;
}

void clpad_source_release(clpad_build_source *source) {
    if (!source || --source->references) return;
    json_decref(source->record);
    free(source);
}
