/* A process that makes the binaries of twins (cl/binaries.h) while the application runs, on processors that are idle.
 * The layer leaves its orders in the session folder. */
#ifndef CLPAD_CLI_KEEPER_H
#define CLPAD_CLI_KEEPER_H

#include <sys/types.h>

/* Returns -1 if there is none, which costs only time. */
pid_t clpad_keeper_start(const char *folder);

/* What it has not done is left to a later run. */
void clpad_keeper_stop(pid_t keeper);

#endif
