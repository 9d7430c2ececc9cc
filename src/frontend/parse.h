#ifndef CLPAD_FRONTEND_PARSE_H
#define CLPAD_FRONTEND_PARSE_H

#include "frontend/program.h"

/* Parses the unit's text and lists its tokens, functions and variables. False if there were errors, which are
 * then among the program's diagnostics: clang drops what it cannot parse, so the tree is no basis for a rewrite. */
bool parse(program *p, unit *u);

/* The same in two steps, for a caller that mends the text between tries. A try lists only the tokens, and leaves all
 * its errors in the unit's `parsed`. */
bool try_parse(program *p, unit *u);
void finish_parse(program *p, unit *u);

typedef LIST(CXCursor) cursor_list;
cursor_list children_of(program *p, CXCursor parent);

unsigned offset_of(CXSourceLocation location);
token extent_of(CXCursor cursor);

/* The index of the first token that starts at or after `offset`. The list ends with an empty token. */
size_t token_from(const unit *u, unsigned offset);
bool token_is(const unit *u, size_t index, const char *text);
const char *token_text(program *p, const unit *u, size_t index);

/* The index of the token that closes the bracket at `index`. */
size_t closing_token(const unit *u, size_t index);

/* The comma, semicolon or closing bracket that ends the argument or declarator which starts at `index`. */
size_t end_of_item(const unit *u, size_t index);

/* The first token of the first declarator, in a declaration from `begin` whose first name stands at `name_at`. */
size_t end_of_specifiers(const unit *u, unsigned begin, unsigned name_at);

#endif
