// As in molecular dynamics: each lane adds to every atom of a tile in turn. Nothing is volatile, and the fence is a helper.
//! kernel k
//! global 16384
//! local 128
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! same
//! expect race
typedef struct { uint position, force; } atom;
void sync_warp(void) { mem_fence(CLK_LOCAL_MEM_FENCE); }
__kernel void k(__global const uint *in, __global uint *out) {
    __local atom tile[128];
    uint me = get_local_id(0), lane = me % 32, own = 0, at = me / 32;
    while (at < 12) {
        tile[me] = (atom){in[get_global_id(0)] * at % 97, 0}; // <-
        sync_warp();
        for (uint j = 0; j < 32; j++) {
            uint other = me - lane + (lane + j) % 32, distance = abs_diff(tile[other].position, me);
            if (distance < 60) tile[other].force += distance; // <-
            sync_warp();
        }
        own += tile[me].force;
        at += 3;
    }
    out[get_global_id(0)] = own;
}
