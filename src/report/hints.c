/* Advice for the errors that OpenCL's rules for local memory and array sizes cause, in any compiler's words. */
#include "report/hints.h"

#include "base/text.h"

#include <fnmatch.h>

static const struct {
    const char *pattern, *hint;
} hints[] = {
    {"*variable[ -]length array*",
     "OpenCL C has no run-time sizes: use 'clpad run --dynamic-arrays' or 'clpad compile', or a constant"},
    {"*@(non-kernel function|cannot be declared in local address space)*",
     "declare it at the top of the kernel, and pass this function a pointer to it"},
    {"*outermost scope*", "move it to the outermost block of the kernel"},
    {"*program scope variable must reside*",
     "make it __constant; a __local one belongs at the top of each kernel that uses it"},
    {"*'__local' variable cannot have an initializer*",
     "assign to it in the kernel, with a barrier before other work-items read it"},
};

const char *clpad_build_hint(const char *message) {
    for (size_t i = CLPAD_COUNT_OF(hints); message && i--;)
        if (!fnmatch(hints[i].pattern, message, FNM_EXTMATCH)) return hints[i].hint;
    return NULL;
}
