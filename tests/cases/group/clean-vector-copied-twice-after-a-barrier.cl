// A vector is loaded before a barrier that part of the group might miss, and copied twice after it. The buffer is
// large enough for the load's check to be proved away.
//! kernel k
//! global 8
//! local 8
//! arg buffer long 32
//! arg buffer long 65536 iota
//! arg buffer uint 1
//! arg value int 8
//! expect clean
typedef uint __attribute__((may_alias)) word;

__attribute__((noinline)) void note(__global uint *seen, uint bits) { atomic_or(seen, bits); }

__kernel void k(__global long2 *out, __global const long2 *in, __global uint *seen, int count) {
    int me = get_local_id(0);
    if (me >= count) return;
    long2 loaded = in[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    {
        long2 copy = loaded;
        note(seen, ((word *)&copy)[2]);
        out[me * 2] = copy;
    }
    {
        long2 copy = loaded;
        note(seen, ((word *)&copy)[2]);
        out[me * 2 + 1] = copy;
    }
}
