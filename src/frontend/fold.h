/* Text that is built from the inside out would be copied once for each level around it, and once for each piece that is
 * added after it. So a long text is kept where it is, and a short mark stands for it until the whole is written. */
#ifndef CLPAD_FRONTEND_FOLD_H
#define CLPAD_FRONTEND_FOLD_H

#include "frontend/program.h"

/* The text if it is short, and otherwise a mark. */
const char *fold(program *p, const char *text);
const char *join(program *p, const char *first, const char *second);

/* Appends the text, with what its marks stand for. */
void unfold(const program *p, const char *text, clpad_text *out);

#endif
