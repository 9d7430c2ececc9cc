/* The processes that the application leaves running. They become children of this one. */
#ifndef CLPAD_CLI_CHILDREN_H
#define CLPAD_CLI_CHILDREN_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The children that this process had before the application, as from a shell's `>(tee log)`. */
typedef struct {
    pid_t pids[64];
    size_t count;
} clpad_inherited;

typedef struct {
    pid_t pid;
    char name[32];
} clpad_child;

/* Call before the application starts. */
void clpad_children_adopt(clpad_inherited *inherited);

/* Finds one that is still running. */
bool clpad_children_find(const clpad_inherited *inherited, clpad_child *child);

#endif
