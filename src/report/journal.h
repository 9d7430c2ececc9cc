/* How findings and launch counts get from the application's processes to `clpad run`: two files in the session
 * folder. The journal has one appended line for each new site. The tally is a table of counters that all processes
 * map, so a repeat costs one atomic addition. Both are in the kernel's hands at once, and so outlive a crash. */
#ifndef CLPAD_REPORT_JOURNAL_H
#define CLPAD_REPORT_JOURNAL_H

#include "report/report.h"

typedef enum {
    CLPAD_RECORD_FINDING,
    CLPAD_RECORD_IN_FLIGHT, /* a finding that is added at launch and taken back later: true if the process dies */
    CLPAD_RECORD_CHECKED,   /* these five count launches; only the finding's kernel matters */
    CLPAD_RECORD_PROVED,    /* this and the next are checked too, without a twin */
    CLPAD_RECORD_REUSED,
    CLPAD_RECORD_SKIPPED,
    CLPAD_RECORD_REFUSED,
    CLPAD_RECORD_DELAY, /* added while clpad keeps the application waiting, and then taken back; its message says why */
} clpad_record;

typedef struct clpad_journal clpad_journal;

/* The command creates the files and each process joins them. NULL with errno set on failure. */
clpad_journal *clpad_journal_create(const char *folder);
clpad_journal *clpad_journal_join(const char *folder);
void clpad_journal_close(clpad_journal *journal);

/* Adds `amount` to a record, in place of the finding's own count. Takes no lock and keeps no descriptor.
 * Returns a counter of the record's that later amounts can be added to, or NULL. */
_Atomic int64_t *clpad_journal_add(clpad_journal *journal, clpad_record record, const clpad_finding *finding,
                                   int64_t amount);

/* Whether a finding has been added before. */
bool clpad_journal_has(clpad_journal *journal, const clpad_finding *finding);

/* Waits until the command has shown a finding that was added, and returns its severity there: a note's if it is
 * suppressed. Only for a command that calls clpad_journal_answer. */
clpad_severity clpad_journal_await(clpad_journal *journal, const clpad_finding *finding);

/* Says that something could not be recorded, which makes the run fail. */
void clpad_journal_lose(clpad_journal *journal);

/* The rest is for the creator. Brings the report and the counts up to date; what is in flight counts only in the
 * `last` call. False if anything has been lost. */
bool clpad_journal_collect(clpad_journal *journal, bool last, clpad_report *report, clpad_launch_counts *launches);

void clpad_journal_answer(clpad_journal *journal);

/* Each round, such as a test or a notebook's cell, has findings of its own. The name may be empty. */
void clpad_journal_begin_round(clpad_journal *journal, const char *name);
uint64_t clpad_journal_in_flight(const clpad_journal *journal);

/* The message of a delay that has now been seen for `patience`, once; or NULL. Call it regularly, with the time. */
const char *clpad_journal_next_delay(clpad_journal *journal, uint64_t now, uint64_t patience);
bool clpad_journal_was_joined(const clpad_journal *journal);
bool clpad_journal_in_use(const clpad_journal *journal);

#endif
