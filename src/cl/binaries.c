#include "cl/binaries.h"

#include "base/cache.h"

#include <stdlib.h>

clpad_key clpad_binary_key(cl_device_id device, const char *source, const char *options) {
    clpad_key key = {0};
    clpad_key_add_device(&key, device);
    clpad_key_add_string(&key, source);
    clpad_key_add_string(&key, options);
    return key;
}

/* The query for one size fails if the program is for several devices. */
void clpad_binary_keep(clpad_key key, cl_program program) {
    size_t size = 0;
    char *binary =
        !clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) && size ? malloc(size) : NULL;
    if (binary && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))
        clpad_cache_put(CLPAD_CACHE_TWIN_BINARIES, key, binary, size);
    free(binary);
}
