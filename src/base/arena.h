/* Memory that is handed out piece by piece and freed all at once. Not thread-safe. */
#ifndef CLPAD_BASE_ARENA_H
#define CLPAD_BASE_ARENA_H

#include <stddef.h>

/* All zeros is the empty arena. */
typedef struct {
    struct clpad_arena_block *blocks;
} clpad_arena;

/* Zeroed memory for `count` things of `size` bytes, aligned for any type. NULL on overflow or if there is none. */
void *clpad_arena_alloc(clpad_arena *arena, size_t count, size_t size);

/* A NUL-terminated copy of `length` bytes, or NULL. */
char *clpad_arena_copy(clpad_arena *arena, const char *bytes, size_t length);
/* Moves a string from malloc, which may be NULL, into the arena. */
char *clpad_arena_take(clpad_arena *arena, char *string);

void clpad_arena_free(clpad_arena *arena);

#endif
