#include "layer/launch/catalog.h"

#include "base/cache.h"
#include "checks/binding.h"
#include "layer/settings.h"
#include "protocol/replies.h"

#include <stdio.h>
#include <string.h>

#define VERSION "1\n"

enum { LARGEST_CATALOG = 8192 };

/* Stands for all that a plan depends on but included files, without the cost of making its request. */
static clpad_key key_of(const clpad_device_state *state, const clpad_build_source *source, const char *kernel) {
    clpad_key key = clpad_reply_key(clpad_settings.frontend, clpad_settings.checks);
    const uint64_t choices[] = {clpad_settings.lockstep, clpad_settings.warp, clpad_settings.profile != NULL,
                                clpad_kernel_drops_faults(kernel)};
    clpad_key_add(&key, choices, sizeof choices);
    clpad_key_add_device(&key, state->device);
    clpad_key_add(&key, &source->key, sizeof source->key);
    clpad_key_add_string(&key, kernel);
    return key;
}

static void empty(clpad_catalog *c) {
    clpad_text_free(&c->text);
    clpad_text_puts(&c->text, VERSION);
}

void clpad_catalog_open(clpad_catalog *c, const clpad_device_state *state, const clpad_build_source *source,
                        const char *kernel) {
    *c = (clpad_catalog){.is_open = true, .key = key_of(state, source, kernel)};
    c->was_there = !state->has_stale_catalogs && clpad_cache_get(CLPAD_CACHE_CATALOGS, c->key, &c->text) &&
                   clpad_starts_with(clpad_text_string(&c->text), VERSION);
    if (!c->was_there) empty(c);
}

void clpad_catalog_close(clpad_catalog *c) { clpad_text_free(&c->text); }

bool clpad_catalog_has(const clpad_catalog *c, const char *variant, const char *room) {
    char line[2 * CLPAD_VARIANT_SIZE + 2];
    if (!c->is_open) return false;
    snprintf(line, sizeof line, "\n%s%s\n", variant, room);
    return strstr(clpad_text_string(&c->text), line);
}

void clpad_catalog_add(clpad_catalog *c, const char *variant, const char *room) {
    if (!c->is_open || (variant && clpad_catalog_has(c, variant, room))) return;
    if (c->text.length > LARGEST_CATALOG) empty(c);
    if (variant) clpad_text_printf(&c->text, "%s%s\n", variant, room);
    if (!c->text.failed) clpad_cache_put(CLPAD_CACHE_CATALOGS, c->key, c->text.data, c->text.length);
}
