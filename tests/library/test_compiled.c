/* The library's calls on kernels of a compiled file. */
#include "support.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

enum { ITEMS = 64, GROUP = 32 };

typedef struct {
    clpad_text text;
    cl_mem out;
    clpad_kernel *kernel;
} fixture;

static fixture open_file(const char *path) {
    fixture f = {.out = zeroed_buffer(ITEMS)};
    assert_true(clpad_read_file(path, SIZE_MAX, &f.text));
    f.kernel = create_kernel(f.text.data, NULL, f.out);
    return f;
}

static void close_file(fixture *f) {
    clpad_release(f->kernel);
    clReleaseMemObject(f->out);
    clpad_text_free(&f->text);
}

static void set_sizes(const fixture *f, cl_uint length, cl_int per_item) {
    OK(clpad_set_arg(f->kernel, 1, 2 * sizeof length, (cl_uint[]){0, length}));
    OK(clpad_set_arg(f->kernel, 2, sizeof(cl_int2), &(cl_int2){{1, per_item}}));
}

static void expect_output(const fixture *f, size_t index, cl_uint expected) {
    cl_uint *values = read_buffer(f->out, ITEMS);
    assert_int_equal(values[index], expected);
    free(values);
}

static void run_with(const fixture *f, cl_uint length, cl_int per_item) {
    set_sizes(f, length, per_item);
    OK(launch(f->kernel, ITEMS / GROUP, GROUP));
    expect_output(f, ITEMS - 1, 4 * (length + GROUP + 3 * per_item));
}

static void a_file_of_format_1_runs_in_both_places(void **state) {
    (void)state;
    fixture f = open_file(FORMAT_1_FILE);
    run_with(&f, 5, 2);
    OK(clpad_set_place(f.kernel, NULL, CLPAD_POOL));
    run_with(&f, 6, 3);
    clpad_kernel *plain;
    OK(clpad_create(context, device, f.text.data, "plain", NULL, &plain));
    OK(clpad_set_arg(plain, 0, sizeof f.out, &f.out));
    OK(launch(plain, 1, 1));
    expect_output(&f, 0, 3);
    clpad_release(plain);
    close_file(&f);
}

static void only_the_first_sizes_are_compiled_for(void **state) {
    (void)state;
    fixture f = open_file(FRESH_FILE);
    for (cl_int n = 1; n <= 5; n++) run_with(&f, 10 * n, n);
    long before = builds;
    for (cl_int n = 1; n <= 30; n++) run_with(&f, 10 * n, n);
    assert_int_equal(builds, before);
    close_file(&f);
}

static void arrays_that_share_a_pointer_spill_together(void **state) {
    (void)state;
    fixture f = open_file(FRESH_FILE);
    set_sizes(&f, 1 << 22, 2);
    clpad_plan *plan = plan_of(f.kernel, GROUP);
    assert_string_equal(plan->arrays[1].name, "pong");
    assert_int_equal(plan->arrays[1].count, GROUP);
    for (size_t i = 0; i < 3; i++) assert_int_equal(plan->arrays[i].place, i < 2 ? CLPAD_POOL : CLPAD_LOCAL);
    clpad_free_plan(plan);
    size_t group_size;
    FAILS(clpad_max_group_size(f.kernel, CLPAD_LOCAL, &group_size), CL_OUT_OF_RESOURCES, "ping");
    OK(clpad_max_group_size(f.kernel, CLPAD_AUTO, &group_size));
    assert_true(group_size >= GROUP);
    close_file(&f);
}

static void misuse_is_explained(void **state) {
    (void)state;
    fixture f = open_file(FRESH_FILE);
    FAILS(launch(f.kernel, 1, GROUP), CL_INVALID_KERNEL_ARGS, "'s'");
    FAILS(clpad_set_count(f.kernel, "ping", 4), CL_INVALID_OPERATION, "formula");
    set_sizes(&f, 4, -2);
    FAILS(launch(f.kernel, 1, GROUP), CL_INVALID_BUFFER_SIZE,
          "sizes.cl:7: kernel 'k': apart[(3 * pair_at_4)] comes out as apart[-6]");
    set_sizes(&f, 4, 2);
    FAILS(clpad_enqueue(queue, f.kernel, 1, NULL, &(size_t){40}, &(size_t){GROUP}, 0, NULL, NULL),
          CL_INVALID_WORK_GROUP_SIZE, "must divide");
    clpad_kernel *other;
    FAILS(clpad_create(context, device, f.text.data, "none", NULL, &other), CL_INVALID_KERNEL_NAME, "'k', 'plain'");
    *strstr(f.text.data, "2\n") = '7';
    FAILS(clpad_create(context, device, f.text.data, "k", NULL, &other), CL_INVALID_KERNEL_DEFINITION, "format 7");
    close_file(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_file_of_format_1_runs_in_both_places), DEVICE_TEST(only_the_first_sizes_are_compiled_for),
        DEVICE_TEST(arrays_that_share_a_pointer_spill_together), DEVICE_TEST(misuse_is_explained)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
