/* The front end reads its request from a file in memory and writes into a pipe. It leads a process group, so that
 * the compilers it starts end with it, and so that Ctrl-C is the application's business alone. */
#include "cli/frontend.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/json.h"
#include "cli/complain.h"
#include "protocol/replies.h"
#include "protocol/session.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIDYING_MS = 500 };

char *clpad_private_path(const char *name) {
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) return NULL;
    for (int level = 0; level < 2 && strrchr(self, '/'); level++) *strrchr(self, '/') = '\0';
    char *path = clpad_format("%s/" CLPAD_PRIVATE_DIR "/%s", self, name);
    free(self);
    return path;
}

char *clpad_private_file(const char *name, int mode) {
    char *path = clpad_private_path(name);
    if (path && !access(path, mode)) return path;
    clpad_complain("cannot use '%s': %s; is clpad fully installed?", path ? path : name, strerror(errno));
    free(path);
    return NULL;
}

static int spawn(const char *path, const char *digest, const int streams[3], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    int error = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    for (int i = 0; i < 3 && !error; i++) error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!error)
        error =
            posix_spawn(child, path, &actions, &attributes, (char *[]){(char *)path, (char *)digest, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Reads until the child has closed its output and ended. False if time runs out or the caller has gone. */
static bool await(const clpad_frontend *frontend, pid_t child, int output, clpad_text *reply) {
    struct pollfd watch[] = {{output, POLLIN, 0}, {frontend->watched[0], 0, 0}, {frontend->watched[1], 0, 0}};
    char chunk[1 << 16];
    for (uint64_t deadline = clpad_milliseconds() + 1000 * frontend->seconds; clpad_milliseconds() < deadline;) {
        if (poll(watch, CLPAD_COUNT_OF(watch), watch[0].fd < 0 ? 1 : 100) < 0 && errno != EINTR) return false;
        if (watch[1].revents || watch[2].revents || reply->length > CLPAD_LARGEST_MESSAGE) return false;
        if (watch[0].revents) {
            ssize_t got = read(output, chunk, sizeof chunk);
            if (got > 0) clpad_text_append(reply, chunk, (size_t)got);
            if (got <= 0) watch[0].fd = -1;
            continue;
        }
        /* It stays a zombie for now, so that its id is still its own when the group is killed. */
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) || ended.si_pid) {
            bool drained = watch[0].fd < 0 || poll(watch, 1, 0) <= 0;
            if (drained) return true;
        }
    }
    return false;
}

static void add_first_line(clpad_text *trouble, int errors) {
    char line[200];
    ssize_t got = pread(errors, line, sizeof line - 1, 0);
    line[got > 0 ? got : 0] = '\0';
    const char *start = line + strspn(line, "=\n");
    if (*start) clpad_text_printf(trouble, ": %.*s", (int)strcspn(start, "\n"), start);
}

static void supervise(const clpad_frontend *frontend, pid_t child, int output, clpad_text *reply, clpad_text *trouble) {
    bool ended = await(frontend, child, output, reply);
    int status = 0;
    /* Given a moment, it removes its temporary files. */
    if (!ended && !kill(child, SIGTERM)) poll(&(struct pollfd){output, 0, 0}, 1, TIDYING_MS);
    kill(-child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (!ended)
        clpad_text_printf(trouble, "the front end did not finish in %u s (see --instrument-timeout)",
                          (unsigned)frontend->seconds);
    else if (WIFSIGNALED(status))
        clpad_text_printf(trouble, "the front end crashed (%s)", strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status))
        clpad_text_printf(trouble, "the front end failed with status %d", WEXITSTATUS(status));
}

static void run(const clpad_frontend *frontend, const clpad_text *request, const char *digest, clpad_text *reply,
                clpad_text *trouble) {
    int input = memfd_create("request", MFD_CLOEXEC), errors = memfd_create("errors", MFD_CLOEXEC);
    int output[2] = {-1, -1};
    pid_t child = 0;
    bool ready = input >= 0 && errors >= 0 && !pipe2(output, O_CLOEXEC) &&
                 clpad_write_all(input, request->data, request->length) && !lseek(input, 0, SEEK_SET);
    int error = ready ? spawn(frontend->path, digest, (int[]){input, output[1], errors}, &child) : errno;
    if (output[1] >= 0) close(output[1]);
    if (ready && !error)
        supervise(frontend, child, output[0], reply, trouble);
    else
        clpad_text_printf(trouble, "the front end could not be started: %s", strerror(error));
    if (trouble->length) add_first_line(trouble, errors);
    const int opened[] = {input, errors, output[0]};
    for (size_t i = 0; i < CLPAD_COUNT_OF(opened); i++)
        if (opened[i] >= 0) close(opened[i]);
}

/* `kept` is the cached reply or NULL. It is the answer, with a new reference, if it still holds. */
static json_t *ask_afresh(const clpad_frontend *frontend, const json_t *request, clpad_key key, json_t *kept) {
    clpad_text sent = {0}, received = {0}, trouble = {0};
    clpad_json_write(&sent, json_incref((json_t *)request), JSON_COMPACT | JSON_SORT_KEYS);
    if (!sent.failed) run(frontend, &sent, json_string_value(json_object_get(kept, "digest")), &received, &trouble);
    json_t *reply = clpad_json_load(clpad_text_string(&received), received.length, JSON_ALLOW_NUL);
    if (!trouble.length && !json_is_object(reply))
        clpad_text_puts(&trouble, sent.failed ? "out of memory" : "the front end's reply is unreadable");
    json_t *chosen = trouble.length ? json_pack("{sosb}", "error", clpad_json_string(trouble.data), "broken", 1)
                                    : json_incref(kept && json_object_get(reply, "unchanged") ? kept : reply);
    if (chosen == reply) clpad_reply_keep(key, reply);
    json_decref(reply);
    clpad_text_free(&sent);
    clpad_text_free(&received);
    clpad_text_free(&trouble);
    return chosen;
}

json_t *clpad_frontend_ask(const clpad_frontend *frontend, const json_t *request) {
    clpad_key key = clpad_reply_key(frontend->path, request);
    json_t *kept = clpad_reply_find(key);
    if (clpad_reply_is_lasting(kept)) return kept;
    json_t *reply = ask_afresh(frontend, request, key, kept);
    json_decref(kept);
    return reply;
}

void clpad_frontend_ask_ahead(const clpad_frontend *frontend, const json_t *request) {
    clpad_key key = clpad_reply_key(frontend->path, request);
    json_t *kept = clpad_reply_find(key);
    if (!kept) json_decref(ask_afresh(frontend, request, key, NULL));
    json_decref(kept);
}
