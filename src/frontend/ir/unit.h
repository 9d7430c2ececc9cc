/* A unit: one source that was compiled by itself, after preprocessing. */
#ifndef CLPAD_FRONTEND_IR_UNIT_H
#define CLPAD_FRONTEND_IR_UNIT_H

#include "frontend/ir/memory.h"

/* A declaration, statement or expression as the parser has it. Only clang/ can look inside. */
typedef struct cursor cursor;

typedef struct {
    size_t file; /* in program.files */
    unsigned line;
} place;

/* A range of a unit's text. */
typedef struct {
    unsigned begin, end;
} token;

/* A function's definition or prototype, as text. */
typedef struct {
    const cursor *cursor;
    unsigned begin, name_at, body_begin, end; /* body_begin is 0 in a prototype */
} declaration;

typedef struct {
    size_t index;
    const json_t *request;
    const char *options;  /* those that still matter once the source is preprocessed */
    const char *standard; /* -cl-std=... */
    bool generic;
    const char *text;
    size_t length;
    LIST(unsigned) line_starts;
    LIST(place) places;     /* of each line of the text */
    const char *extensions; /* declarations that the parser needs for it, or NULL */
    void *parsed;           /* the parser's own */
    LIST(token) tokens;
    LIST(declaration) declarations; /* of functions, in order */
    LIST(const cursor *) globals;
} unit;

size_t line_index(const unit *u, unsigned offset);
place place_at(const unit *u, unsigned offset);
place place_of(const node *n);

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
