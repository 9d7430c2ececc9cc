/* What the library's device tests share. They are linked with wrappers (wrappers.c) round the OpenCL calls that make
 * and release objects, so every test also proves that it, and the library, left none behind. */
#ifndef CLPAD_TESTS_SUPPORT_H
#define CLPAD_TESTS_SUPPORT_H

#include "cl/opencl.h"

#include <clpad/clpad.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>

#include <cmocka.h>

/* The first device of the platform whose name contains $CASE_PLATFORM, with an in-order queue. */
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;

int open_device(void **state);
int close_device(void **state);
int note_references(void **state);
int expect_no_leak(void **state);
#define DEVICE_TEST(test) cmocka_unit_test_setup_teardown(test, note_references, expect_no_leak)

extern atomic_long references, builds, launches, buffers_made;

/* If positive, the wrapped call that many from now fails. */
extern atomic_long calls_until_failure;

#define OK(call) expect_success(call, #call, __FILE__, __LINE__)
void expect_success(cl_int error, const char *what, const char *file, int line);

/* The call must give this code, and a message that contains `text`. */
#define FAILS(call, code, text) expect_failure(call, code, text, __FILE__, __LINE__)
void expect_failure(cl_int error, cl_int code, const char *text, const char *file, int line);

cl_mem zeroed_buffer(size_t count);
cl_command_queue new_queue(cl_command_queue_properties properties);

/* `count` uints, for the caller to free. */
cl_uint *read_buffer(cl_mem buffer, size_t count);

/* Creates kernel `k` of the source, with `out` as its first argument. */
clpad_kernel *create_kernel(const char *source, const clpad_options *options, cl_mem out);
cl_int launch(clpad_kernel *kernel, size_t groups, size_t group_size);
clpad_plan *plan_of(clpad_kernel *kernel, size_t group_size);

#endif
