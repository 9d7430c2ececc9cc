/* Far more groups than the pool has slots. One that got a slot too early would find another group's values in it. */
__kernel void pool(__global int *data, CLPAD_SHARED(int, tile), CLPAD_PER_ITEM(int, own)) {
    CLPAD_BEGIN(pool);
    int me = get_local_id(0), last = get_local_size(0) - 1;
    tile[last - me] = data[get_global_id(0)];
    CLPAD_AT(own, 2) = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    int others = tile[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[me] = 3 * others;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[last - me] + CLPAD_AT(own, 2);
    CLPAD_END;
}
