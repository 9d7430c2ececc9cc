/* The folder gets its name once it is whole. It is private, as it holds the application's data. */
#include "layer/capture/save.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Takes the path over. */
static bool write_new(char *path, const clpad_text *head, const void *bytes, size_t length) {
    int file = path && !head->failed ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    free(path);
    if (file < 0) return false;
    bool written = clpad_write_all(file, head->data, head->length) && clpad_write_all(file, bytes, length);
    return !close(file) && written;
}

/* Version 1.0 of NumPy's format: a mark, the length of the header, and the header, which fills 128 bytes. */
static bool write_array(const char *folder, size_t index, bool after, const clpad_captured_memory *m,
                        const void *bytes) {
    clpad_text head = {0};
    clpad_text_append(&head, "\x93NUMPY\1\0\x76\0", 10);
    clpad_text_printf(&head, "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 ",)}", m->dtype,
                      m->bytes / clpad_dtype_bytes(m->dtype));
    clpad_text_printf(&head, "%*s", 128 - (int)head.length, "\n");
    bool written = write_new(clpad_capture_memory_path(folder, index, after), &head, bytes, m->bytes);
    clpad_text_free(&head);
    return written;
}

static bool write_memory(const char *folder, clpad_snapshot *s, size_t index) {
    clpad_captured_memory *m = &s->memories[index];
    void *before = clpad_snapshot_read(s, index, false), *after = before ? clpad_snapshot_read(s, index, true) : NULL;
    errno = ENOMEM;
    m->was_changed = after && memcmp(before, after, m->bytes) != 0;
    bool written = after && write_array(folder, index, false, m, before) &&
                   (!m->was_changed || write_array(folder, index, true, m, after));
    free(before);
    free(after);
    return written;
}

static bool fill(const char *folder, clpad_snapshot *s, const json_t *sources) {
    bool good = true;
    clpad_text text = {0};
    for (size_t i = 0; good && i < s->capture.memory_count; i++) good = write_memory(folder, s, i);
    for (size_t i = 0; good && i < s->capture.unit_count; i++) {
        clpad_json_read_bytes(json_array_get(sources, i), &text);
        good = write_new(clpad_capture_source_path(folder, i), &text, NULL, 0);
        clpad_text_free(&text);
    }
    if (good) clpad_json_write(&text, clpad_schema_write(&clpad_capture_schema, &s->capture), JSON_INDENT(2));
    good = good && write_new(clpad_format("%s/" CLPAD_CAPTURE_INDEX, folder), &text, NULL, 0);
    clpad_text_free(&text);
    return good;
}

static char *name(const char *folder, const char *parent, const char *kernel) {
    for (unsigned number = 1;; number++) {
        char *path = clpad_format(number > 1 ? "%s/%.200s-%u" : "%s/%.200s", parent, kernel, number);
        if (!path || !rename(folder, path)) return path;
        free(path);
        if (errno != EEXIST && errno != ENOTEMPTY && errno != ENOTDIR) return NULL;
    }
}

char *clpad_capture_save(clpad_snapshot *s, const json_t *sources, const char *parent) {
    char *folder = clpad_format("%s/.unfinished-XXXXXX", parent), *path = NULL;
    bool is_made = folder && mkdtemp(folder);
    if (is_made && fill(folder, s, sources)) path = name(folder, parent, s->capture.kernel);
    int error = errno;
    if (is_made && !path) clpad_remove_tree(folder);
    free(folder);
    errno = error;
    return path;
}
