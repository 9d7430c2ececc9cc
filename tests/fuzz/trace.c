/* The trace of accesses that follows a log under --profile. An input is the header's first words, then bytes that
 * repeat to fill the trace. */
#include "decode.h"

#include "checks/profile/trace.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size <= HEADER_BYTES) return 0;
    const clpad_twin_plan *plan = sample_plan();
    size_t bytes = clpad_trace_bytes(plan->parts[CLPAD_CHECK_profile]), period = size - HEADER_BYTES;
    device_log *log = calloc(1, sizeof *log + bytes);
    REQUIRE(log && bytes);
    memcpy(log->header, data, HEADER_BYTES);
    char *trace = (char *)(log + 1);
    for (size_t at = 0; at < bytes; at += period)
        memcpy(trace + at, data + HEADER_BYTES, period < bytes - at ? period : bytes - at);
    decode_and_report(plan, log, sizeof *log + bytes);
    free(log);
    return 0;
}
