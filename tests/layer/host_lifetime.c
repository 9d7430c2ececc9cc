/* Scenarios for time and order: events, threads, processes, abrupt ends, and what an application can observe. */
#include "host.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/wait.h>

enum { THREADS = 8, ROUNDS = 50 };

static cl_event new_gate(const host *h) {
    cl_int status;
    cl_event gate = clCreateUserEvent(h->context, &status);
    CHECK(status);
    return gate;
}

static void wait_for(sem_t *semaphore) {
    while (sem_wait(semaphore) && errno == EINTR) continue;
}

static void on_event(cl_event event, cl_int status, void *semaphore) {
    (void)event, (void)status;
    sem_post(semaphore);
}

/* Learns in the way that ARGUMENT names that the launch is over, and dies on the spot. */
static void killed(host *h) {
    static sem_t over;
    cl_event event;
    cl_int status = CL_QUEUED;
    prepare(h, put_source, NULL);
    launch(h, NULL, &event);
    CHECK(clFlush(h->queue));
    if (!strcmp(h->argument, "finish")) CHECK(clFinish(h->queue));
    if (!strcmp(h->argument, "wait")) CHECK(clWaitForEvents(1, &event));
    if (!strcmp(h->argument, "read")) print_result(h);
    if (!strcmp(h->argument, "map"))
        clEnqueueMapBuffer(h->queue, h->buffer, CL_TRUE, CL_MAP_READ, 0, sizeof(int), 0, NULL, NULL, NULL);
    while (!strcmp(h->argument, "poll") && status > CL_COMPLETE)
        CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    if (!strcmp(h->argument, "callback")) {
        CHECK(sem_init(&over, 0, 0));
        CHECK(clSetEventCallback(event, CL_COMPLETE, on_event, &over));
        wait_for(&over);
    }
    raise(SIGKILL);
}

static void never_started(host *h) {
    prepare(h, put_source, NULL);
    launch(h, new_gate(h), NULL);
    quit(0);
}

/* More launches than the layer likes to keep, all behind an event that only this thread can set. */
static void gated(host *h) {
    cl_event gate = new_gate(h);
    prepare(h, put_source, NULL);
    for (int i = 0; i < 400; i++) launch(h, gate, NULL);
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    print_result(h);
    CHECK(clReleaseEvent(gate));
}

static void cancelled(host *h) {
    cl_event gate = new_gate(h), event;
    prepare(h, put_source, NULL);
    launch(h, gate, &event);
    CHECK(clSetUserEventStatus(gate, -1000));
    printf("%d\n", clWaitForEvents(1, &event));
    quit(0);
}

/* The second launch must end while the first still waits. */
static void out_of_order(host *h) {
    cl_int status;
    cl_event gate = new_gate(h), second;
    CHECK(clReleaseCommandQueue(h->queue));
    h->queue = clCreateCommandQueue(h->context, h->device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status);
    CHECK(status);
    prepare(h, put_source, NULL);
    launch(h, NULL, &second);
    cl_mem other = clCreateBuffer(h->context, 0, ITEMS * sizeof(int), NULL, &status);
    CHECK(clSetKernelArg(h->kernel, 0, sizeof other, &other));
    launch(h, gate, NULL);
    CHECK(clWaitForEvents(1, &second));
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK(clFinish(h->queue));
    print_result(h);
    CHECK(clReleaseEvent(gate) | clReleaseEvent(second) | clReleaseMemObject(other));
}

static void *work(void *shared) {
    host h = *(host *)shared;
    cl_int status;
    h.queue = clCreateCommandQueue(h.context, h.device, 0, &status);
    CHECK(status);
    h.buffer = clCreateBuffer(h.context, 0, ITEMS * sizeof(int), NULL, &status);
    CHECK(status);
    for (int round = 0; round < ROUNDS; round++) {
        prepare(&h, NULL, NULL);
        launch(&h, NULL, NULL);
        CHECK(clReleaseKernel(h.kernel));
        if (round % 7 == 0) CHECK(clFinish(h.queue));
    }
    CHECK(clFinish(h.queue));
    CHECK(clReleaseMemObject(h.buffer) | clReleaseCommandQueue(h.queue));
    return NULL;
}

static void threads(host *h) {
    pthread_t workers[THREADS];
    prepare(h, put_source, NULL);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&workers[i], NULL, work, h));
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(workers[i], NULL));
    puts("joined");
}

/* The child inherits a launch that is not its own. */
static void forked(host *h) {
    cl_event gate = new_gate(h);
    prepare(h, put_source, NULL);
    launch(h, gate, NULL);
    usleep(50000); /* until new threads sleep: AddressSanitizer lets a child inherit its allocator locked */
    pid_t child = fork();
    if (!child) exit(0);
    CHECK(waitpid(child, NULL, 0) != child);
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    print_result(h);
    CHECK(clReleaseEvent(gate));
}

/* Says when it is ready, then lives until a signal comes or its input ends. */
static void lingering(host *h) {
    prepare(h, put_source, NULL);
    launch(h, NULL, NULL);
    print_result(h);
    fflush(stdout);
    while (getchar() != EOF) continue;
    launch(h, NULL, NULL);
    print_result(h);
}

/* As `lingering`, but it first launches another kernel of the program. A third is never made. */
static void siblings(host *h) {
    char source[512];
    snprintf(source, sizeof source, "%s__kernel void first(void) {} // \xe9\n__kernel void never(void) {}\n",
             put_source);
    prepare(h, source, NULL);
    host other = *h;
    cl_int status;
    other.kernel = clCreateKernel(h->program, "first", &status);
    CHECK(status);
    launch(&other, NULL, NULL);
    print_result(h);
    fflush(stdout);
    while (getchar() != EOF) continue;
    launch(h, NULL, NULL);
    print_result(h);
    CHECK(clReleaseKernel(other.kernel));
}

static long resident_pages(void) {
    char *end;
    strtol(read_text("/proc/self/statm"), &end, 10);
    return strtol(end, NULL, 10);
}

/* Launches ARGUMENT times without waiting, and prints the growth in KiB after the first tenth. */
static void flood(host *h) {
    long count = strtol(h->argument, NULL, 10), before = 0;
    prepare(h, put_source, NULL);
    for (long i = 0; i < count; i++) {
        launch(h, NULL, NULL);
        if (i == count / 10) before = resident_pages();
    }
    CHECK(clFinish(h->queue));
    printf("%ld\n", (resident_pages() - before) * (sysconf(_SC_PAGESIZE) / 1024));
}

static int count_descriptors(void) {
    int count = 0;
    DIR *listing = opendir("/proc/self/fd");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char target[256] = "";
        if (readlinkat(dirfd(listing), entry->d_name, target, sizeof target - 1) > 0)
            count += !!strstr(target, "clpad");
        count += !strncmp(target, "socket:", 7);
    }
    if (listing) closedir(listing);
    return count;
}

static void on_context_gone(cl_context context, void *semaphore) {
    (void)context;
    sem_post(semaphore);
}

/* The driver's own threads let go of a launch a little after it is over. */
static void settle(const host *h) {
    CHECK(clFinish(h->queue));
    usleep(100000);
}

static void observer(host *h) {
    cl_event event;
    cl_uint numbers[6];
    cl_ulong start, end;
    int descriptors = count_descriptors();
    prepare(h, put_source, NULL);
    launch(h, NULL, &event);
    settle(h);
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof(cl_uint), &numbers[0], NULL));
    CHECK(clGetCommandQueueInfo(h->queue, CL_QUEUE_REFERENCE_COUNT, sizeof(cl_uint), &numbers[1], NULL));
    CHECK(clGetMemObjectInfo(h->buffer, CL_MEM_REFERENCE_COUNT, sizeof(cl_uint), &numbers[2], NULL));
    CHECK(clGetProgramInfo(h->program, CL_PROGRAM_REFERENCE_COUNT, sizeof(cl_uint), &numbers[3], NULL));
    CHECK(clGetKernelInfo(h->kernel, CL_KERNEL_NUM_ARGS, sizeof(cl_uint), &numbers[4], NULL));
    CHECK(clGetContextInfo(h->context, CL_CONTEXT_REFERENCE_COUNT, sizeof(cl_uint), &numbers[5], NULL));
    for (int i = 0; i < 6; i++) printf("%u ", numbers[i]);
    printf("timed %d, children %d, descriptors %d\n", start && end >= start, waitpid(-1, NULL, WNOHANG) >= 0,
           count_descriptors() - descriptors);
    CHECK(clReleaseEvent(event));
    launch(h, NULL, NULL);
    print_result(h);
}

/* With ARGUMENT "early", lets go of everything while the launch is pending, and calls OpenCL no more. */
static void destructor(host *h) {
    static sem_t gone;
    CHECK(sem_init(&gone, 0, 0));
    if (clSetContextDestructorCallback(h->context, on_context_gone, &gone)) quit(UNSUPPORTED);
    prepare(h, put_source, NULL);
    cl_event gate = new_gate(h);
    launch(h, gate, NULL);
    bool early = !strcmp(h->argument, "early");
    if (early) release_code(h);
    if (early) CHECK(clReleaseContext(h->context));
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE) | clReleaseEvent(gate));
    if (early) {
        CHECK(clReleaseMemObject(h->buffer) | clReleaseCommandQueue(h->queue));
        h->context = NULL;
    } else {
        settle(h);
        release_all(h);
    }
    wait_for(&gone);
    puts("gone");
}

const scenario lifetime_scenarios[] = {
    {"killed", killed},
    {"never-started", never_started},
    {"gated", gated},
    {"cancelled", cancelled},
    {"out-of-order", out_of_order},
    {"threads", threads},
    {"forked", forked},
    {"lingering", lingering},
    {"siblings", siblings},
    {"flood", flood},
    {"observer", observer},
    {"destructor", destructor},
    {NULL, NULL},
};
