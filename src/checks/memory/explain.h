#ifndef CLPAD_CHECKS_MEMORY_EXPLAIN_H
#define CLPAD_CHECKS_MEMORY_EXPLAIN_H

#include "checks/draft.h"

void clpad_explain_memory(clpad_draft *draft, unsigned kind, const clpad_site *site);

#endif
