#include "layer/tell.h"

#include "layer/settings.h"
#include "layer/stack/stack.h"
#include "report/kinds.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local bool clpad_failure_is_told;
_Thread_local const clpad_witness *clpad_current_witness;

static atomic_bool has_erred, has_stopped;

/* A driver's LLVM catches the signal once, puts back the action from before its own, and expects the trap to repeat. */
void clpad_stop_if_due(void) {
    if (!has_erred || atomic_exchange(&has_stopped, true)) return;
    struct sigaction before, after;
    sigaction(SIGTRAP, NULL, &before);
    raise(SIGTRAP);
    sigaction(SIGTRAP, NULL, &after);
    if (after.sa_handler != before.sa_handler) raise(SIGTRAP);
}

/* Only a site's first finding is kept, so only that needs a trail. */
static void add_with_trail(const clpad_finding *finding, int64_t count) {
    const clpad_witness *witness = clpad_current_witness;
    clpad_finding whole = *finding;
    clpad_trail trail = finding->trail ? *finding->trail : (clpad_trail){0};
    clpad_arena arena = {0};
    if (!witness) trail.stack = clpad_stack_frames(clpad_stack_take(true), &trail.stack_count);
    if (witness && witness->testify) witness->testify(witness, finding, &trail, &arena);
    if (trail.launch || trail.stack_count) whole.trail = &trail;
    clpad_journal_add(clpad_settings.journal, CLPAD_RECORD_FINDING, &whole, count);
    clpad_arena_free(&arena);
}

clpad_severity clpad_tell(const clpad_finding *finding) {
    clpad_journal *journal = clpad_settings.journal;
    if (!finding->message || !*finding->message) return clpad_journal_lose(journal), CLPAD_NOTE;
    int64_t count = finding->count ? (int64_t)finding->count : 1;
    bool is_harvest = clpad_current_witness && clpad_current_witness->is_harvest;
    if ((finding->severity == CLPAD_NOTE && !finding->item) || clpad_journal_has(journal, finding))
        clpad_journal_add(journal, CLPAD_RECORD_FINDING, finding, count);
    else
        add_with_trail(finding, count);
    if (!clpad_settings.stops_on_error && !clpad_settings.capture) return finding->severity;
    clpad_severity severity = clpad_journal_await(journal, finding);
    if (severity == CLPAD_ERROR && clpad_settings.stops_on_error) has_erred = true;
    if (!is_harvest) clpad_stop_if_due();
    return severity;
}

void clpad_tell_failure(const clpad_finding *finding) {
    clpad_failure_is_told = true;
    clpad_tell(finding);
}

void clpad_count_launch(clpad_record record, const char *kernel) {
    clpad_count_often(&(clpad_counters){{NULL}}, record, kernel, 1);
}

void clpad_count_unchecked(const char *kernel, clpad_location place, const char *reason, const char *fix) {
    char *message = clpad_format("not checked: %s", reason);
    clpad_tell(&(clpad_finding){.kind = CLPAD_KIND_UNCHECKED,
                                .severity = CLPAD_NOTE,
                                .kernel = kernel,
                                .place = place,
                                .message = message,
                                .site = reason,
                                .fix = fix});
    free(message);
}

void clpad_count_delay(const char *kernel, bool first_run, int amount) {
    char message[512];
    snprintf(message, sizeof message,
             "still %s the checked form of kernel '%.200s'; --skip-kernel would leave it alone",
             first_run ? "building or first running" : "building", kernel);
    clpad_journal_add(clpad_settings.journal, CLPAD_RECORD_DELAY,
                      &(clpad_finding){.kind = "", .kernel = kernel, .message = message, .site = message}, amount);
}

void clpad_count_often(clpad_counters *counters, clpad_record record, const char *kernel, int amount) {
    _Atomic int64_t *counter = counters->at[record];
    if (counter) {
        *counter += amount;
        return;
    }
    clpad_finding finding = {.kind = "", .kernel = kernel, .message = ""};
    if (record == CLPAD_RECORD_IN_FLIGHT)
        finding = (clpad_finding){.kind = CLPAD_KIND_UNCHECKED,
                                  .severity = CLPAD_NOTE,
                                  .kernel = kernel,
                                  .message = "not checked: the process ended without waiting for the launch",
                                  .site = "in flight"};
    counters->at[record] = clpad_journal_add(clpad_settings.journal, record, &finding, amount);
}
