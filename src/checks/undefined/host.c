/* Words for a subscript or an operation that the language leaves open. */
#include "checks/check.h"
#include "checks/undefined/part.h"

#include <string.h>

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_undefined_part *part = data;
    bool sound = true;
    for (size_t i = 0; i < part->count; i++) sound &= part->hazards[i].file < plan->file_count;
    return sound;
}

/* A subscript that leaves the whole object has an error already, and a read that was dropped for that gives a zero. */
static bool is_echo(const clpad_draft *draft, const clpad_hazard *hazard) {
    for (const __ck_record *record = draft->records; record < draft->record; record++) {
        unsigned site = record->key & ((1U << __CK_KIND_SHIFT) - 1);
        if (record->key >> __CK_KIND_SHIFT == __CK_OUT_OF_BOUNDS && site < draft->plan->site_count &&
            (hazard->kind == CLPAD_SUBSCRIPT ? site == hazard->site : draft->plan->sites[site].access == A_READ))
            return true;
    }
    return false;
}

static bool explain(clpad_draft *draft, unsigned kind, unsigned number) {
    (void)kind;
    const clpad_undefined_part *part = draft->plan->parts[CLPAD_CHECK_undefined];
    if (number >= part->count) return false;
    const clpad_hazard *hazard = &part->hazards[number];
    if (is_echo(draft, hazard)) return true;
    clpad_draft_start(draft, clpad_hazard_finding(hazard->kind), CLPAD_WARNING,
                      &(clpad_site){.file = hazard->file, .line = hazard->line, .helper = hazard->helper});
    clpad_finding *finding = &draft->finding;
    if (hazard->kind == CLPAD_SUBSCRIPT) {
        finding->message = clpad_draft_format(draft, CLPAD_SUBSCRIPT_MESSAGE, (long long)draft->record->offset,
                                              hazard->name, (unsigned long long)hazard->count);
        clpad_draft_field(draft, "index", NULL, (int64_t)draft->record->offset);
    } else if (hazard->kind == CLPAD_CONVERSION) {
        float value;
        memcpy(&value, &(uint32_t){(uint32_t)draft->record->offset}, sizeof value);
        finding->message = clpad_draft_format(draft, CLPAD_CONVERSION_MESSAGE, (double)value, hazard->name);
    } else {
        finding->message =
            clpad_draft_format(draft, CLPAD_DIVISOR_MESSAGE, hazard->kind == CLPAD_DIVISOR ? "division" : "remainder");
    }
    finding->fix = clpad_hazard_advice(hazard->kind);
    finding->site = clpad_draft_format(draft, "undefined %d %s", hazard->kind, hazard->name);
    return clpad_draft_report(draft);
}

const clpad_check clpad_undefined_check = {.schema = &clpad_undefined_schema, .vet = vet, .explain = explain};
