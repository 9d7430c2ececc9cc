#include "cli/keeper.h"

#include "base/files.h"
#include "cl/binaries.h"
#include "cli/target.h"
#include "protocol/session.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_US = 100000 };

static void make_binary(const char *name, const char *options, const char *source) {
    static cl_context contexts[CLPAD_MOST_DEVICES];
    cl_device_id devices[CLPAD_MOST_DEVICES];
    size_t count = clpad_list_devices(devices);
    for (size_t i = 0; i < count; i++) {
        clpad_key key = clpad_binary_key(devices[i], source, options);
        char own[CLPAD_KEY_NAME_SIZE];
        clpad_key_name(key, own);
        if (strcmp(own, name) != 0) continue;
        if (!contexts[i]) contexts[i] = clCreateContext(NULL, 1, &devices[i], NULL, NULL, NULL);
        cl_program program = contexts[i] ? clCreateProgramWithSource(contexts[i], 1, &source, NULL, NULL) : NULL;
        if (program && !clBuildProgram(program, 0, NULL, options, NULL, NULL)) clpad_binary_keep(key, program);
        if (program) clReleaseProgram(program);
        return;
    }
}

static void take_orders(const char *folder) {
    DIR *all = opendir(folder);
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        if (strlen(entry->d_name) != CLPAD_KEY_NAME_SIZE - 1) continue;
        clpad_text path = {0}, order = {0};
        clpad_text_printf(&path, "%s/%s", folder, entry->d_name);
        const char *options =
            clpad_read_file(clpad_text_string(&path), CLPAD_LARGEST_MESSAGE, &order) ? order.data : NULL;
        unlink(clpad_text_string(&path));
        if (options && strlen(options) < order.length) make_binary(entry->d_name, options, strchr(options, '\0') + 1);
        clpad_text_free(&path);
        clpad_text_free(&order);
    }
    if (all) closedir(all);
}

pid_t clpad_keeper_start(const char *folder) {
    pid_t parent = getpid(), child = fork();
    /* A group of its own, so that the driver's linker ends with it. */
    if (child >= 0) setpgid(child, 0);
    if (child) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    closefrom(0);
    for (int i = 0; i < 3; i++) open("/dev/null", O_RDWR);
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    for (char *orders = clpad_format("%s/" CLPAD_SESSION_ORDERS, folder); orders && getppid() == parent;
         usleep(LOOK_EVERY_US))
        take_orders(orders);
    _exit(0);
}

void clpad_keeper_stop(pid_t keeper) {
    if (keeper <= 0 || waitpid(keeper, NULL, WNOHANG)) return;
    kill(-keeper, SIGKILL);
    waitpid(keeper, NULL, 0);
}
