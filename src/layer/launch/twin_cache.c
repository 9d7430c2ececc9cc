/* Asking for a binary makes PoCL compile once more, so that is left to cli/keeper.c. Until there is one, the entry has
 * a byte for each build. A run that is always over before the keeper is done makes the binary itself in the end. */
#include "layer/launch/twin_cache.h"

#include "base/cache.h"
#include "cl/binaries.h"
#include "layer/launch/orders.h"

enum { MOST_ORDERS = 3 };

static bool make_key(const clpad_device_state *state, const char *source, const char *options, clpad_key *key) {
    if (!state->driver.facts.has_slow_cache || state->driver.added_options) return false;
    *key = clpad_binary_key(state->device, source, options);
    return true;
}

cl_program clpad_twin_cache_load(const clpad_device_state *state, const char *source, const char *options) {
    clpad_key key = {0};
    clpad_text binary = {0};
    cl_program program = NULL;
    if (make_key(state, source, options, &key) && clpad_cache_get(CLPAD_CACHE_TWIN_BINARIES, key, &binary) &&
        binary.length > MOST_ORDERS)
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
    size_t orders = clpad_cache_get(CLPAD_CACHE_TWIN_BINARIES, key, &earlier) ? earlier.length : 0;
    clpad_text_free(&earlier);
    if (orders == MOST_ORDERS)
        clpad_binary_keep(key, program);
    else if (clpad_cache_put(CLPAD_CACHE_TWIN_BINARIES, key, (char[MOST_ORDERS]){0},
                             orders < MOST_ORDERS ? orders + 1 : 1))
        clpad_order_binary(state, key, source, options);
}
