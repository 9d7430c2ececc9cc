#ifndef CLPAD_FRONTEND_ANALYSIS_ALIGNMENT_H
#define CLPAD_FRONTEND_ANALYSIS_ALIGNMENT_H

#include "frontend/ir/program.h"

/* An alignment attribute that the twin adds to a declarator. */
typedef struct {
    const object *object;
    unsigned at; /* in its unit's text */
} raising;

typedef LIST(raising) raising_list;

/* Gives objects their `raised_align`, and sites their `twin_align`. */
void raise_alignments(program *p);

/* In the order of the text. */
raising_list raisings_in(program *p, const unit *u);

#endif
