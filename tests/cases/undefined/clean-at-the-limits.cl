// Each conversion just fits, or saturates, and each divisor is tested first.
//! kernel k
//! global 64
//! local 16
//! arg buffer float 64 iota
//! arg buffer int 64
//! expect clean
__constant int third = 12 / 4;
__kernel void k(__global const float *in, __global int *out) {
    int id = get_global_id(0), sum = 0, scaled = id;
    float zero = in[0];
    sum += (uchar)(zero + 255.9f) + (uint)(zero - 0.9f) + (char)(zero - 128.9f) + ((int)(zero - 0x1p31f) < 0);
    sum += convert_int_sat(1 / zero) > 0;
    sum += (bool)(zero + 1e30f) + convert_uchar_rtn(zero + 255.9f) + ((ulong)(zero + 0x1.fffffep63f) > 0);
    sum += (id ? 100 / id : 0) + (id && 100 % id) + id / third;
    scaled *= 1.5f;
    switch (id) {
    case 6 / 2: sum++;
    }
    out[id] = sum + scaled;
}
