/* 128-bit keys for caches, by xxHash. */
#ifndef CLPAD_BASE_HASH_H
#define CLPAD_BASE_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is the key of nothing. */
typedef struct {
    uint64_t low, high;
} clpad_key;

enum { CLPAD_KEY_NAME_SIZE = 33 };

/* Adds one field. Fields keep their borders: "ab", "c" and "a", "bc" give different keys. */
void clpad_key_add(clpad_key *key, const void *bytes, size_t length);
void clpad_key_add_string(clpad_key *key, const char *string);
static inline bool clpad_key_equal(clpad_key a, clpad_key b) { return a.low == b.low && a.high == b.high; }

/* For keys that live only in memory: 64 bits in one step, from the `seed` and the bytes. */
uint64_t clpad_digest(uint64_t seed, const void *bytes, size_t length);

/* A number of so many bits for an address, whose own bits vary little. */
static inline size_t clpad_spread(const void *address, unsigned bits) {
    return (size_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits));
}

void clpad_key_name(clpad_key key, char name[CLPAD_KEY_NAME_SIZE]);

#endif
