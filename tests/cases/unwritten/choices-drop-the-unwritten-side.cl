// Unwritten values meet select, ?:, && and an integer's zero, which each pass them over.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized note
//! same
__kernel void k(__global int *out) {
    __local int tile[16];
    int me = get_local_id(0), has = me < 9;
    if (has) tile[me] = me;
    barrier(CLK_LOCAL_MEM_FENCE);
    int x = tile[me]; // <-
    int larger = x > 3 ? x : 3;
    int2 both = select((int2)(x, 1), (int2)(2, x), (int2)(has - 1, -has));
    out[me] = select(5, x, has) + (has ? larger : 0) + (has && x) + x * has + (x & -has) + both.x + both.y;
}
