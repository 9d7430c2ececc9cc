// Adds up each work-group's values in a block of local memory that the host sizes.
// A driver aligns a __local argument to its declared type only, and void promises nothing.
__kernel void group_totals(__global const uint *values, __global ulong *totals, __local void *block) {
    size_t me = get_local_id(0);
    __local ulong *sums = (__local ulong *)block;
    sums[me] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 0) {
        ulong total = 0;
        for (size_t i = 0; i < get_local_size(0); i++) total += sums[i];
        totals[get_group_id(0)] = total;
    }
}
