// A loaded vector goes into two variables, each of which is read through a pointer to its lanes.
//! kernel k
//! global 8
//! local 8
//! arg buffer int 64
//! arg buffer int 32 iota
//! arg value int 4
//! expect clean
__kernel void k(__global int *out, __global const int4 *in, int lanes) {
    int me = get_local_id(0);
    int4 loaded = in[me];
    {
        int4 copy = loaded;
        for (int i = 0; i < lanes; i++) out[me * 8 + i] = ((int *)&copy)[i];
    }
    {
        int4 copy = loaded;
        for (int i = 0; i < lanes; i++) out[me * 8 + 4 + i] = ((int *)&copy)[i];
    }
}
