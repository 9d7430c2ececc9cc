#ifndef CLPAD_FRONTEND_ACTIONS_H
#define CLPAD_FRONTEND_ACTIONS_H

#include "frontend/emit/hooks.h"

/* Answers a request of docs/frontend.md, using `folder` for temporary files. Returns a new reference. */
json_t *answer(const json_t *request, const char *known_digest, const char *folder, const check_hooks *const *checks);

#endif
