/* Any one call of the application's, as a row of words. Every parameter of OpenCL is an integer or a pointer. */
#ifndef CLPAD_LAYER_STATE_CALL_H
#define CLPAD_LAYER_STATE_CALL_H

#include "layer/next.h"

/* Its bits above those of the parameter's type mean nothing. */
typedef union {
    uintptr_t number;
    void *pointer;
} clpad_call_value;

enum { CLPAD_MOST_PARAMETERS = 14 };

/* `types` has a letter for each parameter, and `names` their names with spaces between.
 *
 *   C Q E M P K S   a context, queue, event, memory object, program, kernel or sampler
 *   e m g           a list of events, memory objects or programs, whose length is the parameter before
 *   z u i           size_t, cl_uint, cl_int          x n   a bit field of 64 bits, a constant of 32
 *   p s 3           any pointer, a string, three sizes
 *   O R             where an event is returned, or the error of a function that returns an object or a pointer
 *   v               where a query's answer goes: after its size, and before where the size needed goes
 */
typedef struct {
    const char *name, *types, *names;
    enum { CLPAD_RETURNS_STATUS, CLPAD_RETURNS_POINTER, CLPAD_RETURNS_NOTHING } returns;
    clpad_call_value (*invoke)(const clpad_call_value *words); /* calls the hook, or the driver if there is none */

    /* What follows from `types`: a bit for each parameter that is an object or a list of them, an R, and a v. */
    unsigned objects, errors, answers;
} clpad_prototype;

typedef struct {
    const clpad_prototype *signature;
    clpad_call_value words[CLPAD_MOST_PARAMETERS];

    /* Known after the call. */
    void *made;
    cl_int error;
} clpad_call;

/* The name of a parameter, which is not terminated. */
const char *clpad_call_parameter(const clpad_call *call, size_t index, int *length);

/* The word of the parameter with this name; zeros if there is none. */
clpad_call_value clpad_call_word(const clpad_call *call, const char *name);

#endif
