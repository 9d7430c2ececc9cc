/* Kernels that find out what a device really does. The build options choose one. */

#if defined(STATIC_BYTES) || defined(ARGUMENTS)
/* Fills the block, and counts the bytes that read back wrong in another order. */
static void exercise(__global uint *out, volatile __local uchar *block, uint bytes) {
    uint me = get_local_id(0), items = get_local_size(0), wrong = 0;
    for (uint i = me; i < bytes; i += items) block[i] = (uchar)(i % 251);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = items - 1 - me; i < bytes; i += items) wrong += block[i] != i % 251;
    atomic_add(&out[0], wrong);
    atomic_inc(&out[1]);
}
#endif

#ifdef STATIC_BYTES
__kernel void clpad_probe_static(__global uint *out) {
    __local uchar block[STATIC_BYTES];
    exercise(out, block, STATIC_BYTES);
}
#endif

#ifdef ARGUMENTS
__kernel void clpad_probe_size(__global uint *out, __local uchar *block, uint bytes) { exercise(out, block, bytes); }

/* Each argument is one byte long. */
__kernel void clpad_probe_alignment(__global uint *out, __local uchar *a, __local uchar *b, __local uchar *c) {
    out[0] = (uint)((size_t)a | (size_t)b | (size_t)c);
}
#endif
