/* Each kernel gets `data`, in which every element is its own index, in groups of at most 64 work-items. A clean one
 * must leave 3 * index + 1 in each. A faulty one has the kind of its fault in a comment, on the line that clpad must
 * name. */

__kernel void arithmetic(__global int *data) {
    int me = get_global_id(0), sum = 1;
    for (int turn = 0; turn < 3; turn++) sum += data[me];
    data[me] = sum;
}

int partner(__local const int4 *rows, int me) { return rows[get_local_size(0) - 1 - me].z; }

__kernel void exchange(__global int *data) {
    __local int4 rows[64];
    int me = get_local_id(0), value = data[get_global_id(0)];
    for (int turn = 0; turn < 2; turn++) {
        rows[me] = (int4)(0, 0, value, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        value = partner(rows, me);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = 3 * value + 1;
}

__kernel void reduction(__global int *data) {
    __local int sums[64], count;
    int me = get_local_id(0), size = get_local_size(0), value = data[get_global_id(0)];
    if (me == 0) count = 0;
    sums[me] = 1;
    for (int step = size / 2; step > 0 && value >= 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step) sums[me] += sums[me + step];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&count, 3);
    barrier(CLK_LOCAL_MEM_FENCE);
    data[data[get_global_id(0)]] = count / size * value + sums[0] / size;
}

__kernel void overrun(__global int *data) { data[get_global_id(0) + 1] = 0; /* out-of-bounds */ }

__kernel void odd_address(__global int *data) {
    if (get_global_id(0) == 0) *(__global int *)((__global char *)data + 2) = 0; /* misaligned */
}

__kernel void local_race(__global int *data) {
    __local int tile[64];
    int me = get_local_id(0);
    tile[me] = me; /* race */
    data[get_global_id(0)] = tile[me ^ 1];
}

__kernel void global_race(__global int *data) { data[get_global_id(0) % 2] += 1; /* race */ }

__kernel void unwritten_read(__global int *data) {
    __local int tile[64];
    int me = get_local_id(0);
    if (me > 0) tile[me] = me;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[me ^ 1] + 1; /* uninitialized */
}

__kernel void missed_barrier(__global int *data) {
    if (data[get_global_id(0)] % 2) barrier(CLK_LOCAL_MEM_FENCE); /* barrier-divergence */
}

#if defined(cl_khr_subgroups) || defined(cl_intel_subgroups) || defined(__opencl_c_subgroups)
__kernel void sub_group_exchange(__global int *data) {
    __local int tile[64];
    int me = get_local_id(0), lane = get_sub_group_local_id(), size = get_sub_group_size();
    int next = me - lane + (lane + 1) % size;
    tile[me] = data[get_global_id(0)];
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = 3 * (tile[next] - next + me) + sub_group_reduce_add(1) / size;
}

__kernel void sub_group_race(__global int *data) {
    __local int tile[64];
    int me = get_local_id(0);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    tile[me] = me; /* race */
    data[get_global_id(0)] = tile[me ^ 1];
}
#endif
