/* A plain OpenCL application whose kernel has a run-time-sized array. It prints what it sees in each of the ways that
 * hosts build and launch. usage: dynamic_host SCENARIO [FILE] */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) check(call, #call)

enum { ITEMS = 64, THREADS = 4, UNSUPPORTED = 77 };

static const char *source = "__kernel void last(__global int *out, int n) {\n"
                            "    int values[n * FACTOR];\n"
                            "    for (int i = 0; i < n * FACTOR; i++) values[i] = i + 1;\n"
                            "    out[get_global_id(0)] = values[sizeof values / sizeof(int) - 1];\n"
                            "}\n"
                            "__kernel void plain(__global int *out, int n) { out[get_global_id(0) + n] = 7; }\n";
static const char options[] = "-DFACTOR=2 -cl-kernel-arg-info";
static cl_device_id device;
static cl_context context;
static cl_int status;

static void check(cl_int error, const char *what) {
    if (!error) return;
    printf("%s: %d\n", what, error);
    exit(3);
}

static void open_device(void) {
    const char *wanted = getenv("CASE_PLATFORM");
    cl_platform_id platforms[8];
    cl_uint count = 0;
    CHECK(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint i = 0; i < count && i < 8 && !device; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (!wanted || strstr(name, wanted)) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);
}

static cl_program create(const char *text) { return clCreateProgramWithSource(context, 1, &text, NULL, &status); }

static cl_program build(void) {
    cl_program program = create(source);
    CHECK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    return program;
}

/* The first result, or the launch's error. Releases the kernel. */
static int launch(cl_kernel kernel, cl_int n) {
    cl_int result = 0;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem out = clCreateBuffer(context, 0, ITEMS * sizeof result, NULL, NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof out, &out));
    CHECK(clSetKernelArg(kernel, 1, sizeof n, &n));
    cl_int error = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL);
    CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL));
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseKernel(kernel);
    return error ? error : result;
}

static int run(cl_program program, const char *name, cl_int n) {
    return launch(clCreateKernel(program, name, NULL), n);
}

static void finish(cl_program program) {
    printf("%d\n", run(program, "last", 5));
    clReleaseProgram(program);
}

static void notify(cl_program program, void *user) {
    cl_build_status built = CL_BUILD_NONE;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof built, &built, NULL);
    printf("%s %d\n", (const char *)user, built);
}

static void queries(void) {
    char text[1024];
    cl_program program = create(source), owner;
    CHECK(clBuildProgram(program, 1, &device, options, notify, "status"));
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
    puts(text);
    cl_kernel kernels[2], kernel = clCreateKernel(program, "last", NULL);
    cl_uint count, arguments;
    CHECK(clCreateKernelsInProgram(program, 2, kernels, &count));
    printf("%u kernels, rebuild %d\n", count, clBuildProgram(program, 0, NULL, options, NULL, NULL));
    for (cl_uint i = 0; i < count; i++) clReleaseKernel(kernels[i]);
    clReleaseProgram(program);
    CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, NULL));
    CHECK(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
    printf("%u arguments, the last is %s\n", arguments, text);
    CHECK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL));
    CHECK(clGetProgramInfo(owner, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
    printf("own program %d, own source %d\n", owner == program, !strcmp(text, source));
    printf("%d\n", launch(kernel, 5));
}

static void *launch_sizes(void *program) {
    for (int n = 1; n <= 6; n++) CHECK(run(program, "last", n) != 2 * n);
    return NULL;
}

static void sizes(void) {
    cl_program program = build();
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, launch_sizes, program);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    static const cl_int bad[] = {-1, -4, 1 << 29, 1 << 30};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) printf("%d\n", run(program, "last", bad[i]));
    finish(program);
}

static void plain_fault(void) {
    cl_program program = build();
    run(program, "plain", 1);
    clReleaseProgram(program);
}

static void refusal(void) {
    char log[1024];
    cl_program program = create("__kernel void k(__global int *out) {\n    int a[*out];\n}\n");
    printf("%d\n", clBuildProgram(program, 0, NULL, NULL, notify, "status"));
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    puts(log);
    clReleaseProgram(program);
}

static void link_parts(void) {
    cl_program header = create("#define FACTOR 3\n"), parts[2] = {create("int unrelated(void) { return 1; }\n")};
    parts[1] = clCreateProgramWithSource(context, 2, (const char *[]){"#include \"factor.h\"\n", source}, NULL, NULL);
    for (int i = 0; i < 2; i++)
        CHECK(clCompileProgram(parts[i], 1, &device, NULL, 1, &header, &(const char *){"factor.h"}, NULL, NULL));
    cl_program program = clLinkProgram(context, 1, &device, NULL, 2, parts, NULL, NULL, &status);
    CHECK(status);
    clReleaseProgram(header);
    for (int i = 0; i < 2; i++) clReleaseProgram(parts[i]);
    finish(program);
}

/* As PyOpenCL does: the binary if there is one, else the source. */
static void cached(const char *path) {
    static unsigned char bytes[1 << 20], *binary = bytes;
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) fclose(file);
    cl_program program =
        size ? clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary, NULL, &status)
             : build();
    CHECK(status);
    puts(size ? "loaded" : "built");
    if (size) CHECK(clBuildProgram(program, 1, &device, options, NULL, NULL));
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    CHECK(!(file = fopen(path, "wb")) || fwrite(bytes, 1, size, file) != size || fclose(file));
    finish(program);
}

static void svm(void) {
    cl_int *out = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof *out, 0), result = 0;
    if (!out) exit(UNSUPPORTED);
    cl_program program = build();
    cl_kernel kernel = clCreateKernel(program, "last", NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    CHECK(clSetKernelArgSVMPointer(kernel, 0, out));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){4}));
    cl_kernel copy = clCloneKernel(kernel, NULL);
    CHECK(clEnqueueTask(queue, copy, 0, NULL, NULL));
    CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, &result, out, sizeof result, 0, NULL, NULL));
    printf("%d\n", result);
    clReleaseKernel(copy);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clSVMFree(context, out);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"queries", queries}, {"sizes", sizes},     {"plain-fault", plain_fault},
                     {"refusal", refusal}, {"link", link_parts}, {"svm", svm}};
    open_device();
    if (argc == 3) cached(argv[2]);
    for (size_t i = 0; argc == 2 && i < sizeof scenarios / sizeof *scenarios; i++)
        if (!strcmp(argv[1], scenarios[i].name)) scenarios[i].run();
    clReleaseContext(context);
    return 0;
}
