/* What an observer hears of an application's calls. The hooks lie over the real loader here, with a spy as their only
 * observer. */
#include "base/text.h"
#include "layer/hooks/hooks.h"
#include "layer/state/event.h"
#include "layer/state/memory.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, CL_SUCCESS)

cl_icd_dispatch clpad_next, clpad_hooks;
_Thread_local clpad_caller_state clpad_caller;

static struct {
    clpad_command command; /* the latest */
    clpad_range ranges[4];
    clpad_completion completion;
    clpad_tidings how;
    int objects[CLPAD_OBJECT_KINDS];
    cl_int verdict; /* if not 0, the spy ends each command with that */
} heard;

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem buffer;

static void made(clpad_tracked *record) { heard.objects[record->kind]++; }
static void released(clpad_tracked *record) { heard.objects[record->kind]--; }
static bool before(clpad_command *command) { return (command->error = heard.verdict); }

static void after(const clpad_command *command) {
    heard.command = *command;
    assert_true(command->range_count <= CLPAD_COUNT_OF(heard.ranges));
    for (size_t i = 0; i < command->range_count; i++) heard.ranges[i] = command->ranges[i];
}

static void completed(const clpad_completion *list, size_t count, clpad_tidings how) {
    if (count) heard.completion = list[count - 1], heard.how = how;
}

static int hook_loader(void **state) {
    (void)state;
    static const clpad_observer spy = {
        .made = made, .released = released, .before = before, .after = after, .completed = completed};
    static const clpad_observer *const observers[] = {&spy, NULL};
#define FUNCTION(name, arity) clpad_next.name = (__typeof__(clpad_next.name))dlsym(RTLD_DEFAULT, #name);
#define UNHOOKED(name, arity)
#include "relay/functions.def"
    clpad_hook_all(observers);
    cl_platform_id platform;
    return clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
}

static int make_objects(void **state) {
    (void)state;
    context = clpad_hooks.clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clpad_hooks.clCreateCommandQueue(context, device, 0, NULL);
    buffer = clpad_hooks.clCreateBuffer(context, CL_MEM_READ_WRITE, 8192, NULL, NULL);
    return !buffer || heard.objects[CLPAD_QUEUE] != 1 || heard.objects[CLPAD_MEMORY] != 1;
}

static int leave_no_record(void **state) {
    (void)state;
    OK(clpad_hooks.clFinish(queue));
    OK(clpad_hooks.clReleaseMemObject(buffer));
    OK(clpad_hooks.clReleaseCommandQueue(queue));
    OK(clpad_hooks.clReleaseContext(context));
    for (int kind = 0; kind < CLPAD_OBJECT_KINDS; kind++) assert_int_equal(heard.objects[kind], 0);
    return 0;
}

static void expect_range(size_t index, unsigned use, cl_mem memory, size_t offset, size_t size) {
    const clpad_range *range = &heard.ranges[index];
    assert_true(index < heard.command.range_count);
    assert_int_equal(range->use, use);
    assert_ptr_equal(range->memory, memory);
    assert_int_equal(range->origin[0], offset);
    assert_int_equal(range->region[0], size);
}

static void expect_completion(uint64_t first, uint64_t last, clpad_tidings how) {
    assert_int_equal(heard.completion.queue_serial, heard.command.queue_serial);
    assert_int_equal(heard.completion.first, first);
    assert_int_equal(heard.completion.last, last);
    assert_int_equal(heard.how, how);
}

static void transfers_name_their_ranges(void **state) {
    (void)state;
    char bytes[32] = "";
    OK(clpad_hooks.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 8, sizeof bytes, bytes, 0, NULL, NULL));
    expect_range(0, CLPAD_WRITES, buffer, 8, sizeof bytes);
    assert_ptr_equal(heard.ranges[1].address, bytes);
    OK(clpad_hooks.clEnqueueCopyBuffer(queue, buffer, buffer, 8, 100, 16, 0, NULL, NULL));
    expect_range(0, CLPAD_READS, buffer, 8, 16);
    expect_range(1, CLPAD_WRITES, buffer, 100, 16);
    void *mapped = clpad_hooks.clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 64, 4, 0, NULL, NULL, NULL);
    expect_range(0, CLPAD_MAPS | CLPAD_READS, buffer, 64, 4);
    assert_ptr_equal(heard.command.mapped, mapped);
    OK(clpad_hooks.clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
    expect_range(0, CLPAD_UNMAPS, buffer, 0, 0);
    assert_int_equal(heard.command.number, 4);
    assert_int_equal(heard.objects[CLPAD_EVENT], 0);
}

static void a_launch_names_its_buffers(void **state) {
    (void)state;
    const char *source = "__kernel void k(ulong n, __global ulong *out) { *out = n; }";
    cl_program program = clpad_hooks.clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clpad_hooks.clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clpad_hooks.clCreateKernel(program, "k", NULL);
    OK(clpad_hooks.clSetKernelArg(kernel, 0, sizeof(cl_ulong), &(cl_ulong){7}));
    OK(clpad_hooks.clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
    OK(clpad_hooks.clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
    assert_int_equal(heard.command.range_count, 1);
    expect_range(0, CLPAD_READS | CLPAD_WRITES | CLPAD_AT_MOST, buffer, 0, 0);
    assert_int_equal(heard.objects[CLPAD_EVENT], 0);
    OK(clpad_hooks.clReleaseKernel(kernel));
    OK(clpad_hooks.clReleaseProgram(program));
}

static void waiting_and_polling_differ(void **state) {
    (void)state;
    cl_event event;
    cl_int status;
    OK(clpad_hooks.clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL));
    OK(clpad_hooks.clEnqueueMarkerWithWaitList(queue, 0, NULL, &event));
    OK(clpad_hooks.clEnqueueBarrierWithWaitList(queue, 1, &event, NULL));
    assert_ptr_equal(heard.command.waits, &event);
    OK(clpad_hooks.clWaitForEvents(1, &event));
    expect_completion(2, 2, CLPAD_WAITED);
    OK(clpad_hooks.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    expect_completion(2, 2, CLPAD_POLLED);
    OK(clpad_hooks.clFinish(queue));
    expect_completion(1, 3, CLPAD_WAITED);
    assert_int_equal(heard.objects[CLPAD_EVENT], 1);
    OK(clpad_hooks.clReleaseEvent(event));
}

static void a_refused_command_has_no_number(void **state) {
    (void)state;
    char byte;
    assert_int_equal(clpad_hooks.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 8192, 1, &byte, 0, NULL, NULL),
                     CL_INVALID_VALUE);
    assert_true(heard.command.error == CL_INVALID_VALUE && !heard.command.number);
    heard.verdict = CL_OUT_OF_RESOURCES;
    assert_int_equal(clpad_hooks.clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL), CL_OUT_OF_RESOURCES);
    assert_int_equal(heard.command.number, 0);
    heard.verdict = 0;
}

static void a_part_keeps_the_record_of_its_whole(void **state) {
    (void)state;
    cl_mem whole = buffer;
    buffer = clpad_hooks.clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4096, 10}, NULL);
    OK(clpad_hooks.clReleaseMemObject(whole));
    const clpad_memory_record *part = clpad_peek_record(CLPAD_MEMORY, buffer, sizeof *part);
    assert_non_null(part);
    assert_true(part->offset == 4096 && part->size == 10 && part->parent->size == 8192);
    assert_ptr_equal(part->parent->tracked.handle, whole);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, make_objects, leave_no_record)
    const struct CMUnitTest tests[] = {TEST(transfers_name_their_ranges), TEST(a_launch_names_its_buffers),
                                       TEST(waiting_and_polling_differ), TEST(a_refused_command_has_no_number),
                                       TEST(a_part_keeps_the_record_of_its_whole)};
    return cmocka_run_group_tests(tests, hook_loader, NULL);
}
