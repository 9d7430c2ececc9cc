#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

void clpad_key_add(clpad_key *key, const void *bytes, size_t length) {
    XXH128_hash_t field = XXH3_128bits(bytes, length);
    uint64_t both[] = {key->low, key->high, field.low64, field.high64};
    XXH128_hash_t sum = XXH3_128bits(both, sizeof both);
    *key = (clpad_key){sum.low64, sum.high64};
}

void clpad_key_add_string(clpad_key *key, const char *string) { clpad_key_add(key, string, strlen(string)); }

uint64_t clpad_digest(uint64_t seed, const void *bytes, size_t length) {
    return XXH3_64bits_withSeed(bytes, length, seed);
}

void clpad_key_name(clpad_key key, char name[CLPAD_KEY_NAME_SIZE]) {
    snprintf(name, CLPAD_KEY_NAME_SIZE, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
}
