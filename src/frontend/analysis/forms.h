#ifndef CLPAD_FRONTEND_ANALYSIS_FORMS_H
#define CLPAD_FRONTEND_ANALYSIS_FORMS_H

#include "frontend/ir/program.h"

/* Refuses the kernel unless later stages understand every form in the functions that it reaches. */
void vet_forms(program *p);

#endif
