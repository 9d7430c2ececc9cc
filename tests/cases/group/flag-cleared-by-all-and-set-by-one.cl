//! kernel k
//! global 64
//! local 64
//! arg buffer int 64 iota
//! expect race error
// The highest and the lowest work-item store one value; the report must name the store that differs.
__kernel void k(__global int *data) {
    __local int found;
    int me = get_local_id(0);
    found = 0;
    if (data[me] == 5) found = 1; // <-
    barrier(CLK_LOCAL_MEM_FENCE);
    data[me] = found;
}
