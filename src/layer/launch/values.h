/* Puts a launch's arguments into words. */
#ifndef CLPAD_LAYER_LAUNCH_VALUES_H
#define CLPAD_LAYER_LAUNCH_VALUES_H

#include "layer/launch/launch.h"
#include "layer/stack/stack.h"

/* A copy of what an argument was at a launch. */
typedef struct {
    enum {
        CLPAD_IS_UNSET,
        CLPAD_IS_VALUE,
        CLPAD_IS_LOCAL,
        CLPAD_IS_NULL,
        CLPAD_IS_BUFFER,
        CLPAD_IS_SVM,
        CLPAD_IS_IMAGE,
        CLPAD_IS_OTHER
    } form;
    uint64_t size;
    const clpad_stack *creation;
    union {
        unsigned char bytes[128]; /* of a value, as many as fit */
        uint64_t pixels[3];
        uint64_t offset; /* of an SVM pointer in its allocation */
    };
} clpad_kept_argument;

/* Fills in zeros. `parameter` may be NULL. */
void clpad_value_take(clpad_kept_argument *value, const clpad_launch *launch, const clpad_object *parameter,
                      size_t index);

/* False if memory runs out. */
bool clpad_value_describe(const clpad_kept_argument *value, const clpad_object *parameter, size_t index,
                          clpad_arena *arena, clpad_given *given);

#endif
