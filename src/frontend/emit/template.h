/* Writing a twin. All of its text is appended to one buffer, in order, from templates with named holes:
 *
 *     PUT(e, "if (__ck_ok$id) $value;", WITH(id, s->id), PART(value, put_node, n));
 *
 * A hole's name is the small letters after the $, or what stands in ${...}. */
#ifndef CLPAD_FRONTEND_EMIT_TEMPLATE_H
#define CLPAD_FRONTEND_EMIT_TEMPLATE_H

#include "frontend/analysis/alignment.h"

typedef struct emitter {
    program *p;
    const function *f;            /* that is being written */
    raising_list raisings;        /* of its unit */
    struct treatment *treatments; /* see emit.h */
    string_list temporaries;      /* references, declared at the top of the function */
    const node *run, *run_end;    /* in a predicated function, the statements without barriers that are being written */
} emitter;

typedef void writer(emitter *e, const node *n);

typedef struct {
    const char *name;
    const char *text; /* or else */
    writer *write;    /* with `node`; or else */
    const node *node;
    uint64_t number;
    bool is_hex;
} hole;

static inline hole text_hole(const char *name, const char *text) { return (hole){.name = name, .text = text}; }
static inline hole number_hole(const char *name, uint64_t number) { return (hole){.name = name, .number = number}; }

#define WITH(key, value)                                                                                               \
    _Generic((value), char *: text_hole, const char *: text_hole, default: number_hole)(#key, value)
#define HEX(key, value) ((hole){.name = #key, .number = (value), .is_hex = true})
#define PART(key, how, what) ((hole){.name = #key, .write = (how), .node = (what)})

#define PUT(e, template, ...) put_template(e, template, (const hole[]){__VA_ARGS__, {0}})
void put_template(emitter *e, const char *template, const hole *holes);
void put(emitter *e, const char *text);

/* The unit's own text, with the alignments that the twin adds. */
void put_source(emitter *e, const unit *u, unsigned from, unsigned to);
void put_additions(emitter *e, unsigned at); /* only those, before one place */

/* The same as PUT, but as a string, for something short that is needed more than once. */
#define TEXT(e, template, ...) fill_template(e, template, (const hole[]){__VA_ARGS__, {0}})
const char *fill_template(emitter *e, const char *template, const hole *holes);

/* Takes back all that was written since the buffer had this length. */
const char *take_back(emitter *e, size_t length);
static inline size_t written(const emitter *e) { return e->p->output.length; }

#endif
