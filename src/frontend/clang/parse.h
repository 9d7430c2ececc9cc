#ifndef CLPAD_FRONTEND_CLANG_PARSE_H
#define CLPAD_FRONTEND_CLANG_PARSE_H

#include "frontend/ir/program.h"

typedef struct {
    const char *message;
    unsigned offset;
    bool is_in_text; /* and not in a header of the parser's */
} parse_error;

typedef LIST(parse_error) error_list;

/* Parses the unit's text, and lists its tokens. After errors the trees are no basis for a rewrite, as clang drops what
 * it cannot parse; the caller may mend the text and try again. A `limit` of 0 gives all of them. */
error_list parse(program *p, unit *u, unsigned limit);

/* Lists the functions and variables that the last parse found. */
void list_declarations(program *p, unit *u);

/* The last parse's warnings about variables that are not set, in a range of the text. It has none unless `only_reads`.
 */
error_list unset_variables_in(program *p, const unit *u, unsigned from, unsigned to);

void close_parser(program *p);

#endif
