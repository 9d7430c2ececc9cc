/* An order waits in the folder of its kind. Its taker locks it and moves it to a second folder, and empties it once it
 * is carried out. The lock goes when the taker dies, so nobody waits for ever, and no order is tried twice.
 * The seats are the bytes of one file, on which each builder has a shared lock. */
#include "protocol/orders.h"

#include "base/files.h"
#include "protocol/session.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* `name` may be empty, for the folder. */
static char *path_of(const char *session, clpad_order_kind kind, bool is_taken, const char *name) {
    static const char *const folders[] = {
        [CLPAD_ORDER_PLANS] = "plans", [CLPAD_ORDER_BINARY] = "binaries", [CLPAD_ORDER_BUILD] = "builds"};
    return clpad_format("%s/%s%s/%s", session, is_taken ? "taken-" : "", folders[kind], name);
}

static char *path_for(const char *session, clpad_order_kind kind, bool is_taken, clpad_key key) {
    char name[CLPAD_KEY_NAME_SIZE];
    clpad_key_name(key, name);
    return path_of(session, kind, is_taken, name);
}

/* Frees the path, which may be NULL. */
static int open_at(char *path, int flags) {
    int descriptor = path ? open(path, flags | O_CLOEXEC, 0600) : -1;
    free(path);
    return descriptor;
}

static size_t size_of(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) ? 0 : (size_t)status.st_size;
}

bool clpad_order_leave(const char *session, clpad_order_kind kind, clpad_key key, int64_t rank, json_t *content) {
    for (int is_taken = 0; is_taken < 2; is_taken++) {
        char *folder = path_of(session, kind, is_taken, "");
        if (folder) mkdir(folder, 0700);
        free(folder);
    }
    clpad_text text = {0};
    clpad_json_write(&text, content, JSON_COMPACT);
    char *path = path_for(session, kind, false, key), *taken = path_for(session, kind, true, key);
    bool is_left =
        path && taken && !text.failed && (!access(taken, F_OK) || clpad_write_file(path, text.data, text.length, 0600));
    struct timespec time = {rank / 1000000000, rank % 1000000000};
    if (is_left) utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0);
    clpad_text_free(&text);
    free(taken);
    free(path);
    return is_left;
}

bool clpad_order_is_over(const char *session, clpad_order_kind kind, clpad_key key) {
    int order = open_at(path_for(session, kind, true, key), O_RDONLY);
    if (order < 0) return false;
    bool is_over = !flock(order, LOCK_SH | LOCK_NB);
    close(order);
    return is_over;
}

bool clpad_order_settle(const char *session, clpad_order_kind kind, clpad_key key) {
    char *path = path_for(session, kind, false, key);
    if (path) unlink(path);
    free(path);
    int order = open_at(path_for(session, kind, true, key), O_RDONLY);
    if (order < 0) return false;
    bool is_carried_out = !TEMP_FAILURE_RETRY(flock(order, LOCK_SH)) && !size_of(order);
    close(order);
    return is_carried_out;
}

/* Counts those that wait, and names the one to take. */
static size_t survey(const char *session, clpad_order_kind kind, char first[CLPAD_KEY_NAME_SIZE]) {
    char *folder = path_of(session, kind, false, "");
    DIR *all = folder ? opendir(folder) : NULL;
    size_t count = 0;
    int64_t latest = INT64_MIN;
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        struct stat status;
        if (strlen(entry->d_name) != CLPAD_KEY_NAME_SIZE - 1 || fstatat(dirfd(all), entry->d_name, &status, 0))
            continue;
        int64_t rank = status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
        if (rank > latest) latest = rank, memcpy(first, entry->d_name, CLPAD_KEY_NAME_SIZE);
        count++;
    }
    if (all) closedir(all);
    free(folder);
    return count;
}

size_t clpad_orders_count(const char *session, clpad_order_kind kind) {
    return survey(session, kind, (char[CLPAD_KEY_NAME_SIZE]){0});
}

bool clpad_order_take(const char *session, clpad_order_kind kind, clpad_taken_order *order) {
    char name[CLPAD_KEY_NAME_SIZE] = "";
    if (!survey(session, kind, name)) return false;
    char *path = path_of(session, kind, false, name), *taken = path_of(session, kind, true, name);
    int descriptor = path && taken ? open(path, O_RDWR | O_CLOEXEC) : -1;
    bool is_taken = descriptor >= 0 && !flock(descriptor, LOCK_EX | LOCK_NB) && !rename(path, taken);
    clpad_text text = {0};
    *order = (clpad_taken_order){.descriptor = descriptor};
    if (is_taken && clpad_read_all(descriptor, CLPAD_LARGEST_MESSAGE, &text))
        order->content = clpad_json_load(clpad_text_string(&text), text.length, JSON_ALLOW_NUL);
    if (!is_taken && descriptor >= 0) close(descriptor);
    clpad_text_free(&text);
    free(taken);
    free(path);
    return is_taken;
}

void clpad_order_finish(clpad_taken_order *order, bool is_carried_out) {
    if (is_carried_out) (void)!ftruncate(order->descriptor, 0);
    close(order->descriptor);
    json_decref(order->content);
}

static int open_seats(const char *session, int flags) { return open_at(clpad_format("%s/seats", session), flags); }

void clpad_seats_offer(const char *session, unsigned count) {
    int seats = open_seats(session, O_WRONLY | O_CREAT | O_EXCL);
    if (seats >= 0) (void)!ftruncate(seats, count), close(seats);
}

/* A builder's lock may go a moment before its memory. */
bool clpad_seats_withdraw(const char *session) {
    enum { NAP_US = 100000, MOST_NAPS = 50 };
    int seats = open_seats(session, O_WRONLY | O_CREAT | O_TRUNC), naps = 0;
    if (seats < 0) return false;
    while (flock(seats, LOCK_EX | LOCK_NB) && naps++ < MOST_NAPS) usleep(NAP_US);
    if (naps) usleep(NAP_US);
    close(seats);
    return naps;
}

size_t clpad_seats_count(const char *session) {
    int seats = open_seats(session, O_RDONLY);
    if (seats < 0) return 0;
    size_t count = size_of(seats);
    close(seats);
    return count;
}

bool clpad_seats_take(const char *session) {
    int seats = open_seats(session, O_RDONLY);
    return seats >= 0 && !flock(seats, LOCK_SH) && size_of(seats);
}
