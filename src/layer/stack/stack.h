/* The application's stack at one of its calls. */
#ifndef CLPAD_LAYER_STACK_STACK_H
#define CLPAD_LAYER_STACK_STACK_H

#include "report/trail.h"

/* Equal stacks are one, which lasts as long as the process. */
typedef struct clpad_stack clpad_stack;

/* Python's frames if the thread is running any, and else the native ones: the innermost few, unless `is_whole` or the
 * user has asked for all. NULL if there is no room for another stack. */
const clpad_stack *clpad_stack_take(bool is_whole);

/* For the making of memory: whole for the first few hundred. */
const clpad_stack *clpad_stack_of_creation(void);

/* Takes NULL. */
const clpad_frame *clpad_stack_frames(const clpad_stack *stack, size_t *count);

#endif
