// The usual guard makes the kernel predicated, and the last warp of each group is half empty.
//! kernel k
//! global 14336
//! local 112
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! arg value uint 14336
//! same
//! expect race
__kernel void k(__global const uint *in, __global uint *out, uint n) {
    volatile __local uint part[112];
    __local uint staged[112];
    uint me = get_local_id(0), lane = me % 32;
    if (get_global_id(0) >= n) return;
    event_t done = async_work_group_copy(staged, in + get_group_id(0) * 112, 112, 0);
    wait_group_events(1, &done);
    for (uint turn = 0; turn < n % 5 + 2; turn++) {
        part[me] = staged[me] + turn; // <-
        for (uint gap = 1; gap < 32; gap *= 2)
            if (lane >= gap) part[me] += part[me - gap]; // <-
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] += part[111 - me];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lane % 4 == 3) return;
    part[me] += part[me - lane % 2]; // <-
    out[get_global_id(0)] += part[me ^ 2];
}
