/* What the keeper's workers do for each kind of order. */
#ifndef CLPAD_CLI_ERRANDS_H
#define CLPAD_CLI_ERRANDS_H

#include "cli/frontend.h"
#include "protocol/orders.h"

/* Returns whether it has been carried out. The order may be NULL. Contexts are kept until the process ends. */
bool clpad_run_errand(const clpad_frontend *frontend, clpad_order_kind kind, const json_t *order);

#endif
