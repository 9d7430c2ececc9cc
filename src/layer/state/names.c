/* Source reaches OpenCL as a string. To name it, look for a file with the same text: among the process's arguments,
 * then under the working folder, nearest first and within a budget. Failing that, save it under its hash. */
#include "layer/state/names.h"

#include "base/files.h"
#include "base/json.h"
#include "layer/settings.h"
#include "protocol/capture.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ENTRIES = 20000, MOST_FOLDERS = 2000, MOST_READS = 200, LONGEST_COMMAND = 1 << 20 };

typedef struct {
    const char *text;
    size_t length, lines;
    unsigned entries, reads;
} search;

/* Skips what a host that reads text may have dropped. */
static const char *past_mark(const char *text) { return clpad_starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text; }

/* Equal but for carriage returns and for blanks at the end, none of which moves a line. */
static bool same_text(const char *a, const char *b) {
    for (;; a++, b++) {
        if (a[0] == '\r' && a[1] == '\n') a++;
        if (b[0] == '\r' && b[1] == '\n') b++;
        if (*a != *b || !*a) return !a[strspn(a, " \t\r\n")] && !b[strspn(b, " \t\r\n")];
    }
}

static bool holds_text(search *s, const char *path, const struct stat *status) {
    size_t size = (size_t)status->st_size, slack = s->lines + 8;
    if (!S_ISREG(status->st_mode) || size + slack < s->length || size > s->length + slack || s->reads++ >= MOST_READS)
        return false;
    clpad_text file = {0};
    bool same = clpad_read_file(path, size, &file) && same_text(past_mark(file.data), s->text);
    clpad_text_free(&file);
    return same;
}

static char *search_arguments(search *s) {
    clpad_text command = {0};
    char *found = NULL;
    clpad_read_file("/proc/self/cmdline", LONGEST_COMMAND, &command);
    for (size_t at = 0; at < command.length && !found; at += strlen(command.data + at) + 1) {
        const char *argument = command.data + at, *value = strchr(argument, '=');
        if (*argument == '-' && value) argument = value + 1;
        struct stat status;
        if (!stat(argument, &status) && holds_text(s, argument, &status)) found = realpath(argument, NULL);
    }
    clpad_text_free(&command);
    return found;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }
static int by_name(const struct dirent **a, const struct dirent **b) { return strcmp((*a)->d_name, (*b)->d_name); }

/* In order of name, so that a source with two copies gets the same name in every run. */
static char *search_folder(search *s, const char *folder, char **queue, size_t *queued) {
    struct dirent **entries = NULL;
    char *found = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);
    for (int i = 0; i < count; i++) {
        char *path = !found && s->entries++ < MOST_ENTRIES ? clpad_format("%s/%s", folder, entries[i]->d_name) : NULL;
        struct stat status;
        bool exists = path && !lstat(path, &status);
        if (exists && S_ISDIR(status.st_mode) && *queued < MOST_FOLDERS && strcmp(path, clpad_settings.sources) != 0 &&
            !clpad_is_capture(path))
            queue[(*queued)++] = path;
        else if (exists && holds_text(s, path, &status))
            found = path;
        else
            free(path);
        free(entries[i]);
    }
    free(entries);
    return found;
}

static char *search_tree(search *s) {
    char **queue = calloc(MOST_FOLDERS, sizeof *queue);
    size_t queued = 0;
    char *found = queue ? search_folder(s, clpad_settings.directory, queue, &queued) : NULL;
    for (size_t next = 0; next < queued; next++) {
        if (!found && s->entries < MOST_ENTRIES) found = search_folder(s, queue[next], queue, &queued);
        free(queue[next]);
    }
    free(queue);
    return found;
}

static char *find_or_save(const clpad_text *text) {
    search s = {.text = past_mark(clpad_text_string(text))};
    s.length = strlen(s.text);
    for (const char *at = s.text; (at = strchr(at, '\n')); at++) s.lines++;
    char *path = search_arguments(&s);
    if (!path) path = search_tree(&s);
    if (path) return path;

    clpad_key key = {0};
    char name[CLPAD_KEY_NAME_SIZE];
    clpad_key_add(&key, clpad_text_string(text), text->length);
    clpad_key_name(key, name);
    path = clpad_format("%s/source-%.12s.cl", clpad_settings.sources, name);
    /* Even if this fails, the name tells the sources apart. */
    if (path && clpad_make_folders(clpad_settings.sources)) clpad_write_file(path, text->data, text->length, 0600);
    return path;
}

static char *path_of_file(const clpad_build_source *source, const char *path) {
    char *folder = clpad_json_read_string(json_object_get(source->record, "directory"));
    char *joined = *path == '/' || !folder ? strdup(path) : clpad_format("%s/%s", folder, path);
    char *real = joined ? realpath(joined, NULL) : NULL;
    free(folder);
    if (real) free(joined);
    return real ? real : joined;
}

static char *path_of_text(const clpad_build_source *source, clpad_origin origin) {
    const json_t *holder = json_array_get(json_object_get(source->record, "units"), origin.unit);
    if (origin.header >= 0) holder = json_array_get(json_object_get(holder, "headers"), (size_t)origin.header);
    clpad_text text = {0};
    clpad_json_read_bytes(json_object_get(holder, "source"), &text);
    if (origin.length && origin.start < text.length && origin.length <= text.length - origin.start) {
        memmove(text.data, text.data + origin.start, origin.length);
        text.data[text.length = origin.length] = '\0';
    }
    char *path = holder && !text.failed ? find_or_save(&text) : NULL;
    clpad_text_free(&text);
    return path;
}

char *clpad_source_name(const clpad_build_source *source, clpad_origin origin) {
    char *path = origin.path ? path_of_file(source, origin.path) : path_of_text(source, origin);
    const char *end = path ? clpad_relative_path(path, clpad_settings.directory) : NULL;
    if (end) memmove(path, end, strlen(end) + 1);
    return path;
}
