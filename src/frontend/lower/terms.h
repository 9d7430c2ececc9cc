/* What sizes.c and terms.c share: the formula for a value, and what the variables hold at one point. */
#ifndef CLPAD_FRONTEND_LOWER_TERMS_H
#define CLPAD_FRONTEND_LOWER_TERMS_H

#include "frontend/lower/model.h"

enum { MOST_CALLS = 4096, MOST_TURNS = 64, LONGEST_FORMULA = 120 };

typedef struct term {
    const char *text;     /* NULL if there is an obstacle */
    const char *obstacle; /* completes "it depends on" */
    const struct term *parts[3];
    const variable *origin; /* of a pointer, struct or image: the argument that it is in, at the offset `text` */
    const node *loop;       /* that the obstacle would go with, if it were run turn by turn */
    const char *definition; /* the manifest's line that gives meaning to `text`, if that is a name */
} term;

struct state;

typedef struct {
    lowering *l;
    /* What a helper's statements return; NULL if they run to their end. */
    const term *(*result_of)(struct state *s, node *const *statements, size_t count, const char *name);
    map names, uses, defined;
    const node *loop; /* whose assignments are being forgotten, if it is simple */
    set *unrolled;    /* the loops that a size has been found to need */
    bool incomplete;  /* this run found another */
    unsigned calls, entries;
} analysis;

/* What each variable holds, newest first. NULL stands for an argument as it came. */
typedef struct binding {
    const variable *variable;
    const term *value;
    const struct binding *older;
} binding;

typedef struct state {
    analysis *a;
    const binding *bindings;
} state;

#define text_term(s, ...) keep_term(s, (term){.text = format((s)->a->l->p, __VA_ARGS__)})

/* terms.c. `number_term_of` gives an obstacle for a value that is no number. */
const term *keep_term(state *s, term t);
const term *unknown_term(state *s, const char *obstacle);
const term *named_term(state *s, const char *wanted, const term *t);
const term *combine_terms(state *s, const char *pattern, const term *a, const term *b, const term *c);
const term *cast_term(state *s, const type *to, const term *t);
const term *term_of(state *s, node *n);
const term *number_term_of(state *s, node *n);
const term *variable_term(state *s, const variable *v);
const term *length_term(state *s, const shape *level);
state state_within(state *s, const node *call);
const char *fresh_name(analysis *a, const char *wanted);
void bind_term(state *s, const variable *v, const term *value);
bool is_number(const type *t);

#endif
