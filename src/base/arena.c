#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK = 1 << 12, LARGEST_BLOCK = 1 << 20 };

struct clpad_arena_block {
    struct clpad_arena_block *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

void *clpad_arena_alloc(clpad_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) return NULL;
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct clpad_arena_block *block = arena->blocks;
    if (!block || bytes > block->size - block->used) {
        size_t room = !block ? FIRST_BLOCK : block->size < LARGEST_BLOCK ? 2 * block->size : LARGEST_BLOCK;
        if (room < bytes) room = bytes;
        block = calloc(1, sizeof *block + room);
        if (!block) return NULL;
        block->size = room;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *clpad_arena_copy(clpad_arena *arena, const char *bytes, size_t length) {
    char *copy = length < SIZE_MAX ? clpad_arena_alloc(arena, length + 1, 1) : NULL;
    if (copy && length) memcpy(copy, bytes, length);
    return copy;
}

char *clpad_arena_take(clpad_arena *arena, char *string) {
    char *copy = string ? clpad_arena_copy(arena, string, strlen(string)) : NULL;
    free(string);
    return copy;
}

void clpad_arena_free(clpad_arena *arena) {
    while (arena->blocks) {
        struct clpad_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
}
