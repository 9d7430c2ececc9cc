/* A fixed buffer, so that a message survives a lack of memory and nothing is left to free when a thread ends. */
#include "library/error.h"

#include <clpad/clpad.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[8192];

const char *clpad_error(void) { return message; }

CLPAD_PRINTF(1, 0) static void store(const char *format, va_list arguments) {
    static const char cut[] = "\n[cut short]";
    if (vsnprintf(message, sizeof message, format, arguments) >= (int)sizeof message)
        memcpy(message + sizeof message - sizeof cut, cut, sizeof cut);
}

void clpad_set_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    store(format, arguments);
    va_end(arguments);
}

void clpad_set_driver_error(cl_int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    store(format, arguments);
    va_end(arguments);
    size_t length = strlen(message);
    snprintf(message + length, sizeof message - length, ": %s (%d)", clpad_opencl_error_name(code), code);
}
