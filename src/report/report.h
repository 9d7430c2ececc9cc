/* What one command found: merged findings and counts of launches, and the writers that show them. */
#ifndef CLPAD_REPORT_REPORT_H
#define CLPAD_REPORT_REPORT_H

#include "base/map.h"
#include "report/suppress.h"

typedef struct clpad_entry {
    struct clpad_entry *next;
    clpad_finding finding;           /* left out of every report while its count is 0 */
    const char *source_line;         /* as it was when the finding came in; may be NULL */
    const clpad_rule *suppressor;    /* NULL unless it is suppressed */
    clpad_location built;            /* its place in the text that was built, if it has been traced to another file */
    const struct clpad_entry *cause; /* report/causes.h; NULL for one that stands by itself */
    bool is_held_back;               /* it only follows from that */
    bool is_linked;                  /* those two are settled */
    uint64_t shown_count;            /* its count when it was written as text; 0 until then */
} clpad_entry;

typedef struct {
    uint64_t checked, unchecked;
    uint64_t proved, reused; /* of the checked: by a proof, and by an earlier launch's verdict */
    uint64_t skipped;        /* left out by the user's options */
    uint64_t refused;        /* never ran */
    uint64_t kernels;        /* names among the checked */
} clpad_launch_counts;

/* Set the first three fields, and leave the rest zero. */
typedef struct {
    const clpad_suppressions *suppressions; /* may be NULL */
    bool strict;                            /* warnings and unchecked launches are errors */
    const clpad_launch_counts *launches;    /* NULL for a command that launches nothing */
    const char *failure;                    /* why the report is incomplete, if it is */
    int signal;                             /* that ended the application, or 0 */
    /* May be NULL. Given each new entry before it is judged, with its own copy of the trail if there is one. */
    void (*trace)(void *tracer, clpad_entry *entry, struct clpad_trail *trail);
    void *tracer;
    clpad_entry *first, *last;
    clpad_entry *kernels, *last_kernel; /* see report/kernels.h */
    clpad_arena arena;
    clpad_map index;
} clpad_report;

/* Copies a finding in, or adds its count to the one that it repeats. NULL if memory runs out. */
clpad_entry *clpad_report_add(clpad_report *report, const clpad_finding *finding);

/* Moves the notes of the profile to the end, the most wasteful first. */
void clpad_report_rank(clpad_report *report);
void clpad_report_free(clpad_report *report);

typedef struct {
    size_t errors, warnings; /* causes */
    size_t other_sites;      /* of those */
    size_t held_back, suppressed;
} clpad_totals;

clpad_totals clpad_report_totals(const clpad_report *report);

/* Appends such as "SIGSEGV". */
void clpad_write_signal(clpad_text *text, int number);

/* Writers append to `text`, which has failed if memory ran out. */
void clpad_write_finding(clpad_text *text, const clpad_entry *entry, bool colour);
void clpad_write_other_site(clpad_text *text, const clpad_entry *entry, bool colour);
void clpad_write_held_back(clpad_text *text, const clpad_entry *cause, size_t count, bool colour);
void clpad_write_overview(clpad_text *text, const clpad_report *report); /* if there are many findings */
void clpad_write_remark(clpad_text *text, clpad_remark remark, bool colour);
void clpad_write_final_count(clpad_text *text, const clpad_entry *entry, bool colour);
void clpad_write_summary(clpad_text *text, const clpad_report *report, bool colour);
void clpad_write_json(clpad_text *text, const clpad_report *report);
void clpad_write_html(clpad_text *text, const clpad_report *report);
void clpad_write_sarif(clpad_text *text, const clpad_report *report);

#endif
