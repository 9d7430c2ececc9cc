/* Spilled launches from several queues and threads, and the pool that keeps them apart. */
#include "cl/pool.h"
#include "support.h"

#include <pthread.h>
#include <stdlib.h>

enum { GROUP = 32, GROUPS = 200, THREADS = 4, LAUNCHES = 40, ROW = 64 };

/* Counts in out[0] the elements that someone else changed, and in out[1] the groups that ran. */
static const char source[] =
    "__kernel void k(__global uint *out, CLPAD_PER_ITEM(volatile uint, row)) {\n"
    "    CLPAD_BEGIN(k);\n"
    "    for (uint i = 0; i < CLPAD_COUNT(row); i++) CLPAD_AT(row, i) = get_global_id(0) + i;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    for (uint i = 0; i < CLPAD_COUNT(row); i++)\n"
    "        if (CLPAD_AT(row, i) != get_global_id(0) + i) atomic_inc(&out[0]);\n"
    "    if (get_local_id(0) == 0) atomic_inc(&out[1]);\n"
    "    CLPAD_END;\n"
    "}\n";

static clpad_kernel *spilled_kernel(cl_mem out) {
    clpad_kernel *kernel = create_kernel(source, &(clpad_options){.local_limit = 1024}, out);
    OK(clpad_set_count(kernel, "row", ROW));
    return kernel;
}

/* Each launch of a test has its own `number`, and so its own ids. None has an offset of 0: PoCL 3.1 builds a second
 * variant for that, and may fail an assertion of its own when two variants run at once. */
static cl_int enqueue(cl_command_queue on, clpad_kernel *kernel, size_t number, const cl_event *wait, cl_event *event) {
    size_t global = GROUPS * GROUP, offset = (number + 1) * global;
    return clpad_enqueue(on, kernel, 1, &offset, &global, &(size_t){GROUP}, wait != NULL, wait, event);
}

static void expect_launches(cl_mem out, size_t count) {
    cl_uint *results = read_buffer(out, 2);
    assert_int_equal(results[0], 0);
    assert_int_equal(results[1], count * GROUPS);
    free(results);
    clReleaseMemObject(out);
}

typedef struct {
    pthread_t thread;
    clpad_kernel *kernel;
    cl_command_queue queue;
    cl_mem out;
    size_t number;
    cl_int error;
} worker;

static void *work(void *argument) {
    static pthread_mutex_t arguments_mutex = PTHREAD_MUTEX_INITIALIZER;
    worker *w = argument;
    for (size_t i = 0; i < LAUNCHES && !w->error; i++) {
        w->error = clpad_set_count(w->kernel, "row", ROW + (i + w->number) % 3);
        pthread_mutex_lock(&arguments_mutex);
        if (!w->error) w->error = clpad_set_arg(w->kernel, 0, sizeof w->out, &w->out);
        if (!w->error) w->error = enqueue(w->queue, w->kernel, w->number * LAUNCHES + i, NULL, NULL);
        pthread_mutex_unlock(&arguments_mutex);
        if (!w->error) w->error = i % 8 ? clFlush(w->queue) : clFinish(w->queue);
    }
    return NULL;
}

static void threads_share_a_kernel_but_no_slot(void **state) {
    (void)state;
    clpad_kernel *kernel = spilled_kernel(NULL);
    worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        workers[i] = (worker){.kernel = kernel, .queue = new_queue(0), .out = zeroed_buffer(2), .number = i};
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    for (size_t i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
    clpad_release(kernel); /* with launches in flight */
    for (size_t i = 0; i < THREADS; i++) {
        OK(workers[i].error);
        OK(clFinish(workers[i].queue));
        expect_launches(workers[i].out, LAUNCHES);
        clReleaseCommandQueue(workers[i].queue);
    }
}

static void a_blocked_launch_holds_up_no_other(void **state) {
    (void)state;
    cl_mem late = zeroed_buffer(2), early = zeroed_buffer(2);
    cl_command_queue blocked = new_queue(0);
    cl_event gate = clCreateUserEvent(context, NULL), done;
    clpad_kernel *kernel = spilled_kernel(late);
    long before = buffers_made;
    for (size_t i = 0; i < 3; i++) OK(enqueue(blocked, kernel, i, &gate, NULL));
    assert_int_equal(buffers_made - before, 1);
    OK(clpad_set_arg(kernel, 0, sizeof early, &early));
    OK(enqueue(queue, kernel, 3, NULL, &done));
    assert_int_equal(buffers_made - before, 2);
    OK(clWaitForEvents(1, &done));
    clpad_release(kernel);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(blocked));
    expect_launches(early, 1);
    expect_launches(late, 3);
    clReleaseEvent(done);
    clReleaseEvent(gate);
    clReleaseCommandQueue(blocked);
}

static void an_out_of_order_backlog_needs_few_pools(void **state) {
    (void)state;
    cl_command_queue unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_mem outs[LAUNCHES];
    for (size_t i = 0; i < LAUNCHES; i++) outs[i] = zeroed_buffer(2);
    clpad_kernel *kernel = spilled_kernel(NULL);
    cl_event gate = clCreateUserEvent(context, NULL), last = gate;
    OK(clEnqueueBarrierWithWaitList(unordered, 1, &gate, NULL));
    clRetainEvent(last);
    long before = buffers_made;
    /* A chain of launches, and beside it launches that are free to run in any order. */
    for (size_t i = 0; i < LAUNCHES; i++) {
        cl_event previous = last;
        OK(clpad_set_arg(kernel, 0, sizeof outs[i], &outs[i]));
        OK(i % 2 ? enqueue(unordered, kernel, i, NULL, NULL) : enqueue(unordered, kernel, i, &previous, &last));
        if (last != previous) clReleaseEvent(previous);
    }
    assert_in_range(buffers_made - before, 2, 5);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(unordered));
    for (size_t i = 0; i < LAUNCHES; i++) expect_launches(outs[i], 1);
    clpad_release(kernel);
    clReleaseEvent(last);
    clReleaseEvent(gate);
    clReleaseCommandQueue(unordered);
}

static cl_mem lease_and_return(clpad_pool *pool, cl_command_queue on, size_t bytes, cl_event use) {
    clpad_lease *lease;
    OK(clpad_pool_lease(pool, on, bytes, &lease));
    assert_true(lease->size >= bytes);
    cl_mem buffer = lease->buffer;
    clpad_pool_return(pool, lease, use);
    return buffer;
}

static void the_pool_reuses_only_what_is_safe(void **state) {
    (void)state;
    enum { WORDS = 1000, BYTES = 4 * WORDS };
    clpad_pool *pool = clpad_pool_create(context, device);
    cl_command_queue other = new_queue(0), unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event pending = clCreateUserEvent(context, NULL);
    cl_mem first = lease_and_return(pool, queue, BYTES, pending);
    cl_uint *contents = read_buffer(first, WORDS);
    for (size_t i = 0; i < WORDS; i++) assert_int_equal(contents[i], 0);
    free(contents);

    /* A launch that failed does not hide the one before it. */
    assert_ptr_equal(lease_and_return(pool, queue, BYTES / 2, NULL), first);
    assert_ptr_not_equal(lease_and_return(pool, other, BYTES, pending), first);
    cl_mem third = lease_and_return(pool, unordered, BYTES, pending);
    assert_ptr_not_equal(lease_and_return(pool, unordered, BYTES, pending), third);

    OK(clSetUserEventStatus(pending, CL_COMPLETE));
    long made = buffers_made, held = references;
    lease_and_return(pool, other, BYTES, NULL);
    assert_int_equal(buffers_made, made);
    for (size_t i = 2; i < 100; i++) lease_and_return(pool, queue, i * BYTES, NULL);
    assert_true(references < held);

    clpad_lease *lease;
    assert_int_equal(clpad_pool_lease(pool, queue, SIZE_MAX, &lease), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    assert_null(lease);
    clpad_pool_destroy(pool);
    clReleaseEvent(pending);
    clReleaseCommandQueue(other);
    clReleaseCommandQueue(unordered);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(threads_share_a_kernel_but_no_slot),
        DEVICE_TEST(the_pool_reuses_only_what_is_safe),
        DEVICE_TEST(an_out_of_order_backlog_needs_few_pools),
        DEVICE_TEST(a_blocked_launch_holds_up_no_other),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
