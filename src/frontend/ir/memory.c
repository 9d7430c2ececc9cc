#include "frontend/ir/memory.h"

#include "base/json.h"
#include "frontend/ir/program.h"

#include <string.h>

void refuse(program *p, const node *at, const char *format, ...) {
    clpad_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (at) {
        place where = place_of(at);
        const char *path = p->files.at[where.file].path;
        clpad_text_printf(&text, " (line %u%s%s)", where.line, path ? " of " : "", path ? path : "");
    }
    p->refusal = text.failed ? NULL : clpad_arena_copy(&p->arena, text.data, text.length);
    if (!p->refusal) p->refusal = "the front end ran out of memory";
    clpad_text_free(&text);
    longjmp(p->escape, 1);
}

void *allocate(program *p, size_t count, size_t size) {
    void *memory = clpad_arena_alloc(&p->arena, count, size);
    if (!memory) refuse(p, NULL, "the front end ran out of memory");
    return memory;
}

void *make_room(program *p, void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) return items;
    *capacity = count ? 2 * count : 2;
    void *larger = allocate(p, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

char *copy_text(program *p, const char *bytes, size_t length) {
    return memcpy(allocate(p, length + 1, 1), bytes, length);
}

char *keep_text(program *p, clpad_text *text) {
    if (text->failed) refuse(p, NULL, "the front end ran out of memory");
    char *copy = copy_text(p, clpad_text_string(text), text->length);
    clpad_text_free(text);
    return copy;
}

char *keep_json_string(program *p, const json_t *value) {
    clpad_text text = {0};
    clpad_json_read_bytes(value, &text);
    return keep_text(p, &text);
}

char *format(program *p, const char *format, ...) {
    clpad_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    clpad_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return keep_text(p, &text);
}

static clpad_key key_of(const void *bytes, size_t length) {
    clpad_key key = {0};
    clpad_key_add(&key, bytes, length);
    return key;
}

void **map_slot(program *p, map *m, const void *key, size_t length) {
    void **slot = clpad_map_slot(m, key_of(key, length), &p->arena);
    if (!slot) refuse(p, NULL, "the front end ran out of memory");
    return slot;
}

void *map_get(const map *m, const void *key, size_t length) { return clpad_map_get(m, key_of(key, length)); }

bool is(const char *string, const char *other) { return string && !strcmp(string, other); }
