// An unset value goes into a compound literal, and comes back as a member of a call.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
typedef struct { char tag; float2 at; int rest[3]; } thing;
thing make(float y) { return (thing){1, (float2)(0, y), {1, 2, 3}}; }
__kernel void k(__global int *out) {
    float y;
    if (get_global_id(0) != 5) y = 1;
    thing t = make(y); // <-
    out[get_global_id(0)] = as_int(t.at.x) + t.rest[2];
    out[16 + get_global_id(0)] = as_int(t.at.y);
}
