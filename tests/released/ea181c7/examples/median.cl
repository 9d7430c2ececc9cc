// A median filter of any radius. Both arrays have run-time sizes, which `clpad compile` makes legal.

static void insert(int *sorted, int count, int value) {
    for (; count && sorted[count - 1] > value; count--) sorted[count] = sorted[count - 1];
    sorted[count] = value;
}

__kernel void median(__global const int *in, __global int *out, int radius) {
    int group = get_local_size(0), me = get_local_id(0), last = get_global_size(0) - 1;
    __local int tile[group + 2 * radius];
    int window[2 * radius + 1];

    int first = get_group_id(0) * group - radius;
    for (int i = me; i < group + 2 * radius; i += group) tile[i] = in[clamp(first + i, 0, last)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i <= 2 * radius; i++) insert(window, i, tile[me + i]);
    out[get_global_id(0)] = window[radius];
}
