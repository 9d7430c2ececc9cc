/* Changes a box of a map, which has a bit for each byte that is written. This file is both C and OpenCL C. */
#ifdef __OPENCL_VERSION__
#define CLPAD_SPACE __global
#define CLPAD_SET(word, bits) atomic_or(word, bits)
#define CLPAD_CLEAR(word, bits) atomic_and(word, ~(bits))
#else
#define CLPAD_SPACE
#define CLPAD_SET(word, bits) (*(word) |= (bits))
#define CLPAD_CLEAR(word, bits) (*(word) &= ~(bits))
#endif

/* As clpad_bytes has them. */
typedef struct {
    ulong start, width, rows, row_pitch, slice_pitch;
} clpad_map_box;

/* Where a box has its byte number `index`. Cuts `count` down to those that follow it in the same row and word. */
ulong clpad_place_in_map(clpad_map_box box, ulong index, ulong *count);
ulong clpad_place_in_map(clpad_map_box box, ulong index, ulong *count) {
    ulong row = index < box.width || !box.width ? 0 : index / box.width, within = index - row * box.width;
    ulong place = box.start + within + (row ? row / box.rows * box.slice_pitch + row % box.rows * box.row_pitch : 0);
    if (*count > box.width - within) *count = box.width - within;
    if (*count > 32 - place % 32) *count = 32 - place % 32;
    return place;
}

/* For the bytes numbered from `index` up to `end`. Without `from`, their bits are those of `fill`. */
void clpad_carry_bits(CLPAD_SPACE uint *to, clpad_map_box to_box, const CLPAD_SPACE uint *from, clpad_map_box from_box,
                      uint fill, ulong index, ulong end);
void clpad_carry_bits(CLPAD_SPACE uint *to, clpad_map_box to_box, const CLPAD_SPACE uint *from, clpad_map_box from_box,
                      uint fill, ulong index, ulong end) {
    for (ulong count; index < end; index += count) {
        count = end - index;
        ulong place = clpad_place_in_map(to_box, index, &count),
              source = from ? clpad_place_in_map(from_box, index, &count) : 0;
        uint own = (uint)((1UL << count) - 1) << place % 32,
             bits = from ? from[source / 32] >> source % 32 << place % 32 : fill;
        if (own & bits) CLPAD_SET(to + place / 32, own & bits);
        if (own & ~bits) CLPAD_CLEAR(to + place / 32, own & ~bits);
    }
}

#ifdef __OPENCL_VERSION__
__kernel void clpad_carry(__global uint *to, clpad_map_box to_box, __global const uint *from, clpad_map_box from_box,
                          uint fill, ulong total) {
    ulong share = (total / get_global_size(0) / 32 + 1) * 32, first = share * get_global_id(0);
    clpad_carry_bits(to, to_box, from, from_box, fill, first, min(first + share, total));
}
#endif
