/* Runs the front end on the layer's behalf, so that the application has no children that it did not start. */
#ifndef CLPAD_CLI_SERVICE_H
#define CLPAD_CLI_SERVICE_H

#include "cli/frontend.h"

#include <stdbool.h>

typedef struct {
    clpad_frontend frontend;
    int listener;    /* readable when a request waits */
    int lifeline[2]; /* workers end when this pipe closes, however the command ends */
} clpad_service;

/* Listens in the session folder. Complains and returns false on failure; stop the service either way. */
bool clpad_service_start(clpad_service *service, const char *folder, const clpad_frontend *frontend);

/* Hands a waiting request to a new child process, for the caller to reap. */
void clpad_service_accept(clpad_service *service);
void clpad_service_stop(clpad_service *service);

#endif
