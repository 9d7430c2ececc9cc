#include "cli/keeper.h"

#include "base/files.h"
#include "base/json.h"
#include "cl/binaries.h"
#include "cli/target.h"
#include "protocol/session.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_US = 100000, FAMILY_DESCRIPTOR = 3, TIDYING_MS = 5000 };

typedef struct {
    char name[CLPAD_KEY_NAME_SIZE];
    clpad_text text;
} order;

static void make_plans(const clpad_frontend *frontend, const order *o) {
    json_t *all = clpad_json_load(o->text.data, o->text.length, JSON_ALLOW_NUL),
           *request = json_object_get(all, "request");
    const json_t *others = json_object_get(all, "others");
    for (size_t i = 0; i < json_array_size(others) && !json_object_update(request, json_array_get(others, i)); i++)
        clpad_frontend_ask_ahead(frontend, request);
    json_decref(all);
}

static void make_binary(const order *o) {
    const char *options = o->text.data, *source = options + strlen(options) + 1;
    if (strlen(options) >= o->text.length) return;
    static cl_context contexts[CLPAD_MOST_DEVICES];
    cl_device_id devices[CLPAD_MOST_DEVICES];
    size_t count = clpad_list_devices(devices);
    for (size_t i = 0; i < count; i++) {
        clpad_key key = clpad_binary_key(devices[i], source, options);
        char own[CLPAD_KEY_NAME_SIZE];
        clpad_key_name(key, own);
        if (strcmp(own, o->name) != 0) continue;
        if (!contexts[i]) contexts[i] = clCreateContext(NULL, 1, &devices[i], NULL, NULL, NULL);
        cl_program program = contexts[i] ? clCreateProgramWithSource(contexts[i], 1, &source, NULL, NULL) : NULL;
        if (program && !clBuildProgram(program, 0, NULL, options, NULL, NULL)) clpad_binary_keep(key, program);
        if (program) clReleaseProgram(program);
        return;
    }
}

/* Replaces `o` with an order of this kind, whose file it removes. False if there is none. */
static bool take_order(const char *session, const char *kind, order *o) {
    clpad_text_free(&o->text);
    char *folder = clpad_format("%s/%s", session, kind);
    DIR *all = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; all && !o->text.length && (entry = readdir(all));) {
        if (strlen(entry->d_name) != CLPAD_KEY_NAME_SIZE - 1) continue;
        memcpy(o->name, entry->d_name, sizeof o->name);
        char *path = clpad_format("%s/%s", folder, o->name);
        bool is_read = path && clpad_read_file(path, CLPAD_LARGEST_MESSAGE, &o->text);
        if (!path || unlink(path) || !is_read) clpad_text_free(&o->text);
        free(path);
    }
    if (all) closedir(all);
    free(folder);
    return o->text.length;
}

clpad_keeper clpad_keeper_start(const char *folder, const clpad_frontend *frontend) {
    int ends[2];
    if (pipe(ends)) return (clpad_keeper){-1, -1};
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    pid_t parent = getpid(), child = fork();
    /* A group of its own, so that the driver's linker ends with it. */
    if (child >= 0) setpgid(child, 0);
    if (child) return close(ends[1]), (clpad_keeper){child, ends[0]};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], FAMILY_DESCRIPTOR);
    closefrom(FAMILY_DESCRIPTOR + 1);
    for (int i = 0; i < 3; i++) close(i);
    for (int i = 0; i < 3; i++) open("/dev/null", O_RDWR);
    setenv("TMPDIR", folder, 1); /* what is cut short goes with the session */
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    for (order o = {0}; getppid() == parent;) {
        if (take_order(folder, CLPAD_SESSION_PLAN_ORDERS, &o))
            make_plans(frontend, &o);
        else if (take_order(folder, CLPAD_SESSION_BINARY_ORDERS, &o))
            make_binary(&o);
        else
            usleep(LOOK_EVERY_US);
    }
    _exit(0);
}

void clpad_keeper_stop(clpad_keeper keeper) {
    if (keeper.pid > 0 && !waitpid(keeper.pid, NULL, WNOHANG)) {
        kill(-keeper.pid, SIGKILL);
        waitpid(keeper.pid, NULL, 0);
    }
    if (keeper.family < 0) return;
    /* A front end that it has left behind removes its temporary files, and ends. */
    poll(&(struct pollfd){keeper.family, 0, 0}, 1, TIDYING_MS);
    close(keeper.family);
}
