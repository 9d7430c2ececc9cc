/* A buffer that is not wholly written has a *map*, with a bit set for each byte that is. The variant __CK_MAPPED takes
 * one for each buffer, which may be NULL. Here, as in memory.cl, the bytes are those from `at` in a value of `size`. */
#if __CK_FLOWS && __CK_MAPPED

#define __CK_MAP_PARAMETERS(map, first) , __global uint *map, ulong first
#define __CK_IF_MAPPED(code) code
#define __CK_WITH_MAP(ref, map, first) __ck_with_map(ref, map, first)

__CK_HOT __ck_ref __ck_with_map(__ck_ref ref, __global uint *map, ulong first) {
    ref.map = map;
    ref.first_in_map = first;
    return ref;
}

/* Of the bits from `bit` up to `end`, those in the word of the first. */
__CK_HOT uint __ck_word_bits(ulong bit, ulong end) {
    return ~0u << bit % 32 & (end / 32 > bit / 32 ? ~0u : (1u << end % 32) - 1);
}

/* The usual case, inline: they lie in one word, and are all written. No other work-item may clear them meanwhile, but
 * by a race. */
__CK_HOT bool __ck_is_plainly_written(__global uint *map, ulong first, uint bytes) {
    uint own = bytes < 32 ? (1u << bytes) - 1 : ~0u;
    return bytes <= 32 && (map[first / 32] >> (uint)first % 32 & own) == own;
}

__CK_COLD uint __ck_read_map(volatile __global uint *map, ulong first, uint bytes, uint at, uint size,
                             __global uint *log, ulong who, uint place, uint tag, ulong offset, ulong object_size) {
    uint bits = 0, lowest = bytes;
    for (ulong bit = first; bit < first + bytes; bit = (bit | 31) + 1)
        for (uint lacking = ~map[bit / 32] & __ck_word_bits(bit, first + bytes); lacking; lacking &= lacking - 1) {
            uint byte = bit / 32 * 32 + 31 - clz(lacking & -lacking) - first;
            bits |= __ck_bits_of(at + byte, 1, size);
            lowest = min(lowest, byte);
        }
    if (!bits) return 0;
    __ck_report(log, __CK_KEY(__CK_FLOW_READ, place), who, tag, 0, offset + lowest, 0, object_size, 0);
    return place << __CK_ORIGIN_SHIFT | bits;
}

__CK_COLD void __ck_write_map(volatile __global uint *map, ulong first, uint bytes, uint at, uint size, uint taint,
                              volatile __global uint *log) {
    if (taint && !log[__CK_LOG_LOSES]) log[__CK_LOG_LOSES] = 1, __ck_ring(log);
    for (ulong bit = first; bit < first + bytes; bit = (bit | 31) + 1) {
        uint own = __ck_word_bits(bit, first + bytes), lacking = 0, old = map[bit / 32];
        for (uint i = 0; taint && i < 32; i++)
            if (own >> i & 1 && taint & __ck_bits_of(at + bit / 32 * 32 + i - first, 1, size)) lacking |= 1u << i;
        if (own & ~lacking & ~old) atomic_or(map + bit / 32, own & ~lacking);
        if (lacking & old) atomic_and(map + bit / 32, ~lacking);
    }
}

#else
#define __CK_MAP_PARAMETERS(map, first)
#define __CK_IF_MAPPED(code)
#define __CK_WITH_MAP(ref, map, first) ref
#endif
