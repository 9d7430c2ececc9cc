/* The message behind clpad_error(). Each function stores one for this thread and returns the code to fail with. */
#ifndef CLPAD_LIBRARY_ERROR_H
#define CLPAD_LIBRARY_ERROR_H

#include "base/text.h"
#include "cl/opencl.h"

void clpad_set_error(const char *format, ...) CLPAD_PRINTF(1, 2);

/* Adds the code's name after the action that failed. */
void clpad_set_driver_error(cl_int code, const char *format, ...) CLPAD_PRINTF(2, 3);

/* Macros, so that static analysis sees which code comes back. */
#define CLPAD_FAIL(code, ...) (clpad_set_error(__VA_ARGS__), (code))
#define CLPAD_FAIL_DRIVER(code, ...) (clpad_set_driver_error(code, __VA_ARGS__), (code))
#define CLPAD_FAIL_MEMORY() CLPAD_FAIL(CL_OUT_OF_HOST_MEMORY, "out of host memory")
#define CLPAD_FAIL_NULL(what) CLPAD_FAIL(CL_INVALID_VALUE, "%s: %s must not be NULL", __func__, what)

#endif
