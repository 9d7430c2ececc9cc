/* The log that comes back from a device, where a stray write can leave anything. An input is the header's first
 * words, then records. */
#include "decode.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static device_log log;
    if (size < HEADER_BYTES || size - HEADER_BYTES > sizeof log.records) return 0;
    memset(&log, 0, sizeof log);
    memcpy(log.header, data, HEADER_BYTES);
    memcpy(log.records, data + HEADER_BYTES, size - HEADER_BYTES);
    decode_and_report(sample_plan(), &log, sizeof log);
    return 0;
}
