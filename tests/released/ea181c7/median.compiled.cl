// clpad compiled file, format 1
// kernel median 1
//   parameter buffer in
//   parameter buffer out
//   parameter value radius
//   let group = (int)get_local_size(0)
//   input radius int 2 0
//   array tile[(group + (2 * radius))] shared size 4 align 4 type "int" at 10 "median.cl"
//   array window[((2 * radius) + 1)] contiguous size 4 align 4 type "int" at 11 "median.cl"
// end

#ifndef CLPAD_KERNEL
#error "this file was written by clpad compile, and must be given to clpad_create"
#endif

#line 3 "median.cl"
static void clpad_insert_1(CLPAD_SPACE(window) int *sorted, int count, int value) {
    for (; count && sorted[count - 1] > value; count--) sorted[count] = sorted[count - 1];
    sorted[count] = value;
}

__kernel void median(__global const int *in, __global int *out, int radius, CLPAD_SHARED(int, tile), CLPAD_PER_ITEM(int, window)) { CLPAD_BEGIN(median);
    int group = get_local_size(0), me = get_local_id(0), last = get_global_size(0) - 1;
    const int clpad_dim1_tile = group + 2 * radius; CLPAD_SPACE(tile) int *const tile = (CLPAD_SPACE(tile) int *)CLPAD_STORAGE(tile, "tile", 4, sizeof *tile);
    const int clpad_dim1_window = 2 * radius + 1; CLPAD_SPACE(window) int *const window = (CLPAD_SPACE(window) int *)CLPAD_STORAGE(window, "window", 4, sizeof *window);

    int first = get_group_id(0) * group - radius;
    for (int i = me; i < group + 2 * radius; i += group) tile[i] = in[clamp(first + i, 0, last)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i <= 2 * radius; i++) clpad_insert_1(window, i, tile[me + i]);
    out[get_global_id(0)] = window[radius];
CLPAD_END; }
