/* Which twins of a kernel the driver has in its own cache, as far as earlier builds show. It is kept only for drivers
 * that have `builders`, in clpad's cache: a line "1", which is the format's version, and then each twin's options on a
 * line. A wrong catalog costs only time. */
#ifndef CLPAD_LAYER_LAUNCH_CATALOG_H
#define CLPAD_LAYER_LAUNCH_CATALOG_H

#include "base/text.h"
#include "layer/launch/device_state.h"
#include "layer/state/source.h"

/* All zeros is a closed one, which has nothing and takes nothing. */
typedef struct {
    bool is_open;
    bool was_there;
    clpad_key key; /* which also names the order for the kernel's stand-in */
    clpad_text text;
} clpad_catalog;

void clpad_catalog_open(clpad_catalog *catalog, const clpad_device_state *state, const clpad_build_source *source,
                        const char *kernel);
void clpad_catalog_close(clpad_catalog *catalog);

bool clpad_catalog_has(const clpad_catalog *catalog, const char *variant, const char *room);

/* Saves it, with this twin unless `variant` is NULL. */
void clpad_catalog_add(clpad_catalog *catalog, const char *variant, const char *room);

#endif
