/* Each work-item counts primes with a sieve of its own. A short sieve lives in local memory. A long one does not fit,
 * and the same kernel then runs on a pool that has room for the groups in flight, not for all of them. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clpad/clpad.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char source[] =
    "void strike_multiples(CLPAD_ITEMS(uchar, sieve), uint prime) {\n"
    "    for (uint i = 2 * prime; i < CLPAD_COUNT(sieve); i += prime) CLPAD_AT(sieve, i) = 0;\n"
    "}\n"
    "\n"
    "__kernel void primes(__global uint *out, uint items, CLPAD_PER_ITEM(uchar, sieve)) {\n"
    "    CLPAD_BEGIN(primes);\n"
    "    if (get_global_id(0) >= items) return;\n"
    "    uint found = 0, end = get_global_id(0) % CLPAD_COUNT(sieve);\n"
    "    for (uint i = 0; i < CLPAD_COUNT(sieve); i++) CLPAD_AT(sieve, i) = 1;\n"
    "    for (uint i = 2; i <= end; i++) {\n"
    "        if (!CLPAD_AT(sieve, i)) continue;\n"
    "        strike_multiples(CLPAD_PASS(sieve), i);\n"
    "        found++;\n"
    "    }\n"
    "    out[get_global_id(0)] = found;\n"
    "    CLPAD_END;\n"
    "}\n";

enum { ITEMS = 10000, GROUP_SIZE = 64 };
static cl_uint results[ITEMS];

static void check(cl_int error) {
    if (!error) return;
    fprintf(stderr, "error %d: %s\n", error, clpad_error());
    exit(1);
}

/* A GPU if there is one, else any device. $CASE_PLATFORM, a part of a platform's name, narrows the choice. */
static cl_device_id pick_device(void) {
    const char *wanted = getenv("CASE_PLATFORM");
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (wanted && !strstr(name, wanted)) continue;
        if (!clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL)) break;
        if (!device) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    if (device) return device;
    fputs("no OpenCL device\n", stderr);
    exit(1);
}

static int count_wrong(size_t length) {
    int wrong = 0;
    cl_uint found = 0;
    for (size_t item = 0; item < ITEMS; item++) {
        size_t n = item % length, divisor = 2;
        while (divisor * divisor <= n && n % divisor) divisor++;
        found = n < 2 ? 0 : found + (divisor * divisor > n);
        wrong += results[item] != found;
    }
    return wrong;
}

int main(void) {
    cl_int error;
    cl_device_id device = pick_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    check(error);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof results, NULL, &error);
    check(error);

    /* 32 KB is what every device has, so this spills at the same point everywhere. */
    clpad_kernel *kernel;
    check(clpad_create(context, device, source, "primes", &(clpad_options){.local_limit = 32 << 10}, &kernel));
    check(clpad_set_arg(kernel, 0, sizeof out, &out));
    check(clpad_set_arg(kernel, 1, sizeof(cl_uint), &(cl_uint){ITEMS}));

    int wrong = 0;
    size_t local_size = GROUP_SIZE, global_size = (ITEMS + local_size - 1) / local_size * local_size;
    for (size_t length = 200; length <= 2000; length *= 10) {
        check(clpad_set_count(kernel, "sieve", length));
        check(clpad_enqueue(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));
        check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL));
        wrong += count_wrong(length);

        clpad_plan *plan;
        check(clpad_get_plan(kernel, local_size, &plan));
        fputs(plan->table, stdout);
        wrong += plan->arrays[0].place != (length == 200 ? CLPAD_LOCAL : CLPAD_POOL);
        clpad_free_plan(plan);
    }

    clpad_release(kernel);
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    printf("%s\n", wrong ? "WRONG" : "ok");
    return wrong != 0;
}
