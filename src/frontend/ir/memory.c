#include "frontend/ir/memory.h"

#include "base/json.h"

#include <string.h>

static workspace *workspace_of(program *p) { return (workspace *)p; }

void run_out_of_memory(program *p) {
    workspace_of(p)->refusal = "the front end ran out of memory";
    longjmp(workspace_of(p)->escape, 1);
}

void *allocate(program *p, size_t count, size_t size) {
    void *memory = clpad_arena_alloc(&workspace_of(p)->arena, count, size);
    if (!memory) run_out_of_memory(p);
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
    if (text->failed) run_out_of_memory(p);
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
    void **slot = clpad_map_slot(m, key_of(key, length), &workspace_of(p)->arena);
    if (!slot) run_out_of_memory(p);
    return slot;
}

void *map_get(const map *m, const void *key, size_t length) { return clpad_map_get(m, key_of(key, length)); }

bool is(const char *string, const char *other) { return string && !strcmp(string, other); }
