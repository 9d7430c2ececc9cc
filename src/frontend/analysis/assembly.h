/* Inline assembly is checked if it only computes: its operands are then accesses like any other. */
#ifndef CLPAD_FRONTEND_ANALYSIS_ASSEMBLY_H
#define CLPAD_FRONTEND_ANALYSIS_ASSEMBLY_H

#include "frontend/ir/program.h"

/* Refuses a statement that does what the checks cannot see. */
void vet_assembly(program *p, const node *statement);

/* Whether an output is read too, as "+r" says. */
bool is_read_by_assembly(program *p, const node *output);

/* Whether it exchanges values within a warp, asks who is there, or is a fence. */
bool involves_warp(program *p, const node *statement);

#endif
