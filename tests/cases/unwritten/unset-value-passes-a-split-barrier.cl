// An unset value goes through a helper with a barrier, in a loop whose length comes from memory.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
int swap(__local int *tile, int value) {
    tile[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = tile[15 - get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}
__kernel void k(__global int *out) {
    __local int tile[16];
    int me = get_local_id(0), value, sum = 0;
    if (me) value = me;
    for (int turn = 0; turn <= out[32 + me]; turn++) sum += 1 + swap(tile, value); // <-
    if (me == 15) out[me] = sum;
}
