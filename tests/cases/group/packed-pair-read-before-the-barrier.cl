// A scan keeps pairs in packed structs. The last word of a neighbour's pair is read before the barrier.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16 iota
//! expect race
typedef struct { int low, high; } pair;

__kernel void k(__global int *data) {
    __local struct __attribute__((packed)) { pair value; int gap; } items[8];
    int me = get_local_id(0);
    pair own = {data[get_global_id(0)], me};
    items[me].value = own; // <-
    data[get_global_id(0)] = items[(me + 1) % 8].value.high; // <-
}
