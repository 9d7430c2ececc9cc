#include "base/cache.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

enum { LARGEST_ENTRY = 1 << 30 };

char *clpad_cache_folder(const char *section) {
    static const char *const roots[][2] = {
        {"CLPAD_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/clpad"}, {"HOME", "/.cache/clpad"}};
    for (size_t i = 0; i < CLPAD_COUNT_OF(roots); i++) {
        const char *root = secure_getenv(roots[i][0]);
        if (!root || !*root) continue;
        char *folder = clpad_format("%s%s/%s", root, roots[i][1], section);
        struct stat status;
        if (folder && clpad_make_folders(folder) && !stat(folder, &status) && S_ISDIR(status.st_mode) &&
            status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH)))
            return folder;
        free(folder);
        break;
    }
    return NULL;
}

static char *entry_path(const char *section, clpad_key key) {
    char name[CLPAD_KEY_NAME_SIZE];
    clpad_key_name(key, name);
    char *folder = clpad_cache_folder(section);
    char *path = folder ? clpad_format("%s/%s", folder, name) : NULL;
    free(folder);
    return path;
}

/* An entry is its value, then the key extended by that value. */
bool clpad_cache_get(const char *section, clpad_key key, clpad_text *value) {
    char *path = entry_path(section, key);
    bool whole = path && clpad_read_file(path, LARGEST_ENTRY, value) && value->length >= sizeof key;
    if (whole) utimes(path, NULL);
    free(path);
    if (whole) {
        value->length -= sizeof key;
        clpad_key_add(&key, value->data, value->length);
        whole = !memcmp(value->data + value->length, &key, sizeof key);
        value->data[value->length] = '\0';
    }
    if (!whole) clpad_text_free(value);
    return whole;
}

bool clpad_cache_put(const char *section, clpad_key key, const void *bytes, size_t length) {
    char *path = entry_path(section, key);
    clpad_text entry = {0};
    clpad_key_add(&key, bytes, length);
    clpad_text_append(&entry, bytes, length);
    clpad_text_append(&entry, (const char *)&key, sizeof key);
    bool stored = path && !entry.failed && clpad_write_file(path, entry.data, entry.length, 0600);
    clpad_text_free(&entry);
    free(path);
    return stored;
}
