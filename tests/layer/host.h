/* An ordinary OpenCL application that knows nothing of clpad, with one scenario for each way of using the API.
 * usage: layer_host SCENARIO SHIFT [ARGUMENT]. Most run the kernel `put`, which is out of bounds if SHIFT is not 0. */
#ifndef CLPAD_TESTS_HOST_H
#define CLPAD_TESTS_HOST_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ITEMS = 16, CALL_FAILED = 3, UNSUPPORTED = 77 };

typedef struct {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffer;
    int shift;
    const char *argument;
} host;

typedef struct {
    const char *name;
    void (*run)(host *h);
} scenario;

/* Each ends with a NULL name. */
extern const scenario api_scenarios[], lifetime_scenarios[], order_scenarios[];

extern const char put_source[];

#define CHECK(call) check((call), #call)
void check(cl_int status, const char *call);
_Noreturn void quit(int status);

cl_program create_program(const host *h, const char *source);
char *read_text(const char *path);

/* Makes the program from `source` unless that is NULL, then its kernel `put` with both arguments set. */
void prepare(host *h, const char *source, const char *options);
void launch(const host *h, cl_event gate, cl_event *event);
void print_result(const host *h);

/* Releases the kernel and the program; all else too for `release_all`. */
void release_code(host *h);
void release_all(host *h);

#endif
