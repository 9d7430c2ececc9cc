/* Memory, containers and refusals for all stages. */
#include "frontend/program.h"

#include "base/hash.h"
#include "base/json.h"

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

char *keep_clang_string(program *p, CXString string) {
    const char *bytes = clang_getCString(string);
    char *copy = bytes ? copy_text(p, bytes, strlen(bytes)) : copy_text(p, "", 0);
    clang_disposeString(string);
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

static uint64_t word_at(const set *s, size_t index) {
    return index - s->first < s->word_count ? s->words[index - s->first] : 0;
}

/* Makes room for the words from `first` up to `end`. */
static void widen(program *p, set *s, size_t first, size_t end) {
    if (s->word_count && s->first < first) first = s->first;
    if (s->word_count && s->first + s->word_count > end) end = s->first + s->word_count;
    if (end - first == s->word_count) return;
    uint64_t *words = allocate(p, end - first, sizeof *words);
    if (s->word_count) memcpy(words + (s->first - first), s->words, s->word_count * sizeof *words);
    *s = (set){words, first, end - first};
}

bool set_has(const set *s, size_t member) { return word_at(s, member / 64) >> member % 64 & 1; }

bool set_add(program *p, set *s, size_t member) {
    if (set_has(s, member)) return false;
    widen(p, s, member / 64, member / 64 + 1);
    s->words[member / 64 - s->first] |= UINT64_C(1) << member % 64;
    return true;
}

bool set_includes(const set *s, const set *part) {
    for (size_t i = 0; i < part->word_count; i++)
        if (part->words[i] & ~word_at(s, part->first + i)) return false;
    return true;
}

bool set_unite(program *p, set *s, const set *others) {
    if (set_includes(s, others)) return false;
    widen(p, s, others->first, others->first + others->word_count);
    for (size_t i = 0; i < others->word_count; i++) s->words[others->first + i - s->first] |= others->words[i];
    return true;
}

bool set_meets(const set *a, const set *b) {
    for (size_t i = 0; i < a->word_count; i++)
        if (a->words[i] & word_at(b, a->first + i)) return true;
    return false;
}

size_t set_next(const set *s, size_t from) {
    for (size_t i = from / 64 > s->first ? from / 64 : s->first; i < s->first + s->word_count; i++) {
        uint64_t rest = i == from / 64 ? word_at(s, i) >> from % 64 << from % 64 : word_at(s, i);
        if (rest) return 64 * i + (size_t)__builtin_ctzll(rest);
    }
    return SIZE_MAX;
}

size_t line_index(const unit *u, unsigned offset) {
    size_t low = 0, high = u->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(u->line_starts.at[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

place place_at(const unit *u, unsigned offset) {
    return u->places.count ? u->places.at[line_index(u, offset)] : (place){0, 0};
}

place place_of(const node *n) { return place_at(n->owner->unit, n->begin); }

bool is(const char *string, const char *other) { return string && !strcmp(string, other); }
