/* A capture: one launch, saved in a folder. docs/replay.md describes the files. */
#ifndef CLPAD_PROTOCOL_CAPTURE_H
#define CLPAD_PROTOCOL_CAPTURE_H

#include "base/schema.h"

#define CLPAD_CAPTURE_INDEX "capture.json"

enum { CLPAD_CAPTURE_VERSION = 1, CLPAD_LARGEST_CAPTURE = 1 << 30 /* bytes of memory */ };

typedef struct {
    uint64_t bytes;
    const char *dtype; /* NumPy's, such as "<f4" */
    bool is_svm, was_changed;
    unsigned image_type, channel_order, channel_type; /* OpenCL's numbers; zeros for a buffer */
    uint64_t width, height, depth; /* an array's layers take the first that it has no other use for */
} clpad_captured_memory;

typedef struct {
    const char *name, *type;
    const char *form; /* "value", "local", "null", "memory" or "sampler" */
    const char *hex;  /* a value's bytes */
    uint64_t bytes;   /* of local memory, or of its part of a memory */
    uint64_t memory, offset;
    unsigned flags; /* CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY, if it has one */
    unsigned addressing, filter;
    bool normalizes;
} clpad_captured_argument;

typedef struct {
    uint64_t global, local, offset;
} clpad_captured_axis;

typedef struct {
    const char *options;
} clpad_captured_unit;

typedef struct {
    const char *name;
} clpad_captured_check;

typedef struct {
    const char *kind, *message;
} clpad_captured_finding;

typedef struct {
    unsigned version, lockstep;
    const char *kernel, *device, *link_options;
    uint64_t launch;
    const clpad_captured_check *checks;
    const clpad_captured_unit *units;
    const clpad_captured_axis *range;
    const clpad_captured_argument *arguments;
    const clpad_captured_memory *memories;
    const clpad_captured_finding *findings;
    size_t check_count, unit_count, dimensions, argument_count, memory_count, finding_count;
} clpad_capture;

extern const clpad_schema clpad_capture_schema;

/* Paths for the caller to free. The index names no file, so it cannot lead out of the folder. */
char *clpad_capture_source_path(const char *folder, size_t unit);
char *clpad_capture_memory_path(const char *folder, size_t memory, bool after);

/* Its sources are copies, which must not be taken for the user's files. */
bool clpad_is_capture(const char *folder);

/* The bytes of one element, or 0 if `dtype` is not one that a capture has. */
unsigned clpad_dtype_bytes(const char *dtype);

#endif
