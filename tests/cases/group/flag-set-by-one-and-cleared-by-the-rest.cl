//! kernel k
//! global 64
//! local 64
//! arg buffer int 64 iota
//! expect race error
__kernel void k(__global int *data) {
    __local int found;
    int me = get_local_id(0);
    if (data[me] == 5)
        found = 1; // <-
    else
        found = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[me] = found;
}
