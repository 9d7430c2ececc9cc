/* Asking for a binary makes PoCL compile once more, so a first build leaves only an empty entry, and a second
 * fills it. */
#include "layer/twin_cache.h"

#include "base/cache.h"
#include "cl/probe.h"

#include <stdlib.h>
#include <string.h>

#define SECTION "twin-binaries"

static bool make_key(const clpad_station *station, const char *source, const char *options, clpad_key *key) {
    if (!station->driver.facts.has_slow_cache || station->driver.added_options) return false;
    clpad_key_add_device(key, station->device);
    clpad_key_add_string(key, source);
    clpad_key_add_string(key, options);
    return true;
}

cl_program clpad_twin_cache_load(const clpad_station *station, const char *source, const char *options) {
    clpad_key key = {0};
    clpad_text binary = {0};
    cl_program program = NULL;
    if (make_key(station, source, options, &key) && clpad_cache_get(SECTION, key, &binary) && binary.length)
        program = clpad_next.clCreateProgramWithBinary(station->context->handle, 1, &station->device, &binary.length,
                                                       (const unsigned char **)&binary.data, NULL, NULL);
    clpad_text_free(&binary);
    if (!program || !clpad_next.clBuildProgram(program, 1, &station->device, options, NULL, NULL)) return program;
    clpad_next.clReleaseProgram(program);
    return NULL;
}

void clpad_twin_cache_note(const clpad_station *station, const char *source, const char *options, cl_program program) {
    clpad_key key = {0};
    clpad_text earlier = {0};
    if (!make_key(station, source, options, &key)) return;
    bool again = clpad_cache_get(SECTION, key, &earlier);
    clpad_text_free(&earlier);
    /* The query for one size fails if the program is for several devices. */
    size_t size = 0;
    if (again && clpad_next.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL)) return;
    char *binary = size ? malloc(size) : NULL;
    if (!again || (binary && !clpad_next.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL)))
        clpad_cache_put(SECTION, key, binary ? binary : "", size);
    free(binary);
}
