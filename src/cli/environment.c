/* Puts the relay (relay/relay.h) in the loader's place: preloaded for programs that link to OpenCL, and first on the
 * library path for those that dlopen it. Everything is named through links in the session folder, because these
 * variables cannot hold a path with a space or a colon. */
#include "cli/environment.h"

#include "base/files.h"
#include "cli/complain.h"
#include "cli/frontend.h"
#include "protocol/session.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ADDED = 16, LARGEST_LOADER = 64 << 20 };

typedef struct {
    clpad_arena *arena;
    const char *folder;
    char **entries;
    int error;
} builder;

/* Takes `string` over. */
static char *keep(builder *b, char *string) {
    char *copy = clpad_arena_take(b->arena, string);
    if (!copy) b->error = ENOMEM;
    return copy ? copy : "";
}

static char **find(const builder *b, const char *name) {
    char **entry = b->entries;
    while (*entry && !(clpad_starts_with(*entry, name) && (*entry)[strlen(name)] == '=')) entry++;
    return entry;
}

static void set(builder *b, const char *name, const char *value) {
    *find(b, name) = keep(b, clpad_format("%s=%s", name, value));
}

static void prepend(builder *b, const char *name, const char *value) {
    const char *entry = *find(b, name), *old = entry ? entry + strlen(name) + 1 : "";
    set(b, name, keep(b, clpad_format("%s%s%s", value, *old ? ":" : "", old)));
}

static const char *make_link(builder *b, const char *name, const char *target) {
    const char *path = keep(b, clpad_format("%s/%s", b->folder, name));
    if (symlink(target, path)) b->error = errno;
    return path;
}

/* The loader that dlopen gives for a name, or NULL. Within another run, that may be a relay, which is none. */
static const char *find_loader(builder *b, const char *name) {
    void *library = dlopen(name, RTLD_LAZY);
    struct link_map *map;
    bool found = library && dlsym(library, "clGetPlatformIDs") && !dlsym(library, CLPAD_RELAY_MARK) &&
                 !dlinfo(library, RTLD_DI_LINKMAP, &map);
    return found ? keep(b, realpath(map->l_name, NULL)) : NULL;
}

/* A loader can only obey a variable whose name it holds. */
static bool takes_layers(const char *loader) {
    clpad_text file = {0};
    bool found = clpad_read_file(loader, LARGEST_LOADER, &file) &&
                 memmem(file.data, file.length, "OPENCL_LAYERS", sizeof "OPENCL_LAYERS");
    clpad_text_free(&file);
    return found;
}

static bool put_relay_first(builder *b, const char *relay) {
    const char *named = getenv("CLPAD_LOADER"), *usual = find_loader(b, "libOpenCL.so.1"), *other = NULL;
    if (usual) set(b, CLPAD_DEFAULT_LOADER_VARIABLE, usual);
    if (named && *named) {
        char *path = realpath(named, NULL);
        const char *loader = path ? find_loader(b, path) : NULL;
        free(path);
        if (!loader) return clpad_complain("CLPAD_LOADER names '%s', which is no OpenCL loader", named);
        set(b, "CLPAD_LOADER", loader);
    } else {
        /* With two loaders installed, each name may lead to another. */
        other = find_loader(b, "libOpenCL.so");
    }
    const char *folder = keep(b, clpad_format("%s/lib", b->folder));
    if (!clpad_make_folders(folder)) b->error = errno;
    prepend(b, "LD_LIBRARY_PATH", folder);
    make_link(b, "lib/libOpenCL.so",
              other && usual && strcmp(other, usual) != 0 && takes_layers(other) ? other : relay);
    prepend(b, "LD_PRELOAD", make_link(b, "lib/libOpenCL.so.1", relay));
    /* AddressSanitizer stops if any library precedes it, though the relay overrides nothing of its. */
    prepend(b, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return true;
}

char **clpad_application_environment(clpad_arena *arena, const char *folder) {
    size_t count = 0;
    while (environ[count]) count++;
    builder b = {arena, folder, clpad_arena_alloc(arena, count + MOST_ADDED + 1, sizeof(char *)), 0};
    if (!b.entries) return clpad_complain("out of memory"), NULL;
    memcpy(b.entries, environ, count * sizeof(char *));

    char *layer = clpad_private_file(CLPAD_LAYER_FILE, R_OK);
    char *relay = layer ? clpad_private_file(CLPAD_RELAY_FILE, R_OK) : NULL;
    bool ready = relay && put_relay_first(&b, relay);
    if (ready) {
        /* First, because ocl-icd cuts the variable at its first colon, in place, and children inherit that. */
        prepend(&b, "OPENCL_LAYERS", make_link(&b, CLPAD_SESSION_LAYER, layer));
        set(&b, CLPAD_SESSION_VARIABLE, folder);
    }
    free(layer);
    free(relay);
    if (b.error) clpad_complain("cannot prepare '%s': %s", folder, strerror(b.error));
    return ready && !b.error ? b.entries : NULL;
}
