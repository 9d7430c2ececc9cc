/* Picks a place for the session folder, and writes down what the layer has to know. */
#include "cli/folder.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/json.h"
#include "cli/complain.h"
#include "protocol/session.h"
#include "report/document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *writable_cache(const char *section) {
    char *folder = clpad_cache_folder(section);
    /* Only a write shows that the disk is full. */
    char *path = folder && clpad_cache_put(section, (clpad_key){0}, "", 0) ? realpath(folder, NULL) : NULL;
    free(folder);
    return path;
}

/* Applications reload binaries within one run too, so a run with no cache gets one that lasts as long as it does.
 * A relative cache would move with the application's working folder. */
static bool settle_cache(const char *folder, bool usable) {
    const char *named = getenv("CLPAD_CACHE_DIR");
    if (usable && (!named || !*named || *named == '/')) return true;
    char *cache = usable ? realpath(named, NULL) : clpad_format("%s/cache", folder);
    bool set = cache && !setenv("CLPAD_CACHE_DIR", cache, 1);
    free(cache);
    return set;
}

static json_t *pack_strings(clpad_text *text, const clpad_strings *strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++) clpad_document_push(text, array, clpad_json_string(strings->items[i]));
    return array;
}

static bool write_settings(const char *folder, const clpad_command_line *options, const char *frontend,
                           const char *sources, const char *capture) {
    clpad_text text = {0};
    char *directory = getcwd(NULL, 0), *path = clpad_format("%s/" CLPAD_SESSION_SETTINGS, folder);
    json_t *settings =
        json_pack("{sosososIsoso}", "checks", pack_strings(&text, &options->checks), "kernels",
                  pack_strings(&text, &options->kernels), "skip", pack_strings(&text, &options->skipped_kernels),
                  "local_mem_size", (json_int_t)options->local_mem_size, "directory",
                  clpad_json_string(directory ? directory : ""), "sources", clpad_json_string(sources));
    clpad_document_set(&text, settings, "frontend", clpad_json_string(frontend));
    clpad_document_set(&text, settings, "no_drop", pack_strings(&text, &options->undropped_kernels));
    clpad_document_set(&text, settings, "describe", json_boolean(options->profile || options->html));
    clpad_document_set(&text, settings, "dynamic_arrays", json_boolean(options->dynamic_arrays));
    clpad_document_set(&text, settings, "reuse", json_boolean(!options->no_reuse && !options->no_shortcuts));
    clpad_document_set(&text, settings, "proofs", json_boolean(!options->no_shortcuts));
    clpad_document_set(&text, settings, "stop_on_error", json_boolean(options->stop_on_error));
    clpad_document_set(&text, settings, "full_stacks", json_boolean(options->full_stacks));
    clpad_document_set(&text, settings, "replay", json_boolean(options->is_replay));
    if (capture) clpad_document_set(&text, settings, "capture", clpad_json_string(capture));
    clpad_document_set(&text, settings, "lockstep", json_integer((json_int_t)options->lockstep));
    clpad_document_set(&text, settings, "warp", json_integer((json_int_t)options->warp_size));
    if (options->profile)
        clpad_document_set(&text, settings, "profile",
                           json_pack("{sisi}", "warp", (int)options->warp_size, "banks", (int)options->banks));
    clpad_json_write(&text, settings, JSON_COMPACT);
    bool written = path && !text.failed && clpad_write_file(path, text.data, text.length, 0600);
    clpad_text_free(&text);
    free(directory);
    free(path);
    return written;
}

static char *make_capture_folder(const char *path) {
    char *whole = clpad_make_folders(path) ? realpath(path, NULL) : NULL,
         *inside = whole ? clpad_format("%s/.", whole) : NULL;
    if (!inside || access(inside, W_OK | X_OK)) {
        clpad_complain("cannot save captures in '%s': %s", path, strerror(errno));
        free(whole), whole = NULL;
    }
    free(inside);
    return whole;
}

static char *make_session_folder(const clpad_command_line *options, const char *frontend, const char *capture) {
    char *folder = clpad_make_temporary_folder("clpad");
    if (!folder)
        return clpad_complain("cannot make a temporary folder: %s; set TMPDIR to a short, writable path",
                              strerror(errno)),
               NULL;
    char *sources = writable_cache(CLPAD_CACHE_SOURCES);
    bool cached = sources != NULL;
    /* Saved sources must outlast the session folder. */
    if (!cached) sources = clpad_format("%s-sources", folder);
    bool ready = sources && settle_cache(folder, cached) && write_settings(folder, options, frontend, sources, capture);
    if (!ready) clpad_complain("cannot prepare '%s': %s", folder, strerror(errno));
    free(sources);
    if (ready) return folder;
    clpad_session_folder_remove(folder);
    return NULL;
}

char *clpad_session_folder_make(const clpad_command_line *options, const char *frontend) {
    char *capture = options->capture ? make_capture_folder(options->capture) : NULL;
    char *folder = capture || !options->capture ? make_session_folder(options, frontend, capture) : NULL;
    free(capture);
    return folder;
}

void clpad_session_folder_remove(char *folder) {
    if (folder) clpad_remove_tree(folder);
    free(folder);
}
