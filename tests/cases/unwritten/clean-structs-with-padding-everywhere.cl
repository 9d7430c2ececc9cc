// Padded structs are filled member by member in each space, and copied whole.
//! kernel k
//! global 16
//! local 16
//! arg buffer char 2304 unwritten
//! arg buffer int 16
//! expect clean
typedef struct { char tag; long wide; float3 at; union { char small; int large; } either; } thing;
__kernel void k(__global thing *fresh, __global int *out) {
    __local thing tile[16];
    int me = get_local_id(0);
    thing own;
    own.tag = me, own.wide = 2, own.at.x = own.at.y = own.at.z = 3, own.either.small = 4;
    tile[me].tag = 1, tile[me].wide = 2, tile[me].at = own.at, tile[me].either.small = 5;
    fresh[me] = own;
    fresh[16 + me].tag = 1, fresh[16 + me].wide = 2, fresh[16 + me].at = 3, fresh[16 + me].either.small = 6;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    fresh[32 + me] = tile[15 - me];
    own = fresh[31 - me];
    out[me] = own.either.small + fresh[32 + me].tag;
}
