/* Only what clpad can make again is removed, the least recently used first. An entry's time of change is that of its
 * last use. The cache may be a folder that the user has other files in, so only names of clpad's own making count. */
#include "cli/eviction.h"

#include "base/cache.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEX "+([0-9a-f])"
#define UNFINISHED "?(.+([0-9]).+([0-9]).tmp)"

static const struct {
    const char *name, *pattern;
    bool is_cited; /* by reports, so that a command keeps those that it has used */
} sections[] = {{CLPAD_CACHE_REPLIES, HEX UNFINISHED, false},
                {CLPAD_CACHE_TWIN_BINARIES, HEX UNFINISHED, false},
                {CLPAD_CACHE_CATALOGS, HEX UNFINISHED, false},
                {CLPAD_CACHE_SOURCES, "source-" HEX ".cl" UNFINISHED, true}};

typedef struct {
    char *path;
    int64_t used;
    uint64_t bytes;
} entry;

typedef struct {
    entry *at;
    size_t count;
    uint64_t bytes;
} inventory;

static void list_section(inventory *all, size_t section, int64_t start) {
    char *folder = clpad_cache_folder(sections[section].name);
    struct dirent **names = NULL;
    int count = folder ? scandir(folder, &names, NULL, NULL) : 0;
    entry *larger = count > 0 ? reallocarray(all->at, all->count + (size_t)count, sizeof *larger) : NULL;
    if (larger) all->at = larger;
    for (int i = 0; i < count; i++) {
        bool is_ours = larger && !fnmatch(sections[section].pattern, names[i]->d_name, FNM_EXTMATCH);
        entry found = {.path = is_ours ? clpad_format("%s/%s", folder, names[i]->d_name) : NULL};
        struct stat status;
        if (found.path && !lstat(found.path, &status) && S_ISREG(status.st_mode)) {
            found.used = status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
            all->bytes += found.bytes = (uint64_t)status.st_size;
        }
        if (found.used && !(sections[section].is_cited && found.used >= start))
            all->at[all->count++] = found;
        else
            free(found.path);
        free(names[i]);
    }
    free(names);
    free(folder);
}

static int by_use(const void *a, const void *b) {
    const entry *first = a, *second = b;
    return (first->used > second->used) - (first->used < second->used);
}

void clpad_trim_cache(const clpad_command_line *options) {
    enum { COARSEST_FILE_TIME = 1000000000 };
    inventory all = {0};
    for (size_t i = 0; i < CLPAD_COUNT_OF(sections); i++) list_section(&all, i, options->start - COARSEST_FILE_TIME);
    if (all.count) qsort(all.at, all.count, sizeof *all.at, by_use);
    for (size_t i = 0; i < all.count; i++) {
        if (all.bytes > options->cache_size && !unlink(all.at[i].path)) all.bytes -= all.at[i].bytes;
        free(all.at[i].path);
    }
    free(all.at);
}
