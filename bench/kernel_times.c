/* A layer that sits below clpad's and says where the device's time goes. It waits for each launch and fill, and at exit
 * prints for each kernel's name how often it ran, and the mean time of its last runs, which leaves out a warm-up. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

enum { MOST_NAMES = 512, LONGEST_NAME = 128, LAST_RUNS = 120 };

static cl_icd_dispatch next, table;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct {
    char name[LONGEST_NAME];
    cl_ulong runs, nanoseconds[LAST_RUNS];
} totals[MOST_NAMES];

static void add(const char *name, cl_event event, cl_event *wanted) {
    cl_ulong start = 0, end = 0;
    next.clWaitForEvents(1, &event);
    next.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    next.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    if (wanted)
        *wanted = event;
    else
        next.clReleaseEvent(event);
    pthread_mutex_lock(&mutex);
    size_t i = 0;
    while (i < MOST_NAMES - 1 && totals[i].runs && strcmp(totals[i].name, name) != 0) i++;
    snprintf(totals[i].name, LONGEST_NAME, "%s", name);
    totals[i].nanoseconds[totals[i].runs++ % LAST_RUNS] = end - start;
    pthread_mutex_unlock(&mutex);
}

static cl_command_queue make_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                   cl_int *error) {
    return next.clCreateCommandQueue(context, device, properties | CL_QUEUE_PROFILING_ENABLE, error);
}

static cl_command_queue make_queue_with(cl_context context, cl_device_id device, const cl_queue_properties *list,
                                        cl_int *error) {
    while (list && *list && *list != CL_QUEUE_PROPERTIES) list += 2;
    return make_queue(context, device, list && *list ? list[1] : 0, error);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                     cl_event *wanted) {
    char name[LONGEST_NAME] = "(unnamed)";
    cl_event event;
    next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    cl_int error =
        next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, waits, &event);
    if (!error) add(name, event, wanted);
    return error;
}

static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset,
                   size_t size, cl_uint wait_count, const cl_event *waits, cl_event *wanted) {
    cl_event event;
    cl_int error =
        next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, wait_count, waits, &event);
    if (!error) add("(fills)", event, wanted);
    return error;
}

__attribute__((destructor)) static void print_totals(void) {
    for (size_t i = 0; i < MOST_NAMES && totals[i].runs; i++) {
        cl_ulong sum = 0, count = 0;
        while (count < LAST_RUNS && count < totals[i].runs) sum += totals[i].nanoseconds[count++];
        fprintf(stderr, "kernel %s: %lu runs of %.2f us\n", totals[i].name, (unsigned long)totals[i].runs,
                (double)sum / 1e3 / (double)count);
    }
}

EXPORT cl_int clGetLayerInfo(cl_layer_info what, size_t size, void *value, size_t *needed) {
    if (what != CL_LAYER_API_VERSION || (value && size < sizeof(cl_layer_api_version))) return CL_INVALID_VALUE;
    if (value) *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
    if (needed) *needed = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries,
                          const cl_icd_dispatch **own) {
    *own_entries = sizeof table / sizeof(void *);
    if (entries < *own_entries) return CL_INVALID_VALUE;
    next = *target;
    table = (cl_icd_dispatch){.clCreateCommandQueue = make_queue,
                              .clCreateCommandQueueWithProperties = make_queue_with,
                              .clEnqueueNDRangeKernel = launch,
                              .clEnqueueFillBuffer = fill};
    *own = &table;
    return CL_SUCCESS;
}
