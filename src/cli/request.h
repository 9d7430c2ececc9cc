/* Requests to the front end about a file on disk, where there is no application to take them from. */
#ifndef CLPAD_CLI_REQUEST_H
#define CLPAD_CLI_REQUEST_H

#include "cli/command_line.h"

#include <jansson.h>

/* A new request with one unit: the file, the user's build options, and the macros that devices have in common.
 * Complains and returns NULL if the file cannot be read, is too large, or is not 8-bit text. */
json_t *clpad_request_for_file(const char *action, const char *path, const clpad_command_line *options);

/* The front end's reply, as a new reference. Complains and returns NULL if there is no front end to ask. */
json_t *clpad_request_send(const json_t *request, const clpad_command_line *options);

#endif
