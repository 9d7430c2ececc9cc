/* Runs the front end, a process of its own that may crash or hang without harm to its caller. */
#ifndef CLPAD_CLI_FRONTEND_H
#define CLPAD_CLI_FRONTEND_H

#include <jansson.h>
#include <stdint.h>

/* The path of a file that is installed with clpad for its own use, for the caller to free; or NULL.
 * The second complains and returns NULL unless access(2) grants `mode`. */
char *clpad_private_path(const char *name);
char *clpad_private_file(const char *name, int mode);

typedef struct {
    const char *path;
    uint64_t seconds;
    int watched[2]; /* a hang-up on either descriptor ends the work early; -1 for none */
} clpad_frontend;

/* Returns the reply, from the cache if it can. If the front end gives none, that is {"error": "why", "broken": true},
 * or NULL when memory runs out. */
json_t *clpad_frontend_ask(const clpad_frontend *frontend, const json_t *request);

/* Leaves the reply in the cache, unless one is there. */
void clpad_frontend_ask_ahead(const clpad_frontend *frontend, const json_t *request);

#endif
