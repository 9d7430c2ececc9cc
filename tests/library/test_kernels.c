/* What kernels may do, and that it means the same in local memory and in the pool. */
#include "cl/driver.h"
#include "cl/probe.h"
#include "support.h"

#include <stdlib.h>

enum { GROUP = 32, GROUPS = 3000, ITEMS = GROUP * GROUPS };

static void expect_results(cl_mem out, size_t count, cl_uint (*expected)(size_t item)) {
    cl_uint *results = read_buffer(out, count);
    for (size_t i = 0; i < count; i++) assert_int_equal(results[i], expected(i));
    free(results);
    OK(clEnqueueFillBuffer(queue, out, &(cl_uint){0}, sizeof(cl_uint), 0, count * sizeof(cl_uint), 0, NULL, NULL));
}

static void run_in_both_places(clpad_kernel *kernel, cl_mem out, cl_uint (*expected)(size_t item)) {
    for (clpad_place place = CLPAD_LOCAL; place <= CLPAD_POOL; place++) {
        OK(clpad_set_place(kernel, NULL, place));
        OK(launch(kernel, GROUPS, GROUP));
        expect_results(out, ITEMS, expected);
    }
    clpad_release(kernel);
    clReleaseMemObject(out);
}

static cl_uint after_returns(size_t item) { return item / GROUP % 3 == 0 || item % 2 ? 0 : (cl_uint)item + 1; }

/* With a single slot, one group that kept it would stop all the others. */
static void returns_free_the_slot(void **state) {
    (void)state;
    cl_mem out = zeroed_buffer(ITEMS);
    clpad_kernel *kernel = create_kernel("#define LEAVE_IF(c) if (c) return; else (void)0\n"
                                         "uint next(uint x);\n"
                                         "__kernel void k(__global uint *out, CLPAD_SHARED(uint, ids)) {\n"
                                         "    CLPAD_BEGIN(k);\n"
                                         "    if (get_group_id(0) % 3 == 0) return;\n"
                                         "    ids[get_local_id(0)] = get_global_id(0);\n"
                                         "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                                         "    LEAVE_IF(get_local_id(0) % 2);\n"
                                         "    out[get_global_id(0)] = next(ids[get_local_id(0) + 1] - 1);\n"
                                         "    CLPAD_END;\n"
                                         "}\n"
                                         "uint next(uint x) { return x + 1; }\n",
                                         &(clpad_options){.pool_limit = 33000, .build_options = "-Werror"}, out);
    OK(clpad_set_count(kernel, "ids", GROUP));
    OK(clpad_set_place(kernel, "ids", CLPAD_POOL));
    clpad_plan *plan = plan_of(kernel, GROUP);
    assert_int_equal(plan->slots, 1);
    clpad_free_plan(plan);
    run_in_both_places(kernel, out, after_returns);
}

static cl_uint histogram(size_t item) { return (cl_uint)(GROUP / 4 * (item / GROUP + 6) + 2 * (item / GROUP) + 7); }

static void helpers_atomics_and_the_kernels_own_local_memory(void **state) {
    (void)state;
    cl_mem out = zeroed_buffer(ITEMS);
    clpad_kernel *kernel = create_kernel(
        "typedef struct { char c; long add; } Settings;\n"
        "void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); }\n"
        "void add(volatile CLPAD_SPACE(bins) uint *bin, uint n) { atomic_add(bin, n); }\n"
        "uint sum(CLPAD_ITEMS(uint, parts)) {\n"
        "    uint total = 0;\n"
        "    for (uint i = 0; i < CLPAD_COUNT(parts); i++) total += CLPAD_AT(parts, i);\n"
        "    return total;\n"
        "}\n"
        "__kernel void other(CLPAD_SHARED(uint, bins), CLPAD_PER_ITEM(float, unrelated)) {\n"
        "    CLPAD_BEGIN(other); add(bins, CLPAD_AT(unrelated, 0)); CLPAD_END;\n"
        "}\n"
        "__kernel void k(__global uint *out, Settings settings, __local uint *given,\n"
        "                CLPAD_SHARED(volatile uint, bins), CLPAD_PER_ITEM(uint, parts)) {\n"
        "    CLPAD_BEGIN(k);\n"
        "    __local uint own[1000];\n"
        "    uint me = get_local_id(0);\n"
        "    own[me] = given[me] = get_group_id(0);\n"
        "    if (me < CLPAD_COUNT(bins)) bins[me] = 0;\n"
        "    for (uint i = 0; i < CLPAD_COUNT(parts); i++) CLPAD_AT(parts, i) = i ? i : get_group_id(0);\n"
        "    wait();\n"
        "    add(&bins[me % 4], sum(CLPAD_PASS(parts)));\n"
        "    wait();\n"
        "    out[get_global_id(0)] = bins[(me + 1) % 4] + own[me ^ 1] + given[me ^ 2] + settings.add;\n"
        "    CLPAD_END;\n"
        "}\n",
        NULL, out);
    struct {
        cl_char c;
        cl_long add;
    } settings = {1, 7};
    OK(clpad_set_arg(kernel, 1, sizeof settings, &settings));
    OK(clpad_set_arg(kernel, 2, 5000, NULL));
    OK(clpad_set_count(kernel, "bins", 4));
    OK(clpad_set_count(kernel, "parts", 4));
    clpad_plan *plan = plan_of(kernel, GROUP);
    assert_in_range(plan->local_other, 4000 + 5000, 4000 + 5000 + 3 * 128);
    clpad_free_plan(plan);

    /* The budget follows a local argument, and the driver takes what the budget allows. */
    size_t most;
    OK(clpad_set_count(kernel, "bins", 0));
    OK(clpad_max_count(kernel, "bins", GROUP, CLPAD_LOCAL, &most));
    OK(clpad_set_count(kernel, "bins", most));
    OK(clpad_set_place(kernel, NULL, CLPAD_LOCAL));
    OK(launch(kernel, GROUPS, GROUP));
    expect_results(out, ITEMS, histogram);
    OK(clpad_set_arg(kernel, 2, 5128, NULL));
    FAILS(launch(kernel, GROUPS, GROUP), CL_OUT_OF_RESOURCES, "bytes of local memory");
    OK(clpad_set_count(kernel, "bins", 4));
    run_in_both_places(kernel, out, histogram);
}

static cl_uint one(size_t item) {
    (void)item;
    return 1;
}

static const char range_source[] =
    "int as_asked(uint d, size_t offset, size_t global_size, size_t local_size) {\n"
    "    return get_work_dim() == 3 && get_global_offset(d) == offset && get_global_size(d) == global_size &&\n"
    "           (!local_size || get_local_size(d) == local_size) &&\n"
    "           get_num_groups(d) * get_local_size(d) == global_size &&\n"
    "           get_global_id(d) == offset + get_group_id(d) * get_local_size(d) + get_local_id(d);\n"
    "}\n"
    "__kernel ATTRIBUTE void k(__global uint *out, uint known, CLPAD_PER_ITEM(uint, mine)) {\n"
    "    CLPAD_BEGIN(k);\n"
    "    uint at = get_global_id(0) - 5 + 40 * (get_global_id(1) - 6 + 30 * (get_global_id(2) - 7));\n"
    "    CLPAD_AT(mine, 1) = at;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[CLPAD_AT(mine, 1)] += as_asked(0, 5, 40, known * 4) && as_asked(1, 6, 30, known * 3) &&\n"
    "                              as_asked(2, 7, 20, known * 2);\n"
    "    CLPAD_END;\n"
    "}\n";

static void run_range(const char *options, clpad_place place, const size_t *local, cl_uint known) {
    static const size_t offset[] = {5, 6, 7}, global[] = {40, 30, 20}, items = 40 * 30 * 20;
    cl_mem out = zeroed_buffer(items);
    clpad_kernel *kernel = create_kernel(range_source, &(clpad_options){.build_options = options}, out);
    OK(clpad_set_arg(kernel, 1, sizeof known, &known));
    OK(clpad_set_count(kernel, "mine", 2));
    OK(clpad_set_place(kernel, "mine", place));
    OK(clpad_enqueue(queue, kernel, 3, offset, global, local, 0, NULL, NULL));
    expect_results(out, items, one);
    clpad_release(kernel);
    clReleaseMemObject(out);
}

static void ids_and_sizes_are_those_asked_for(void **state) {
    (void)state;
    run_range("-DATTRIBUTE=", CLPAD_POOL, (size_t[]){4, 3, 2}, 1);
    run_range("-DATTRIBUTE=", CLPAD_LOCAL, NULL, 0);
    run_range("-DATTRIBUTE=__attribute__((reqd_work_group_size(4,3,2))) -cl-std=CL1.2", CLPAD_POOL, NULL, 1);
}

static cl_uint twice(size_t item) { return 2 * (cl_uint)item; }

static void arrays_that_share_a_helper_spill_together(void **state) {
    (void)state;
    cl_mem out = zeroed_buffer(ITEMS);
    clpad_kernel *kernel =
        create_kernel("void put(CLPAD_SPACE(big) uint *p) { p[get_local_id(0)] = get_global_id(0); }\n"
                      "__kernel void k(__global uint *out, CLPAD_SHARED(uint, big), CLPAD_SHARED(uint, small)) {\n"
                      "    CLPAD_BEGIN(k);\n"
                      "    put(big), put(small);\n"
                      "    out[get_global_id(0)] = big[get_local_id(0)] + small[get_local_id(0)];\n"
                      "    CLPAD_END;\n"
                      "}\n",
                      &(clpad_options){.local_limit = 2048}, out);
    OK(clpad_set_count(kernel, "big", 1000));
    OK(clpad_set_count(kernel, "small", GROUP));
    OK(launch(kernel, GROUPS, GROUP));
    expect_results(out, ITEMS, twice);
    clpad_plan *plan = plan_of(kernel, GROUP);
    assert_int_equal(plan->arrays[1].place, CLPAD_POOL);
    clpad_free_plan(plan);
    clpad_release(kernel);
    clReleaseMemObject(out);
}

static const char ends_source[] =
    "__kernel void k(__global uint *out, CLPAD_PER_ITEM(uint, row)) {\n"
    "    CLPAD_BEGIN(k);\n"
    "    __local uint4 own[3];\n"
    "    CLPAD_AT(row, 0) = CLPAD_AT(row, CLPAD_COUNT(row) - 1) = get_global_id(0);\n"
    "    if (get_local_id(0) < 3) own[get_local_id(0)] = get_group_id(0);\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[get_global_id(0)] = CLPAD_AT(row, 0) + CLPAD_AT(row, CLPAD_COUNT(row) - 1) +\n"
    "                            own[get_local_id(0) % 3].w - get_group_id(0);\n"
    "    CLPAD_END;\n"
    "}\n";

static void counts_change_without_compiling(void **state) {
    (void)state;
    cl_mem out = zeroed_buffer(ITEMS);
    clpad_kernel *kernel = create_kernel(ends_source, NULL, out);
    size_t most;
    OK(clpad_max_count(kernel, "row", GROUP, CLPAD_LOCAL, &most));
    long before = builds;
    for (size_t step = 0; step <= 300; step++) {
        OK(clpad_set_count(kernel, "row", step ? step * most / 200 : 1));
        OK(launch(kernel, 8, GROUP));
        expect_results(out, 8 * GROUP, twice);
    }
    /* A variant for each place; on NVIDIA also a few sizes of static array, and a pool with spare slots. */
    assert_in_range(builds - before, 2, clpad_driver_of(device).facts.static_limit_is_soft ? 7 : 2);

    uint64_t proven;
    OK(clpad_probe_static_limit(device, &proven));
    assert_in_range(most * GROUP * sizeof(cl_uint), proven - 512, proven);
    clpad_release(kernel);
    clReleaseMemObject(out);
}

static void the_largest_group_is_the_last_that_fits(void **state) {
    (void)state;
    cl_mem out = zeroed_buffer(ITEMS);
    clpad_kernel *kernel = create_kernel(ends_source, &(clpad_options){.local_limit = GROUP * 400 + 399}, out);
    size_t most;
    OK(clpad_set_count(kernel, "row", 100));
    OK(clpad_max_group_size(kernel, CLPAD_AUTO, &most));
    assert_true(most > GROUP);
    OK(clpad_max_group_size(kernel, CLPAD_LOCAL, &most));
    assert_int_equal(most, GROUP);
    OK(clpad_set_place(kernel, "row", CLPAD_LOCAL));
    FAILS(launch(kernel, 1, GROUP + 1), CL_OUT_OF_RESOURCES, "the limit is 13199");
    OK(clpad_enqueue(queue, kernel, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL));
    expect_results(out, ITEMS, twice);
    clpad_release(kernel);
    clReleaseMemObject(out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(returns_free_the_slot),
        DEVICE_TEST(helpers_atomics_and_the_kernels_own_local_memory),
        DEVICE_TEST(ids_and_sizes_are_those_asked_for),
        DEVICE_TEST(arrays_that_share_a_helper_spill_together),
        DEVICE_TEST(counts_change_without_compiling),
        DEVICE_TEST(the_largest_group_is_the_last_that_fits),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
