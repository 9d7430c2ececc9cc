#ifndef CLPAD_CHECKS_GLOBAL_EXPLAIN_H
#define CLPAD_CHECKS_GLOBAL_EXPLAIN_H

#include "checks/draft.h"

bool clpad_explain_global(clpad_draft *draft, unsigned kind, unsigned rest);

#endif
