// A row of a local tile is read one past its end.
//! kernel k
//! same
//! global 64
//! local 16
//! arg buffer int 64 iota
//! expect out-of-bounds warning
__kernel void k(__global int *out) {
    __local int tile[5][4];
    int x = get_local_id(0) % 4, y = get_local_id(0) / 4;
    tile[y][x] = tile[4][x] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[y][x + 1]; // <-
}
