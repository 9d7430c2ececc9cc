#include "layer/settings.h"

#include "base/files.h"
#include "base/json.h"
#include "protocol/session.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

clpad_layer_settings clpad_settings;

static json_t *document;

bool clpad_settings_load(void) {
    const char *folder = secure_getenv(CLPAD_SESSION_VARIABLE);
    char *path = folder ? clpad_format("%s/" CLPAD_SESSION_SETTINGS, folder) : NULL;
    clpad_text file = {0};
    if (path && clpad_read_file(path, CLPAD_LARGEST_MESSAGE, &file))
        document = clpad_json_load(file.data, file.length, 0);
    clpad_text_free(&file);
    free(path);
    if (!folder || !document) return false;

    clpad_layer_settings *s = &clpad_settings;
    s->folder = strdup(folder);
    s->frontend = clpad_json_read_string(json_object_get(document, "frontend"));
    s->directory = clpad_json_read_string(json_object_get(document, "directory"));
    s->sources = clpad_json_read_string(json_object_get(document, "sources"));
    s->checks = json_object_get(document, "checks");
    s->profile = json_object_get(document, "profile");
    s->checks_kernels = json_array_size(s->checks) || s->profile;
    s->describes_kernels = json_is_true(json_object_get(document, "describe"));
    s->dynamic_arrays = json_is_true(json_object_get(document, "dynamic_arrays"));
    s->reuses_verdicts = json_is_true(json_object_get(document, "reuse"));
    s->stops_on_error = json_is_true(json_object_get(document, "stop_on_error"));
    s->full_stacks = json_is_true(json_object_get(document, "full_stacks"));
    s->is_replay = json_is_true(json_object_get(document, "replay"));
    s->trusts_proofs = json_is_true(json_object_get(document, "proofs")) && !s->is_replay;
    if (json_object_get(document, "capture") &&
        !(s->capture = clpad_json_read_string(json_object_get(document, "capture"))))
        return false;
    s->local_mem_size = (uint64_t)json_integer_value(json_object_get(document, "local_mem_size"));
    s->lockstep = (uint64_t)json_integer_value(json_object_get(document, "lockstep"));
    s->warp = (uint64_t)json_integer_value(json_object_get(document, "warp"));
    for (size_t i = 0; i < json_array_size(s->checks); i++) {
        const char *check = json_string_value(json_array_get(s->checks, i));
        if (check && !strcmp(check, "memory")) s->checks_launches = true;
        if (check && !strcmp(check, "host")) s->checks_host = true;
        if (check && !strcmp(check, "global-uninit")) s->checks_buffers = true;
    }
    s->journal = s->folder && s->frontend && s->directory && s->sources ? clpad_journal_join(folder) : NULL;
    return s->journal != NULL;
}

static bool matches_any(const json_t *globs, const char *name) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(globs) && !found; i++) {
        const char *glob = json_string_value(json_array_get(globs, i));
        found = glob && !fnmatch(glob, name, 0);
    }
    return found;
}

bool clpad_kernel_is_wanted(const char *name) {
    const json_t *only = json_object_get(document, "kernels");
    return clpad_settings.checks_kernels && (!json_array_size(only) || matches_any(only, name)) &&
           !matches_any(json_object_get(document, "skip"), name);
}

bool clpad_kernel_drops_faults(const char *name) { return !matches_any(json_object_get(document, "no_drop"), name); }
