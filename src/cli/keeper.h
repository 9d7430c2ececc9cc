/* A process that fills the cache while the application runs, on processors that are idle: with the plans of kernels
 * that are yet to be launched, and the binaries of twins (cl/binaries.h). The layer leaves its orders in the session
 * folder. */
#ifndef CLPAD_CLI_KEEPER_H
#define CLPAD_CLI_KEEPER_H

#include "cli/frontend.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;  /* -1 if there is none, which costs only time */
    int family; /* a pipe that hangs up once it has ended, and all that it has started */
} clpad_keeper;

clpad_keeper clpad_keeper_start(const char *folder, const clpad_frontend *frontend);

/* What it has not done is left to a later run. */
void clpad_keeper_stop(clpad_keeper keeper);

#endif
