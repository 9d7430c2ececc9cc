#include "frontend/ir/set.h"

#include <string.h>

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
