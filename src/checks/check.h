/* The host's half of a check; frontend/emit/hooks.h has the half that writes into twins. A check's folder defines
 * `const clpad_check clpad_FOLDER_check`. Any member may be NULL. All are used whether the check is on or not. */
#ifndef CLPAD_CHECKS_CHECK_H
#define CLPAD_CHECKS_CHECK_H

#include "checks/binding.h"
#include "checks/draft.h"

typedef struct {
    /* Of its part of the plan. That is all zeros if the front end sent none. */
    const clpad_schema *schema;

    /* Says whether the part is sound, as it may come from a cache. It may complete it. */
    bool (*vet)(const clpad_twin_plan *plan, void *part);

    /* Asks for what it needs in one launch. Returns NULL, or why this launch cannot be checked. */
    const char *(*bind)(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding);

    /* Reports the draft's current record, which is of one of its kinds, unless that is an echo of an earlier one.
     * `site` is the rest of the record's key. False if that makes no sense, as after a stray write to the log. */
    bool (*explain)(clpad_draft *draft, unsigned kind, unsigned site);

    /* Reports on the bytes that follow the log proper. */
    void (*conclude)(clpad_draft *draft, const uint32_t *words, size_t bytes);
} clpad_check;

#endif
