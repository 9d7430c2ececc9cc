// Neither array promises any alignment. A compiler that sees the wide accesses gives it anyway, and so must clpad.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16 iota
//! expect underaligned-base
//! same
__kernel void k(__global int *data) {
    __local char tags[9], bytes[32];
    int me = get_local_id(0);
    tags[me] = me;
    ((__local int *)bytes)[me] = data[get_global_id(0)]; // <-
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = ((__local int *)bytes)[7 - me] + tags[7 - me]; // <-
}
