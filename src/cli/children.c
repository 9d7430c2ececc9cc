#include "cli/children.h"

#include "base/files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_STATUS = 4096 };

static bool has_children(void) { return !waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT); }

/* "PID (NAME) STATE PARENT ...", where the name may hold anything. */
static bool read_child(const char *number, clpad_child *child) {
    char path[sizeof "/proc//stat" + sizeof((struct dirent *)0)->d_name];
    snprintf(path, sizeof path, "/proc/%s/stat", number);
    clpad_text status = {0};
    const char *text = clpad_read_file(path, LARGEST_STATUS, &status) ? clpad_text_string(&status) : "";
    const char *name = strchr(text, '('), *rest = strrchr(text, ')');
    bool is_child =
        name && rest && strlen(rest) > strlen(") S ") && strtol(rest + strlen(") S "), NULL, 10) == getpid();
    if (is_child) {
        child->pid = (pid_t)strtol(text, NULL, 10);
        snprintf(child->name, sizeof child->name, "%.*s", (int)(rest - name - 1), name + 1);
    }
    clpad_text_free(&status);
    return is_child;
}

bool clpad_children_find(const clpad_inherited *inherited, clpad_child *child) {
    if (!has_children()) return false;
    *child = (clpad_child){.name = "?"};
    DIR *all = opendir("/proc");
    bool found = false;
    for (const struct dirent *entry; all && !found && (entry = readdir(all));) {
        found = *entry->d_name >= '1' && *entry->d_name <= '9' && read_child(entry->d_name, child);
        for (size_t i = 0; i < inherited->count; i++) found &= child->pid != inherited->pids[i];
    }
    if (all) closedir(all);
    return found || !inherited->count;
}

void clpad_children_adopt(clpad_inherited *inherited) {
    clpad_child child;
    while (inherited->count < CLPAD_COUNT_OF(inherited->pids) && clpad_children_find(inherited, &child))
        inherited->pids[inherited->count++] = child.pid;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}
