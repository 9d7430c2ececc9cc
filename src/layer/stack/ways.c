#include "layer/stack/ways.h"

enum { WAYS = 16 };

static _Thread_local struct {
    size_t made;
    clpad_way at[WAYS];
} known;

/* A frame that has changed its size leaves any bytes at the place. */
__attribute__((no_sanitize("address", "thread", "alignment"))) static uintptr_t word_at(const char *place) {
    return *(const volatile uintptr_t *)(const void *)place;
}

void clpad_way_add(clpad_way *way, uintptr_t stack_pointer, uintptr_t address) {
    uintptr_t place = stack_pointer - sizeof address, offset = place - (uintptr_t)way->start;
    if (way->is_lost || !address || (!way->count && place < (uintptr_t)way->start)) return;
    way->is_lost = way->count == CLPAD_LONGEST_WAY || offset > UINT32_MAX || word_at(way->start + offset) != address;
    if (!way->is_lost) way->offsets[way->count] = (uint32_t)offset, way->addresses[way->count++] = address;
}

void clpad_way_keep(const clpad_way *way, const struct clpad_stack *stack) {
    if (way->is_lost || !way->count || !stack) return;
    clpad_way *kept = &known.at[known.made++ % WAYS];
    *kept = *way;
    kept->stack = stack;
}

/* Inwards first, so that a place is read only once the frames within it have been found. */
const struct clpad_stack *clpad_way_find(const void *start) {
    for (const clpad_way *way = known.at, *end = way + WAYS; way < end; way++) {
        if (way->start != start) continue;
        size_t same = 0;
        while (same < way->count && word_at(way->start + way->offsets[same]) == way->addresses[same]) same++;
        if (same == way->count) return way->stack;
    }
    return NULL;
}
