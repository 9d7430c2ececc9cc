/* Asking for a binary makes PoCL compile once more, so a first build leaves only an empty entry, and a second
 * fills it. */
#include "layer/launch/twin_cache.h"

#include "base/cache.h"
#include "cl/probe.h"

#include <stdlib.h>
#include <string.h>

static bool make_key(const clpad_device_state *state, const char *source, const char *options, clpad_key *key) {
    if (!state->driver.facts.has_slow_cache || state->driver.added_options) return false;
    clpad_key_add_device(key, state->device);
    clpad_key_add_string(key, source);
    clpad_key_add_string(key, options);
    return true;
}

cl_program clpad_twin_cache_load(const clpad_device_state *state, const char *source, const char *options) {
    clpad_key key = {0};
    clpad_text binary = {0};
    cl_program program = NULL;
    if (make_key(state, source, options, &key) && clpad_cache_get(CLPAD_CACHE_TWIN_BINARIES, key, &binary) &&
        binary.length)
        program = clpad_next.clCreateProgramWithBinary(state->context, 1, &state->device, &binary.length,
                                                       (const unsigned char **)&binary.data, NULL, NULL);
    clpad_text_free(&binary);
    if (!program || !clpad_next.clBuildProgram(program, 1, &state->device, options, NULL, NULL)) return program;
    clpad_next.clReleaseProgram(program);
    return NULL;
}

void clpad_twin_cache_note(const clpad_device_state *state, const char *source, const char *options,
                           cl_program program) {
    clpad_key key = {0};
    clpad_text earlier = {0};
    if (!make_key(state, source, options, &key)) return;
    bool again = clpad_cache_get(CLPAD_CACHE_TWIN_BINARIES, key, &earlier);
    clpad_text_free(&earlier);
    /* The query for one size fails if the program is for several devices. */
    size_t size = 0;
    if (again && clpad_next.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL)) return;
    char *binary = size ? malloc(size) : NULL;
    if (!again || (binary && !clpad_next.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL)))
        clpad_cache_put(CLPAD_CACHE_TWIN_BINARIES, key, binary ? binary : "", size);
    free(binary);
}
