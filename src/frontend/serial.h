#ifndef CLPAD_FRONTEND_SERIAL_H
#define CLPAD_FRONTEND_SERIAL_H

#include "frontend/program.h"

/* For PoCL: gives the context to the functions that need it for that driver's sake, and marks those that stay apart. */
void plan_serial(program *p);

/* Whether a node is a condition, or the value of a switch, that the optimiser must not see through. */
bool is_veiled(const program *p, const node *n);

/* A generous guess at the stack that PoCL takes for each work-item of the twin; 0 for other drivers. */
uint64_t stack_bytes(const program *p);

#endif
