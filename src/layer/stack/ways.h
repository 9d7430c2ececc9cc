/* The *way* that a call has come: the return addresses on the stack, and where each lies. A call that starts at the
 * same place and finds them all there has the same stack. Each thread knows its last few ways. */
#ifndef CLPAD_LAYER_STACK_WAYS_H
#define CLPAD_LAYER_STACK_WAYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CLPAD_LONGEST_WAY = 24 };

/* It starts with only `start` set, to the frame address of the function that unwinds. */
typedef struct {
    const char *start;
    size_t count;
    bool is_lost; /* too long, or the return addresses lie elsewhere on this machine */
    uint32_t offsets[CLPAD_LONGEST_WAY];
    uintptr_t addresses[CLPAD_LONGEST_WAY];
    const struct clpad_stack *stack;
} clpad_way;

/* A frame as the unwinder gives it: its stack pointer, and where it will go on. */
void clpad_way_add(clpad_way *way, uintptr_t stack_pointer, uintptr_t address);
void clpad_way_keep(const clpad_way *way, const struct clpad_stack *stack);

/* What was kept for the way that this call has come; or NULL. */
const struct clpad_stack *clpad_way_find(const void *start);

#endif
