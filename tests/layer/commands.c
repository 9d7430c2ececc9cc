/* An OpenCL application that makes the calls that a file lists. usage: layer_commands FILE
 *
 * A line is a word and numbers; `steps` and `enqueue` have them. Objects are numbered by the file, and a place in the
 * host's memory is an offset. A command's numbers start with its queue, its event (0 for none), whether it blocks, and
 * the length and members of its wait list. After "thread", the rest of the line runs on a thread of its own.
 * A call that fails is printed, and the run goes on. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OBJECTS = 2048, NUMBERS = 80, UNSUPPORTED = 77 };

/* Each touches the ints `first + i * stride`. No analysis can tell where `scatter` does. `known` and `unknown` branch
 * on the bytes `stride + i`. */
static const char *source =
    "__kernel void store(__global int *p, int first, int stride) { p[first + get_global_id(0) * stride] = 1; }\n"
    "__kernel void load(__global int *p, int first, int stride) {\n"
    "    if (p[first + get_global_id(0) * stride] && stride < 0) p[0] = 0;\n"
    "}\n"
    "__kernel void scatter(__global int *p, int first, int stride) {\n"
    "    for (int i = 0; i < get_global_id(0); i++) first += stride;\n"
    "    p[first] = 2;\n"
    "}\n"
    "__kernel void peer(__constant int *p, int first, int stride) { if (p[first] && stride < 0) printf(\"?\"); }\n"
    "__kernel void count(__global int *p, int first, int stride) { atomic_add(p + first, stride); }\n"
    "__kernel void blend(__global int *p, int first, int stride) { atomic_add(p + first, p[first + stride]); }\n"
    "#define BRANCH(k) __kernel void k(__global char *p, int first, int stride) \\\n"
    "    { if (p[stride + get_global_id(0)] && first < 0) printf(\"?\"); }\n"
    "BRANCH(known)\n"
    "BRANCH(unknown)\n"
    "__kernel void move(__global int *p, int first, int stride) { p[first] = p[first + stride]; }\n";
static const char *const kernel_names[] = {"store", "load",  "scatter", "peer", "count",
                                           "blend", "known", "unknown", "move"};
enum { KERNELS = sizeof kernel_names / sizeof *kernel_names };

static cl_device_id device;
static cl_context context;
static cl_program program;
static cl_kernel kernels[2][KERNELS]; /* for buffers and for SVM */
static cl_command_queue queues[OBJECTS];
static cl_event events[OBJECTS];
static cl_mem buffers[OBJECTS];
static char *allocations[OBJECTS], *mapped[OBJECTS];
static _Alignas(4096) char memory[1 << 22];
static cl_int error;

static void set_arguments(const size_t *n) {
    bool is_svm = allocations[n[1]];
    cl_kernel kernel = kernels[is_svm][n[0]];
    /* An SVM pointer is passed with the offset in it. */
    cl_int first = is_svm ? 0 : (cl_int)n[2], stride = (cl_int)n[3];
    error = is_svm ? clSetKernelArgSVMPointer(kernel, 0, allocations[n[1]] + n[2] * sizeof(cl_int))
                   : clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffers[n[1]]);
    clSetKernelArg(kernel, 1, sizeof first, &first);
    clSetKernelArg(kernel, 2, sizeof stride, &stride);
}

#define IS(name) !strcmp(word, name)
#define WAITS count, count ? waits : NULL, event

static bool enqueue(const char *word, const size_t *n) {
    static const size_t zero[3];
    cl_command_queue q = queues[n[0]];
    cl_event waits[NUMBERS], *event = n[1] ? &events[n[1]] : NULL;
    cl_bool blocks = (cl_bool)n[2];
    cl_uint count = (cl_uint)n[3];
    for (cl_uint i = 0; i < count; i++) waits[i] = events[n[4 + i]];
    n += 4 + count;
    cl_mem buffer = buffers[n[0]];
    char *svm = allocations[n[0]] ? allocations[n[0]] + n[1] : NULL;
    if (IS("marker"))
        error = clEnqueueMarkerWithWaitList(q, WAITS);
    else if (IS("barrier"))
        error = clEnqueueBarrierWithWaitList(q, WAITS);
    else if (IS("read")) /* memory, offset, size, host */
        error = svm ? clEnqueueSVMMemcpy(q, blocks, memory + n[3], svm, n[2], WAITS)
                    : clEnqueueReadBuffer(q, buffer, blocks, n[1], n[2], memory + n[3], WAITS);
    else if (IS("write"))
        error = svm ? clEnqueueSVMMemcpy(q, blocks, svm, memory + n[3], n[2], WAITS)
                    : clEnqueueWriteBuffer(q, buffer, blocks, n[1], n[2], memory + n[3], WAITS);
    else if (IS("fill")) /* memory, offset, size */
        error = svm ? clEnqueueSVMMemFill(q, svm, zero, 1, n[2], WAITS)
                    : clEnqueueFillBuffer(q, buffer, zero, 1, n[1], n[2], WAITS);
    else if (IS("copy")) /* from, offset, size, to, offset */
        error = svm ? clEnqueueSVMMemcpy(q, blocks, allocations[n[3]] + n[4], svm, n[2], WAITS)
                    : clEnqueueCopyBuffer(q, buffer, buffers[n[3]], n[1], n[4], n[2], WAITS);
    else if (IS("copy_box")) /* from, origin, region, two pitches, to, origin, two pitches */
        error =
            clEnqueueCopyBufferRect(q, buffer, buffers[n[9]], n + 1, n + 10, n + 4, n[7], n[8], n[13], n[14], WAITS);
    else if (IS("read_box")) /* buffer, origin, region, two pitches, host */
        error = clEnqueueReadBufferRect(q, buffer, blocks, n + 1, zero, n + 4, n[7], n[8], 0, 0, memory + n[9], WAITS);
    else if (IS("write_box"))
        error = clEnqueueWriteBufferRect(q, buffer, blocks, n + 1, zero, n + 4, n[7], n[8], 0, 0, memory + n[9], WAITS);
    else if (IS("map") && svm) /* memory, offset, size, flags */
        error = clEnqueueSVMMap(q, blocks, n[3], mapped[n[0]] = svm, n[2], WAITS);
    else if (IS("map"))
        mapped[n[0]] = clEnqueueMapBuffer(q, buffer, blocks, n[3], n[1], n[2], WAITS, &error);
    else if (IS("unmap"))
        error =
            svm ? clEnqueueSVMUnmap(q, mapped[n[0]], WAITS) : clEnqueueUnmapMemObject(q, buffer, mapped[n[0]], WAITS);
    else if (IS("launch")) /* kernel, memory, first, stride, work-items */
        set_arguments(n),
            error = clEnqueueNDRangeKernel(q, kernels[!!allocations[n[1]]][n[0]], 1, NULL, n + 4, &(size_t){1}, WAITS);
    else if (IS("relaunch")) /* kernel, whether on SVM */
        error = clEnqueueNDRangeKernel(q, kernels[n[1]][n[0]], 1, NULL, &(size_t){1}, &(size_t){1}, WAITS);
    else
        return false;
    return true;
}

static void post(cl_event event, cl_int status, void *semaphore) {
    (void)event, (void)status;
    sem_post(semaphore);
}

static void await_callback(cl_event event) {
    static sem_t called;
    sem_init(&called, 0, 0);
    if (!(error = clSetEventCallback(event, CL_COMPLETE, post, &called))) sem_wait(&called);
}

static void poll_event(cl_event event) {
    for (cl_int status = CL_QUEUED; !error && status > CL_COMPLETE; sched_yield())
        error = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
}

static void make_queue(size_t index, bool is_out_of_order) {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                              is_out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, 0};
    queues[index] = clCreateCommandQueueWithProperties(context, device, properties, &error);
}

static void make_allocation(size_t index, size_t size) {
    if (!(allocations[index] = clSVMAlloc(context, CL_MEM_READ_WRITE, size, 0))) _Exit(UNSUPPORTED);
}

static void clear(void) {
    for (size_t i = 0; i < OBJECTS; i++)
        if (queues[i]) clFinish(queues[i]);
    for (size_t i = OBJECTS; i--;) {
        if (events[i]) clReleaseEvent(events[i]);
        if (buffers[i]) clReleaseMemObject(buffers[i]);
        if (allocations[i]) clSVMFree(context, allocations[i]);
        if (queues[i]) clReleaseCommandQueue(queues[i]);
        events[i] = NULL, buffers[i] = NULL, allocations[i] = NULL, queues[i] = NULL;
    }
}

static size_t constant_limit(void) {
    cl_ulong bytes = 0;
    clGetDeviceInfo(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, sizeof bytes, &bytes, NULL);
    return bytes;
}

/* It is never released. */
static void make_program(size_t number) {
    char text[64];
    snprintf(text, sizeof text, "__kernel void empty%zu(void) {}", number);
    error = clBuildProgram(clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL), 0, NULL, "", NULL,
                           NULL);
}

static bool steps(const char *word, const size_t *n) {
    if (IS("queue"))
        make_queue(n[0], n[1]);
    else if (IS("buffer"))
        buffers[n[0]] = clCreateBuffer(context, n[2], n[1], NULL, &error); /* size, flags */
    else if (IS("constants"))
        buffers[n[0]] = clCreateBuffer(context, 0, constant_limit() + n[1], NULL, &error);
    else if (IS("part")) /* parent, offset, size */
        buffers[n[0]] =
            clCreateSubBuffer(buffers[n[1]], 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){n[2], n[3]}, &error);
    else if (IS("svm"))
        make_allocation(n[0], n[1]);
    else if (IS("program"))
        make_program(n[0]);
    else if (IS("user"))
        events[n[0]] = clCreateUserEvent(context, &error);
    else if (IS("set"))
        error = clSetUserEventStatus(events[n[0]], CL_COMPLETE);
    else if (IS("wait"))
        error = clWaitForEvents(1, &events[n[0]]);
    else if (IS("poll"))
        poll_event(events[n[0]]);
    else if (IS("callback"))
        await_callback(events[n[0]]);
    else if (IS("flush"))
        error = clFlush(queues[n[0]]);
    else if (IS("finish"))
        error = clFinish(queues[n[0]]);
    else if (IS("arguments"))
        set_arguments(n);
    else if (IS("poke"))
        memory[n[0]]++;
    else if (IS("peek"))
        printf("%d\n", memory[n[0]]);
    else if (IS("release"))
        error = clReleaseMemObject(buffers[n[0]]); /* these two keep the handle */
    else if (IS("release_event"))
        error = clReleaseEvent(events[n[0]]);
    else if (IS("free"))
        clSVMFree(context, allocations[n[0]]);
    else if (IS("lose"))
        buffers[n[0]] = NULL, events[n[0]] = NULL, allocations[n[0]] = NULL;
    else if (IS("misname"))
        clCreateKernel(program, "stor", &error);
    else if (IS("ask"))
        error = clGetDeviceInfo(device, (cl_device_info)n[0], n[1], memory, NULL); /* what, room */
    else if (IS("clear"))
        clear();
    else
        return false;
    return true;
}

static void *run_line(void *line) {
    char *rest, *word = strtok_r(line, " \n", &rest);
    size_t numbers[2 * NUMBERS] = {0};
    pthread_t thread;
    if (!word) return NULL;
    if (IS("thread")) return pthread_create(&thread, NULL, run_line, rest) || pthread_join(thread, NULL) ? line : NULL;
    for (size_t i = 0; i < NUMBERS; i++) numbers[i] = strtoull(rest, &rest, 0);
    error = CL_SUCCESS;
    if (!steps(word, numbers) && !enqueue(word, numbers)) return line;
    if (error) printf("%s: %d\n", word, error);
    return NULL;
}

static bool open_device(void) {
    cl_platform_id platforms[16];
    cl_uint count = 0;
    const char *wanted = getenv("CASE_PLATFORM");
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16 && !device; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (!wanted || strstr(name, wanted)) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    if (!device || !(context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL))) return false;
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 0, NULL, "", NULL, NULL)) return false;
    for (size_t i = 0; i < KERNELS; i++)
        for (size_t k = 0; k < 2; k++) kernels[k][i] = clCreateKernel(program, kernel_names[i], NULL);
    return true;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    bool is_fine = file && open_device();
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (char line[1024]; is_fine && fgets(line, sizeof line, file);) is_fine = !run_line(line);
    if (file) fclose(file);
    return is_fine ? 0 : 2;
}
