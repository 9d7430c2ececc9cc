/* Proofs take long beside a launch, so each check keeps its last few results for a kernel. */
#ifndef CLPAD_CHECKS_RECALL_H
#define CLPAD_CHECKS_RECALL_H

#include "checks/binding.h"
#include "protocol/checks.h"

typedef struct {
    clpad_check_id check;
    size_t size;    /* of a result, which is the same for all launches of a plan */
    uint64_t extra; /* stands for what it depends on beside the facts' `inputs` */
    /* Fills in a result that starts as zeros. False if memory runs out. */
    bool (*work_out)(const clpad_twin_plan *plan, const clpad_launch_facts *facts, void *result);
} clpad_question;

/* The result lasts until the check's next question about this kernel. NULL if memory runs out. */
const void *clpad_recall(clpad_question question, const clpad_twin_plan *plan, const clpad_launch_facts *facts);

#endif
