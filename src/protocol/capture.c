#include "protocol/capture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type */
#define T clpad_captured_memory
static const clpad_schema memory =
    CLPAD_SCHEMA(T, CLPAD_NUMBER_UP_TO(T, bytes, CLPAD_LARGEST_CAPTURE), CLPAD_TEXT(T, dtype), CLPAD_FLAG(T, is_svm),
                 CLPAD_FLAG(T, was_changed), CLPAD_NUMBER(T, image_type), CLPAD_NUMBER(T, channel_order),
                 CLPAD_NUMBER(T, channel_type), CLPAD_NUMBER_UP_TO(T, width, CLPAD_LARGEST_CAPTURE),
                 CLPAD_NUMBER_UP_TO(T, height, 1 << 16), CLPAD_NUMBER_UP_TO(T, depth, 1 << 16));
#undef T

#define T clpad_captured_argument
static const clpad_schema argument =
    CLPAD_SCHEMA(T, CLPAD_TEXT(T, name), CLPAD_TEXT(T, type), CLPAD_TEXT(T, form), CLPAD_TEXT(T, hex),
                 CLPAD_NUMBER(T, bytes), CLPAD_NUMBER(T, memory), CLPAD_NUMBER(T, offset), CLPAD_NUMBER(T, flags),
                 CLPAD_NUMBER(T, addressing), CLPAD_NUMBER(T, filter), CLPAD_FLAG(T, normalizes));
#undef T

#define T clpad_captured_axis
static const clpad_schema axis =
    CLPAD_SCHEMA(T, CLPAD_NUMBER(T, global), CLPAD_NUMBER(T, local), CLPAD_NUMBER(T, offset));
#undef T

static const clpad_schema unit = CLPAD_SCHEMA(clpad_captured_unit, CLPAD_TEXT(clpad_captured_unit, options));
static const clpad_schema check = CLPAD_SCHEMA(clpad_captured_check, CLPAD_TEXT(clpad_captured_check, name));
static const clpad_schema finding = CLPAD_SCHEMA(clpad_captured_finding, CLPAD_TEXT(clpad_captured_finding, kind),
                                                 CLPAD_TEXT(clpad_captured_finding, message));

#define T clpad_capture
const clpad_schema clpad_capture_schema = CLPAD_SCHEMA(
    T, CLPAD_NUMBER(T, version), CLPAD_TEXT(T, kernel), CLPAD_NUMBER(T, launch), CLPAD_TEXT(T, device),
    CLPAD_LIST_OF(T, checks, check_count, check), CLPAD_NUMBER_UP_TO(T, lockstep, 1024),
    CLPAD_LIST_OF(T, findings, finding_count, finding), CLPAD_LIST_OF(T, units, unit_count, unit),
    CLPAD_TEXT(T, link_options), CLPAD_LIST_OF(T, range, dimensions, axis),
    CLPAD_LIST_OF(T, arguments, argument_count, argument), CLPAD_LIST_OF(T, memories, memory_count, memory));
#undef T
/* NOLINTEND(bugprone-macro-parentheses) */

char *clpad_capture_source_path(const char *folder, size_t index) {
    return index ? clpad_format("%s/unit-%zu.cl", folder, index) : clpad_format("%s/kernel.cl", folder);
}

char *clpad_capture_memory_path(const char *folder, size_t index, bool after) {
    return clpad_format("%s/memory-%zu%s.npy", folder, index, after ? "-after" : "");
}

bool clpad_is_capture(const char *folder) {
    char *path = clpad_format("%s/" CLPAD_CAPTURE_INDEX, folder);
    bool found = path && !access(path, F_OK);
    free(path);
    return found;
}

unsigned clpad_dtype_bytes(const char *dtype) {
    bool is_known = strlen(dtype) == 3 && dtype[0] == '<' && strchr("iuf", dtype[1]) && strchr("1248", dtype[2]);
    return is_known ? (unsigned)(dtype[2] - '0') : 0;
}
