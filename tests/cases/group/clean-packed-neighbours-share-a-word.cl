// In `close`, neighbours' members lie in one word. In `apart`, the gap between them is written by another work-item.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16 iota
//! expect clean
typedef struct { int low, high; } pair;

__kernel void k(__global int *data) {
    __local struct __attribute__((packed)) { int value; char tag; } close[8];
    __local struct __attribute__((packed)) { pair value; int gap; } apart[8];
    int me = get_local_id(0), next = (me + 1) % 8;
    pair own = {data[get_global_id(0)], me};
    close[me].value = own.low;
    close[next].tag = me;
    apart[me].value = own;
    apart[next].gap = me;
    barrier(CLK_LOCAL_MEM_FENCE);
    pair other = apart[next].value;
    data[get_global_id(0)] = other.low * other.high + apart[me].gap + close[next].value * close[me].tag;
}
