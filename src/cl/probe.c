/* Runs the kernels of cl/probe.cl and remembers the answers. A probe that cannot run at all is an error
 * and is not remembered, so that a passing shortage does not mark the device for good. */
#include "cl/probe.h"

#include "base/cache.h"
#include "cl/driver.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char clpad_probe_source[];

enum { LARGEST_ALIGNMENT = 128, ITEMS = 32, REMEMBERED = 64 };

typedef struct {
    uint64_t first, second;
} answer;

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    uint64_t reported;
} bench;

static cl_int open_bench(bench *b) {
    cl_platform_id platform;
    cl_int error = clGetDeviceInfo(b->device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    if (error) return error;
    b->reported = clpad_device_number(b->device, CL_DEVICE_LOCAL_MEM_SIZE);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    b->context = clCreateContext(properties, 1, &b->device, NULL, NULL, &error);
    if (!error) b->queue = clCreateCommandQueue(b->context, b->device, 0, &error);
    return error;
}

static void close_bench(bench *b) {
    if (b->program) clReleaseProgram(b->program);
    if (b->queue) clReleaseCommandQueue(b->queue);
    if (b->context) clReleaseContext(b->context);
}

static cl_int build(bench *b, const char *options) {
    if (b->program) clReleaseProgram(b->program);
    cl_int error;
    b->program = clCreateProgramWithSource(b->context, 1, (const char *[]){clpad_probe_source}, NULL, &error);
    return error ? error : clBuildProgram(b->program, 1, &b->device, options, NULL, NULL);
}

typedef struct {
    size_t size;
    const void *value;
} argument;

/* Runs one group. The kernel's first argument is `out`, which starts as zeros. */
static cl_int run(bench *b, const char *name, size_t items, const argument *more, cl_uint count, cl_uint out[2]) {
    out[0] = out[1] = 0;
    cl_int error;
    cl_kernel kernel = clCreateKernel(b->program, name, &error);
    if (error) return error;
    cl_mem buffer = clCreateBuffer(b->context, CL_MEM_COPY_HOST_PTR, 2 * sizeof *out, out, &error);
    if (!error) error = clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    for (cl_uint i = 0; i < count && !error; i++) error = clSetKernelArg(kernel, i + 1, more[i].size, more[i].value);
    if (!error) error = clEnqueueNDRangeKernel(b->queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL);
    if (!error) error = clEnqueueReadBuffer(b->queue, buffer, CL_TRUE, 0, 2 * sizeof *out, out, 0, NULL, NULL);
    if (buffer) clReleaseMemObject(buffer);
    clReleaseKernel(kernel);
    return error;
}

static bool holds_pattern(bench *b, const char *name, const argument *more, cl_uint count) {
    size_t items = clpad_device_number(b->device, CL_DEVICE_MAX_WORK_GROUP_SIZE) >= ITEMS ? ITEMS : 1;
    cl_uint out[2];
    return !run(b, name, items, more, count, out) && out[0] == 0 && out[1] == items;
}

static bool static_array_works(bench *b, uint64_t bytes) {
    char options[64];
    snprintf(options, sizeof options, "-DSTATIC_BYTES=%" PRIu64, bytes);
    return !build(b, options) && holds_pattern(b, "clpad_probe_static", NULL, 0);
}

/* Each try costs a build. */
static cl_int find_static_limit(bench *b, answer *found) {
    static const uint64_t margins[] = {0, 16, 1024};
    uint64_t ceilings[] = {clpad_driver_of(b->device).facts.likely_static_limit, b->reported};
    for (size_t i = ceilings[0] <= b->reported; i < CLPAD_COUNT_OF(ceilings); i++) {
        for (size_t j = 0; j < CLPAD_COUNT_OF(margins) && margins[j] < ceilings[i]; j++) {
            found->first = ceilings[i] - margins[j];
            if (static_array_works(b, found->first)) return CL_SUCCESS;
        }
    }
    return CL_OUT_OF_RESOURCES;
}

static bool argument_works(bench *b, uint64_t reserved) {
    cl_uint bytes = (cl_uint)(b->reported - reserved);
    return holds_pattern(b, "clpad_probe_size", (argument[]){{bytes, NULL}, {sizeof bytes, &bytes}}, 2);
}

static cl_int find_argument_facts(bench *b, answer *found) {
    cl_uint out[2];
    cl_int error = build(b, "-DARGUMENTS");
    if (!error) error = run(b, "clpad_probe_alignment", 1, (argument[]){{1, NULL}, {1, NULL}, {1, NULL}}, 3, out);
    if (error) return error;
    found->second = (uint64_t)1 << __builtin_ctz(out[0] | LARGEST_ALIGNMENT);

    /* The reserve is small, so double up to one that is enough and then bisect. */
    uint64_t least = 0, enough = 0;
    while (!argument_works(b, enough)) {
        least = enough + 1;
        enough = 2 * enough + 1;
        if (enough >= b->reported) return CL_OUT_OF_RESOURCES;
    }
    while (least < enough) {
        uint64_t middle = least + (enough - least) / 2;
        if (argument_works(b, middle))
            enough = middle;
        else
            least = middle + 1;
    }
    found->first = enough;
    return CL_SUCCESS;
}

static cl_int load_or_find(bench *b, clpad_key key, cl_int (*find)(bench *, answer *), answer *found) {
    clpad_text stored = {0};
    bool known = clpad_cache_get("devices", key, &stored) && stored.length == sizeof *found;
    if (known) memcpy(found, stored.data, sizeof *found);
    clpad_text_free(&stored);
    if (known) return CL_SUCCESS;
    cl_int error = open_bench(b);
    if (!error) error = find(b, found);
    close_bench(b);
    if (!error) clpad_cache_put("devices", key, found, sizeof *found);
    return error;
}

static cl_int ask(bench b, const char *question, cl_int (*find)(bench *, answer *), answer *found) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static struct {
        clpad_key key;
        answer found;
    } memory[REMEMBERED];
    static size_t next;

    clpad_key key = {0};
    clpad_key_add_device(&key, b.device);
    clpad_key_add_string(&key, clpad_probe_source);
    clpad_key_add_string(&key, question);

    *found = (answer){0};
    cl_int error = CL_SUCCESS;
    pthread_mutex_lock(&mutex);
    size_t at = 0;
    while (at < REMEMBERED && !clpad_key_equal(memory[at].key, key)) at++;
    if (at < REMEMBERED) {
        *found = memory[at].found;
    } else if (!(error = load_or_find(&b, key, find, found))) {
        at = next++ % REMEMBERED;
        memory[at].key = key;
        memory[at].found = *found;
    }
    pthread_mutex_unlock(&mutex);
    if (error) *found = (answer){0};
    return error;
}

cl_int clpad_probe_static_limit(cl_device_id device, uint64_t *bytes) {
    answer found;
    cl_int error = ask((bench){.device = device}, "static limit", find_static_limit, &found);
    *bytes = found.first;
    return error;
}

cl_int clpad_probe_arguments(cl_device_id device, clpad_argument_facts *facts) {
    answer found;
    cl_int error = ask((bench){.device = device}, "arguments", find_argument_facts, &found);
    *facts = (clpad_argument_facts){.reserved = found.first, .alignment = found.second};
    return error;
}
