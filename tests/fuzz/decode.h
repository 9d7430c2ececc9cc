/* Decodes a device's log and reports it, for the targets that vary the plan and the log. */
#ifndef CLPAD_TESTS_FUZZ_DECODE_H
#define CLPAD_TESTS_FUZZ_DECODE_H

#include "fuzz.h"

#include "checks/twin.h"

#include <stdlib.h>

typedef union {
    struct {
        uint32_t header[__CK_LOG_HEADER];
        __ck_record records[__CK_LOG_RECORDS];
    };
    char bytes[CLPAD_LOG_BYTES];
} device_log;

enum { HEADER_BYTES = (__CK_LOG_CELLS + 4) * sizeof(uint32_t) }; /* the part of the header that inputs set */

/* The front end's reply for faults.cl. */
static inline const clpad_twin_plan *sample_plan(void) {
    static clpad_twin_plan *plan;
    if (plan) return plan;
    json_t *reply = json_load_file(FUZZ_PLAN, JSON_ALLOW_NUL, NULL);
    plan = clpad_twin_plan_read(reply);
    json_decref(reply);
    REQUIRE(plan && plan->unit_count && plan->site_count);
    return plan;
}

static inline void keep_finding(void *report, const clpad_finding *finding) {
    REQUIRE(finding->kind && *finding->message && finding->place.file);
    REQUIRE(finding->remark_count <= CLPAD_MAX_REMARKS && finding->field_count <= CLPAD_MAX_FIELDS);
    REQUIRE(clpad_report_add(report, finding));
}

static inline void decode_and_report(const clpad_twin_plan *plan, const device_log *log, size_t bytes) {
    const char **names = calloc(plan->file_count, sizeof *names);
    REQUIRE(names);
    for (size_t i = 0; i < plan->file_count; i++) names[i] = "kernel.cl";
    clpad_report report = {0};
    const char *unchecked = clpad_twin_decode(plan, log, bytes, names, keep_finding, &report);
    REQUIRE(unchecked || !log->header[__CK_LOG_FULL]);
    fuzz_write_report(&report);
    clpad_report_free(&report);
    free(names);
}

#endif
