#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(int error) {
    errno = error;
    return false;
}

bool clpad_read_all(int descriptor, size_t limit, clpad_text *text) {
    char chunk[1 << 14];
    for (size_t total = 0;;) {
        ssize_t got = read(descriptor, chunk, sizeof chunk);
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) return false;
        total += (size_t)got;
        if (total > limit) return fail(EFBIG);
        clpad_text_append(text, chunk, (size_t)got);
        if (text->failed) return fail(ENOMEM);
        if (!got) return true;
    }
}

bool clpad_read_file(const char *path, size_t limit, clpad_text *text) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    int error = clpad_read_all(descriptor, limit, text) ? 0 : errno;
    close(descriptor);
    return !error || fail(error);
}

bool clpad_read_plain_file(const char *path, size_t limit, clpad_text *text) {
    struct stat status;
    if (path && stat(path, &status)) return false;
    return path && S_ISREG(status.st_mode) ? clpad_read_file(path, limit, text) : fail(EINVAL);
}

bool clpad_write_all(int descriptor, const void *bytes, size_t length) {
    for (const char *at = bytes; length;) {
        ssize_t put = write(descriptor, at, length);
        if (put < 0 && errno == EINTR) continue;
        if (put < 0) return false;
        at += put;
        length -= (size_t)put;
    }
    return true;
}

/* Not mkstemp, which ignores the mode and the umask. */
static int open_beside(const char *path, mode_t mode, char **name) {
    static atomic_uint serial;
    for (;;) {
        *name = clpad_format("%s.%ld.%u.tmp", path, (long)getpid(), serial++);
        if (!*name) return -1;
        int descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
        free(*name);
    }
}

bool clpad_write_file(const char *path, const void *bytes, size_t length, mode_t mode) {
    char *name;
    int descriptor = open_beside(path, mode, &name);
    int error = descriptor < 0 ? errno : 0;
    if (descriptor >= 0) {
        if (!clpad_write_all(descriptor, bytes, length)) error = errno;
        if (close(descriptor) && !error) error = errno;
        if (!error && rename(name, path)) error = errno;
        if (error) unlink(name);
    }
    free(name);
    return !error || fail(error);
}

const char *clpad_relative_path(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return length && clpad_starts_with(path, folder) && path[length] == '/' ? path + length + 1 : path;
}

bool clpad_make_folders(const char *path) {
    if (!mkdir(path, 0700) || errno == EEXIST) return true;
    const char *slash = strrchr(path, '/');
    if (errno != ENOENT || !slash || slash == path) return false;
    char *parent = strndup(path, (size_t)(slash - path));
    bool made = parent && clpad_make_folders(parent);
    free(parent);
    return made && (!mkdir(path, 0700) || errno == EEXIST);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

char *clpad_make_temporary_folder(const char *stem) {
    enum { LONGEST_PARENT = 80 };
    const char *parents[] = {secure_getenv("TMPDIR"), "/tmp", secure_getenv("XDG_RUNTIME_DIR"), "/dev/shm"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(parents); i++) {
        if (!parents[i] || *parents[i] != '/' || strlen(parents[i]) > LONGEST_PARENT || strpbrk(parents[i], " :;$"))
            continue;
        char *folder = clpad_format("%s/%s-XXXXXX", parents[i], stem);
        if (folder && mkdtemp(folder)) return folder;
        free(folder);
    }
    return NULL;
}

bool clpad_remove_tree(const char *path) { return !nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }
