#ifndef CLPAD_CHECKS_HOST_EXPLAIN_H
#define CLPAD_CHECKS_HOST_EXPLAIN_H

#include "checks/draft.h"

bool clpad_explain_host(clpad_draft *draft, unsigned kind, unsigned key);

#endif
