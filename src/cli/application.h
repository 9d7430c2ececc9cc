/* The application's process: starting it, passing signals on, and ending as it did. */
#ifndef CLPAD_CLI_APPLICATION_H
#define CLPAD_CLI_APPLICATION_H

#include <signal.h>
#include <stdbool.h>

typedef struct {
    int signals; /* readable when clpad_application_ended has work to do */
    sigset_t inherited_mask;
    struct sigaction inherited_child_action;
    pid_t pid;
    int status; /* from waitpid */
    bool ended;
    bool interrupted; /* a signal has come since it ended */
} clpad_application;

/* From here on, signals that would end clpad wait to be passed on. Complains and returns false on failure. */
bool clpad_application_prepare(clpad_application *application);

/* Returns 0, or complains and returns the exit status that a shell would give. */
int clpad_application_start(clpad_application *application, char **argv, char **environment);

/* Passes signals on and reaps all children that have ended. True once the application has been one of them. */
bool clpad_application_ended(clpad_application *application);

/* The application's exit status. If a signal ended it, the same signal ends this process. */
int clpad_application_exit_status(const clpad_application *application);

#endif
