// What stands to the left of a call with a barrier is evaluated first, as in the plain kernel.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! arg value uint 8
//! expect clean
typedef struct { uint old, new; } both;
uint bump(__local uint *t) {
    barrier(CLK_LOCAL_MEM_FENCE);
    t[get_local_id(0)] += 100;
    barrier(CLK_LOCAL_MEM_FENCE);
    return t[7 - get_local_id(0)];
}
uint mixed(uint a, uint b, uint c) { return a + 3 * b + 7 * c; }
__kernel void k(__global uint *out, uint n) {
    __local uint t[8];
    uint me = get_local_id(0);
    if (me >= n) return;
    t[me] = me;
    both pair = {t[me], bump(t)};
    uint i = 0, sum = 2 * t[me] + bump(t) - t[me];
    const uint *first = &pair.old, step = i++, (*row)[1] = (const uint(*)[1])&pair.new, last = i + bump(t);
    out[me] = *first + (*row)[0] + step + last + sum + mixed(t[me], bump(t), t[me]);
}
