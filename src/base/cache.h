/* The user's cache on disk: $CLPAD_CACHE_DIR, else $XDG_CACHE_HOME/clpad, else ~/.cache/clpad.
 * Entries carry a checksum, so a damaged one is a miss. Threads and processes may share the cache.
 * A folder that belongs to someone else, or that others can write, is not used. */
#ifndef CLPAD_BASE_CACHE_H
#define CLPAD_BASE_CACHE_H

#include "base/hash.h"
#include "base/text.h"

/* The sections that grow with use, and that the command trims. */
#define CLPAD_CACHE_REPLIES "replies"
#define CLPAD_CACHE_TWIN_BINARIES "twin-binaries"
#define CLPAD_CACHE_CATALOGS "catalogs"
#define CLPAD_CACHE_SOURCES "sources"

/* The folder of one section, made if need be, for the caller to free. NULL if there is no usable one. */
char *clpad_cache_folder(const char *section);

/* Fills the empty `value` and returns true, or leaves it empty. Stamps the entry with the time. */
bool clpad_cache_get(const char *section, clpad_key key, clpad_text *value);
bool clpad_cache_put(const char *section, clpad_key key, const void *bytes, size_t length);

#endif
