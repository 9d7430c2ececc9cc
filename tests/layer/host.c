/* Opens the device, runs one scenario, and releases everything. CASE_PLATFORM picks a platform by its name. */
#include "host.h"

const char put_source[] = "__kernel void put(__global int *out, int shift) {\n"
                          "    out[get_global_id(0) + shift] = get_global_id(0) + 1;\n"
                          "}\n";

void quit(int status) {
    fflush(stdout);
    _exit(status);
}

void check(cl_int status, const char *call) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "host: %s returned %d\n", call, status);
    quit(CALL_FAILED);
}

char *read_text(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    CHECK(!file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

cl_program create_program(const host *h, const char *source) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(h->context, 1, &source, NULL, &status);
    CHECK(status);
    return program;
}

void prepare(host *h, const char *source, const char *options) {
    cl_int status;
    if (source) {
        h->program = create_program(h, source);
        CHECK(clBuildProgram(h->program, 0, NULL, options, NULL, NULL));
    }
    h->kernel = clCreateKernel(h->program, "put", &status);
    CHECK(status);
    CHECK(clSetKernelArg(h->kernel, 0, sizeof h->buffer, &h->buffer));
    CHECK(clSetKernelArg(h->kernel, 1, sizeof h->shift, &h->shift));
}

void launch(const host *h, cl_event gate, cl_event *event) {
    const size_t items = ITEMS;
    CHECK(
        clEnqueueNDRangeKernel(h->queue, h->kernel, 1, NULL, &items, &items, gate != NULL, gate ? &gate : NULL, event));
}

void print_result(const host *h) {
    int values[ITEMS], sum = 0;
    CHECK(clEnqueueReadBuffer(h->queue, h->buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    for (int i = 0; i < ITEMS; i++) sum += values[i];
    printf("sum %d\n", sum);
}

void release_code(host *h) {
    if (h->kernel) CHECK(clReleaseKernel(h->kernel));
    if (h->program) CHECK(clReleaseProgram(h->program));
    h->kernel = NULL;
    h->program = NULL;
}

void release_all(host *h) {
    if (!h->context) return;
    release_code(h);
    CHECK(clReleaseMemObject(h->buffer));
    CHECK(clReleaseCommandQueue(h->queue));
    CHECK(clReleaseContext(h->context));
    h->context = NULL;
}

static void open_device(host *h) {
    cl_platform_id platforms[8];
    cl_uint count;
    cl_int status;
    const char *wanted = getenv("CASE_PLATFORM");
    CHECK(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint i = 0; i < count && i < 8 && !h->device; i++) {
        char name[256] = "";
        h->platform = platforms[i];
        clGetPlatformInfo(h->platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (!wanted || strstr(name, wanted)) clGetDeviceIDs(h->platform, CL_DEVICE_TYPE_ALL, 1, &h->device, NULL);
    }
    h->context = clCreateContext(NULL, 1, &h->device, NULL, NULL, &status);
    CHECK(status);
    h->queue = clCreateCommandQueue(h->context, h->device, CL_QUEUE_PROFILING_ENABLE, &status);
    CHECK(status);
    h->buffer = clCreateBuffer(h->context, CL_MEM_COPY_HOST_PTR, ITEMS * sizeof(int), (int[ITEMS]){0}, &status);
    CHECK(status);
}

int main(int argc, char **argv) {
    const scenario *tables[] = {api_scenarios, lifetime_scenarios, order_scenarios};
    for (size_t i = 0; argc >= 3 && i < sizeof tables / sizeof *tables; i++)
        for (const scenario *s = tables[i]; s->name; s++) {
            if (strcmp(s->name, argv[1]) != 0) continue;
            host h = {.shift = (int)strtol(argv[2], NULL, 10), .argument = argc > 3 ? argv[3] : ""};
            open_device(&h);
            s->run(&h);
            release_all(&h);
            return 0;
        }
    fputs("usage: layer_host SCENARIO SHIFT [ARGUMENT]\n", stderr);
    return 2;
}
