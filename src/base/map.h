/* A hash table from keys to pointers. Not thread-safe. */
#ifndef CLPAD_BASE_MAP_H
#define CLPAD_BASE_MAP_H

#include "base/arena.h"
#include "base/hash.h"

/* All zeros is the empty map. */
typedef struct {
    struct clpad_map_slot *slots;
    size_t capacity, count;
} clpad_map;

/* The key of a number that needs no hashing, such as a handle. */
static inline clpad_key clpad_key_of(uint64_t number) { return (clpad_key){number, 1}; }

void *clpad_map_get(const clpad_map *map, clpad_key key);

/* Where a key's value is kept until the next change, NULL at first. NULL if memory runs out.
 * A map that is given an `arena` must always be given it, and is freed with it. */
void **clpad_map_slot(clpad_map *map, clpad_key key, clpad_arena *arena);

/* Adds or replaces. False if memory runs out. */
bool clpad_map_put(clpad_map *map, clpad_key key, void *value);
void clpad_map_remove(clpad_map *map, clpad_key key);

/* The next value, or NULL after the last. `at` starts as 0. The map must not change meanwhile. */
void *clpad_map_next(const clpad_map *map, size_t *at);
void clpad_map_free(clpad_map *map);

#endif
