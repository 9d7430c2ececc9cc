/* From the request's sources to parsed units, as all actions begin. */
#ifndef CLPAD_FRONTEND_SOURCE_UNITS_H
#define CLPAD_FRONTEND_SOURCE_UNITS_H

#include "frontend/clang/parse.h"

/* False if there were errors, which are then among the program's diagnostics. */
bool preprocess_all(program *p);
bool parse_all(program *p);

/* Ends the parsing of a unit: lists its declarations, and puts its errors among the diagnostics. */
void finish_parse(program *p, unit *u, const error_list *errors);

/* Refuses with the first of the diagnostics. */
_Noreturn void refuse_errors(program *p);

/* The files that were read, as a reply has them. A new reference. */
json_t *describe_files(const program *p);

/* Of all that a reply depends on besides the request. */
const char *digest_of_units(program *p);

#endif
