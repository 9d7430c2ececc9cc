// One lane waits for a flag that another warp sets late, while the rest of its own warp is at a barrier.
//! kernel k
//! global 256
//! local 64
//! arg buffer uint 4
//! arg buffer uint 256
//! expect race
//! same
__kernel void k(volatile __global uint *flag, volatile __global uint *out) {
    uint me = get_local_id(0), id = get_global_id(0);
    if (me == 3) {
    again:
        if (!flag[get_group_id(0)]) goto again;
    }
    if (me == 40) {
        for (uint i = 0; i < 3000; i++) out[id] += i;
        flag[get_group_id(0)] = 1;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] += flag[get_group_id(0)];
}
