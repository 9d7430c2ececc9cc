// Has a site of each sort, so that its plan can explain any record of a log.
__kernel void faults(__global int *out, __local char *block, __constant int *table, int n) {
    __local int tile[64];
    int own[4] = {0};
    size_t me = get_local_id(0);
    tile[me + n] = table[n] + own[n];
    ((__local long *)block)[me] = tile[n];
    atomic_inc(&tile[n]);
    if (me < n) barrier(CLK_LOCAL_MEM_FENCE);
    vstore2((int2)(tile[me], block[n]), me, out);
}
