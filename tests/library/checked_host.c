/* checked_host FILE local|pool|split: launches the kernel `k` of a file through libclpad, for test_checked.py. */
#include "support.h"

#include "base/files.h"

#include <string.h>

int main(int argc, char **argv) {
    clpad_text source = {0};
    if (argc != 3 || !clpad_read_file(argv[1], 1 << 20, &source) || open_device(NULL)) return 2;
    cl_mem out = zeroed_buffer(64 * 8);
    bool is_split = !strcmp(argv[2], "split"); /* only `first` is too large for local memory */
    clpad_kernel *kernel = create_kernel(source.data, &(clpad_options){.local_limit = is_split ? 2048 : 0}, out);
    OK(clpad_set_count(kernel, "first", is_split ? 1000 : 8));
    OK(clpad_set_count(kernel, "second", 8));
    OK(clpad_set_count(kernel, "own", 3));
    if (!is_split) OK(clpad_set_place(kernel, NULL, strcmp(argv[2], "pool") ? CLPAD_LOCAL : CLPAD_POOL));
    OK(launch(kernel, 64, 8));
    clFinish(queue);
    clpad_release(kernel);
    clReleaseMemObject(out);
    clpad_text_free(&source);
    return close_device(NULL);
}
