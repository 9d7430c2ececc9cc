/* A process that has the layer's orders (protocol/orders.h) carried out while the application runs. */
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
