/* References: expressions for the object that a pointer came from. These write nothing. */
#ifndef CLPAD_FRONTEND_EMIT_REFERENCE_H
#define CLPAD_FRONTEND_EMIT_REFERENCE_H

#include "frontend/emit/template.h"

/* The reference of a pointer expression. It holds once that has been evaluated, as put_pointer writes it. */
const char *ref_of(emitter *e, const node *n);

const char *variable_ref(emitter *e, const variable *v);
const char *object_ref(emitter *e, const object *o, const char *address, const char *size, const char *align,
                       const char *cell);

/* The variable that has the reference of a traced pointer. */
const char *companion_of(emitter *e, const variable *v);
unsigned tag_of(const object *o);

#define NO_REF "__CK_NOTHING(__CK_NO_OBJECT)"

/* A variable itself, wherever the twin has it. */
const char *lvalue_of(emitter *e, const variable *v);

#endif
