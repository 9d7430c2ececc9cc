/* The one type that every check reports in. A finding borrows its strings: whoever keeps one copies it. */
#ifndef CLPAD_REPORT_FINDING_H
#define CLPAD_REPORT_FINDING_H

#include <stddef.h>
#include <stdint.h>

typedef enum { CLPAD_ERROR, CLPAD_WARNING, CLPAD_NOTE } clpad_severity;

typedef struct {
    const char *file; /* NULL where there is no place in the source */
    unsigned line;
} clpad_location;

/* A second place that explains the first: a declaration, or the other access of a race. */
typedef struct {
    clpad_location place;
    const char *message;
} clpad_remark;

/* A fact for programs to read, which becomes a JSON field of the finding: `text`, or `number` if that is NULL. */
typedef struct {
    const char *name, *text;
    int64_t number;
} clpad_field;

enum { CLPAD_MAX_REMARKS = 4, CLPAD_MAX_FIELDS = 12 };

typedef struct {
    const char *kind; /* "out-of-bounds", "race", ... */
    clpad_severity severity;
    const char *kernel; /* NULL for a fault of the whole program */
    clpad_location place;
    const char *message; /* one line */
    const char *detail;  /* lines under the source line, such as a table of local arrays; may be NULL */
    const char *item;    /* "work-item (0,0,0) of group (0,0,0)"; may be NULL */
    const char *fix;     /* what to do about it; may be NULL */
    const char *site;    /* tells findings of one kind, kernel and place apart, and is not shown; may be NULL */
    uint64_t count;      /* findings that agree in kind, kernel, place and site are merged by adding this up */
    unsigned round;      /* nor are those of two rounds (report/journal.h) merged; the journal sets this and the next */
    const char *test;    /* the round's name; may be NULL */
    clpad_remark remarks[CLPAD_MAX_REMARKS];
    size_t remark_count;
    clpad_field fields[CLPAD_MAX_FIELDS];
    size_t field_count;
    const struct clpad_trail *trail; /* report/trail.h; may be NULL */
} clpad_finding;

#endif
