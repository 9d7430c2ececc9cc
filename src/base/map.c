/* Open addressing with linear probing, at most half full. Removal closes its gap, so there are no tombstones
 * and a table through which a million short-lived handles pass stays small. */
#include "base/map.h"

#include <stdlib.h>

struct clpad_map_slot {
    clpad_key key;
    void *value;
};

static bool is_used(const clpad_map *map, size_t at) { return map->slots[at].key.low || map->slots[at].key.high; }

/* Handles are aligned addresses: the multiplication spreads their few changing bits. */
static size_t home(const clpad_map *map, clpad_key key) {
    return (size_t)(key.low * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (map->capacity - 1);
}

static size_t find(const clpad_map *map, clpad_key key) {
    size_t at = home(map, key);
    while (is_used(map, at) && !clpad_key_equal(map->slots[at].key, key)) at = (at + 1) & (map->capacity - 1);
    return at;
}

void *clpad_map_get(const clpad_map *map, clpad_key key) {
    return map->count ? map->slots[find(map, key)].value : NULL;
}

void *clpad_map_next(const clpad_map *map, size_t *at) {
    for (; *at < map->capacity; ++*at)
        if (is_used(map, *at) && map->slots[*at].value) return map->slots[(*at)++].value;
    return NULL;
}

static bool grow(clpad_map *map, clpad_arena *arena) {
    clpad_map larger = {.capacity = map->capacity ? 2 * map->capacity : 16, .count = map->count};
    larger.slots = arena ? clpad_arena_alloc(arena, larger.capacity, sizeof *larger.slots)
                         : calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (is_used(map, i)) larger.slots[find(&larger, map->slots[i].key)] = map->slots[i];
    if (!arena) free(map->slots);
    *map = larger;
    return true;
}

void **clpad_map_slot(clpad_map *map, clpad_key key, clpad_arena *arena) {
    if (2 * map->count >= map->capacity && !grow(map, arena)) return NULL;
    size_t at = find(map, key);
    map->count += !is_used(map, at);
    map->slots[at].key = key;
    return &map->slots[at].value;
}

bool clpad_map_put(clpad_map *map, clpad_key key, void *value) {
    void **slot = clpad_map_slot(map, key, NULL);
    if (slot) *slot = value;
    return slot;
}

void clpad_map_remove(clpad_map *map, clpad_key key) {
    if (!map->count) return;
    size_t mask = map->capacity - 1, gap = find(map, key);
    if (!is_used(map, gap)) return;
    for (size_t at = (gap + 1) & mask; is_used(map, at); at = (at + 1) & mask) {
        if (((at - home(map, map->slots[at].key)) & mask) < ((at - gap) & mask)) continue;
        map->slots[gap] = map->slots[at];
        gap = at;
    }
    map->slots[gap] = (struct clpad_map_slot){0};
    map->count--;
}

void clpad_map_free(clpad_map *map) {
    free(map->slots);
    *map = (clpad_map){0};
}
