/* The front end's process: one request on standard input, one reply on standard output.
 * It runs apart from the application because drivers bring an LLVM of their own, and so that it may crash. */
#include "base/files.h"
#include "base/json.h"
#include "frontend/actions.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { LARGEST_REQUEST = 1 << 30, STACK_BYTES = 256 << 20 };

#define CHECK(folder, name, additions) extern const check_hooks folder##_hooks;
#include "protocol/checks.def"

static const check_hooks *const checks[] = {
#define CHECK(folder, name, additions) &folder##_hooks,
#include "protocol/checks.def"
};

typedef struct {
    json_t *request, *reply;
    const char *known_digest;
    char folder[PATH_MAX];
    sigset_t endings;
} exchange;

/* Ends the process, and the compilers that it has started if it leads their group. */
static void *await_signal(void *data) {
    const exchange *x = data;
    int number;
    sigwait(&x->endings, &number);
    clpad_remove_tree(x->folder);
    if (getpgrp() == getpid()) kill(0, SIGKILL);
    _exit(128 + number);
}

/* Ctrl-C does not reach this group. It may end the parent, though, and then nobody waits for the reply. */
static void end_with_parent(exchange *x) {
    sigemptyset(&x->endings);
    sigaddset(&x->endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &x->endings, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    struct pollfd output = {STDOUT_FILENO, 0, 0};
    if (poll(&output, 1, 0) > 0) kill(getpid(), SIGTERM); /* it had ended already */
    pthread_t thread;
    if (!pthread_create(&thread, NULL, await_signal, x)) pthread_detach(thread);
}

static void *work(void *data) {
    exchange *x = data;
    x->reply = answer(x->request, x->known_digest, x->folder, checks);
    return NULL;
}

/* Generated kernels have expressions thousands of operators deep. libclang would parse on a small stack of its own. */
static void work_on_large_stack(exchange *x) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, work, x))
        work(x);
    else
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static bool make_folder(exchange *x) {
    char *name = clpad_make_temporary_folder("clpad-frontend");
    bool made = name && realpath(name, x->folder);
    free(name);
    return made;
}

int main(int argc, char **argv) {
    clpad_text input = {0};
    static exchange x;
    x.known_digest = argc > 1 ? argv[1] : NULL;
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    if (clpad_read_all(STDIN_FILENO, LARGEST_REQUEST, &input))
        x.request = clpad_json_load(input.data, input.length, JSON_ALLOW_NUL);
    clpad_text_free(&input);
    if (!x.request) {
        x.reply = json_pack("{ss}", "error", "the request is not JSON");
    } else if (!make_folder(&x)) {
        x.reply = json_pack("{ss+}", "error", "cannot make a temporary folder: ", strerror(errno));
    } else {
        end_with_parent(&x);
        work_on_large_stack(&x);
        clpad_remove_tree(x.folder);
    }
    bool failed = json_dumpf(x.reply, stdout, JSON_COMPACT) || fflush(stdout);
    json_decref(x.request);
    json_decref(x.reply);
    return failed;
}
