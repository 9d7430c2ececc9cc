#include "cli/replay/folder.h"

#include "base/files.h"
#include "cli/complain.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_TEXT = 1 << 28, LONGEST_HEADER = 1 << 16, MARK_BYTES = 10 };

/* A link could lead anywhere, and a pipe would never end. */
static bool read_member(const char *path, size_t limit, clpad_text *text) {
    if (!path) return clpad_complain("out of memory");
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    bool is_other = file < 0 ? errno == ELOOP : !fstat(file, &status) && !S_ISREG(status.st_mode);
    bool is_read = file >= 0 && !is_other && clpad_read_all(file, limit, text);
    if (!is_read)
        clpad_complain("cannot read '%s': %s", path, is_other ? "a capture has only plain files" : strerror(errno));
    if (file >= 0) close(file);
    return is_read;
}

static bool is_sound_argument(const clpad_capture *c, const clpad_captured_argument *a) {
    if (!strcmp(a->form, "value"))
        return *a->hex && !(strlen(a->hex) % 2) && !a->hex[strspn(a->hex, "0123456789abcdefABCDEF")];
    if (strcmp(a->form, "memory") != 0)
        return !strcmp(a->form, "local") || !strcmp(a->form, "null") || !strcmp(a->form, "sampler");
    return a->memory < c->memory_count && a->offset <= c->memories[a->memory].bytes &&
           a->bytes <= c->memories[a->memory].bytes - a->offset;
}

/* The name of the first field that makes no sense, or NULL. */
static const char *find_damage(const clpad_capture *c) {
    uint64_t total = 0;
    if (!*c->kernel) return "kernel";
    if (!c->unit_count) return "units";
    if (!c->dimensions || c->dimensions > 3) return "range";
    if (c->lockstep & (c->lockstep - 1)) return "lockstep";
    for (size_t i = 0; i < c->memory_count; i++) {
        total += c->memories[i].bytes;
        if (!c->memories[i].bytes || !clpad_dtype_bytes(c->memories[i].dtype) || total > CLPAD_LARGEST_CAPTURE)
            return "memories";
    }
    for (size_t i = 0; i < c->argument_count; i++)
        if (!is_sound_argument(c, &c->arguments[i])) return "arguments";
    return NULL;
}

static bool read_index(clpad_capture_folder *f, const char *path, const json_t *root) {
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version > CLPAD_CAPTURE_VERSION)
        return clpad_complain("'%s' has version %lld, and this clpad reads only up to %d", path, version,
                              CLPAD_CAPTURE_VERSION);
    if (version < 1) return clpad_complain("'%s' is damaged: %s", path, root ? "it has no version" : "it is not JSON");
    if (!clpad_schema_read(&clpad_capture_schema, root, &f->arena, &f->capture))
        return clpad_complain("'%s' is damaged: a field has the wrong type, or is out of range", path);
    const char *field = find_damage(&f->capture);
    return !field || clpad_complain("'%s' is damaged, in its field '%s'", path, field);
}

bool clpad_capture_open(clpad_capture_folder *f, const char *folder) {
    *f = (clpad_capture_folder){.path = folder};
    clpad_text text = {0};
    char *path = clpad_format("%s/" CLPAD_CAPTURE_INDEX, folder);
    bool good = read_member(path, LARGEST_TEXT, &text);
    size_t mark = clpad_starts_with(clpad_text_string(&text), "\xEF\xBB\xBF") ? 3 : 0;
    json_t *root = good ? clpad_json_load(clpad_text_string(&text) + mark, text.length - mark, 0) : NULL;
    good = good && read_index(f, path, root);
    json_decref(root);
    clpad_text_free(&text);
    free(path);
    return good;
}

bool clpad_capture_read_source(const clpad_capture_folder *f, size_t unit, clpad_text *source) {
    char *path = clpad_capture_source_path(f->path, unit);
    bool good = read_member(path, LARGEST_TEXT, source);
    free(path);
    return good;
}

/* Only the number of bytes matters, so that a user may save another type or shape. */
bool clpad_capture_read_memory(const clpad_capture_folder *f, size_t memory, bool after, clpad_text *bytes) {
    uint64_t size = f->capture.memories[memory].bytes;
    char *path = clpad_capture_memory_path(f->path, memory, after);
    bool good = read_member(path, size + MARK_BYTES + LONGEST_HEADER, bytes);
    const unsigned char *at = (const unsigned char *)bytes->data;
    if (good && (bytes->length < MARK_BYTES || memcmp(at, "\x93NUMPY\1", 7) != 0))
        good = clpad_complain("'%s' is damaged: it is no NumPy array of format 1", path);
    size_t start = good ? MARK_BYTES + at[8] + 256u * at[9] : 0;
    if (good && bytes->length != start + size)
        good = clpad_complain("'%s' is damaged: its array does not have the %" PRIu64 " bytes that " CLPAD_CAPTURE_INDEX
                              " says",
                              path, size);
    if (good) memmove(bytes->data, at + start, bytes->length = size);
    free(path);
    return good;
}
