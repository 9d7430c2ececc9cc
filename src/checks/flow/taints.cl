/* What operations do to taints (layout.h). A vector of three counts as one of four. */
#if __CK_FLOWS

__CK_HOT uint __ck_join(uint a, uint b) { return (a > b ? a : b) | (a | b) & (__CK_SPOILT | __CK_ALL_BITS); }

__CK_HOT uint __ck_with_bits(uint taint, uint bits) {
    return taint && bits & __CK_ALL_BITS ? taint & ~__CK_ALL_BITS | bits & __CK_ALL_BITS : 0;
}

__CK_HOT uint __ck_only(uint taint, uint bits) { return __ck_with_bits(taint, taint & bits); }

__CK_HOT uint __ck_spoil(uint taint) { return taint ? taint | __CK_SPOILT : 0; }

/* Like the next, for what is about to be spread over one lane. */
__CK_HOT uint __ck_pick(uint taint, uint bits) { return taint & bits ? taint : 0; }

/* A join that is about to be spread over one lane, so that only its origin matters. */
__CK_HOT uint __ck_either(uint a, uint b) { return a > b ? a : b; }

/* Each lane is computed from all of its own bytes. A sum carries any of a lane's bits to its top one. */
__CK_HOT uint __ck_spread(uint lanes, uint taint) {
    if (lanes == 1) return taint ? taint | __CK_SPOILT | __CK_ALL_BITS : 0;
    uint width = 16 / lanes, tops = __CK_ALL_BITS / ((1u << width) - 1) << width - 1, rest = __CK_ALL_BITS & ~tops;
    uint found = ((taint & rest) + rest | taint) & tops;
    return __ck_spoil(taint | found | found - (found >> width - 1));
}

/* The bits for `count` of a value's `total` parts. */
__CK_HOT uint __ck_bits_of(uint first, uint count, uint total) {
    return (1u << ((first + count) * 16 + total - 1) / total) - (1u << first * 16 / total);
}

/* `from` and `to` list lanes, in four bits each. */
__CK_HOT uint __ck_move_lanes(uint taint, uint count, ulong from, uint from_lanes, ulong to, uint to_lanes) {
    uint bits = 0;
    for (uint i = 0; (count <= 4 || taint) && i < count; i++, from >>= 4, to >>= 4)
        if (taint & __ck_bits_of(from & 15, 1, from_lanes)) bits |= __ck_bits_of(to & 15, 1, to_lanes);
    return __ck_with_bits(taint, bits);
}

/* Of `bytes` that are taken from `from` in a value of one size, and put at `to` in one of another. */
__CK_HOT uint __ck_relocate(uint taint, uint bytes, uint from, uint from_size, uint to, uint to_size) {
    if (bytes == from_size && bytes == to_size) return taint;
    uint bits = 0;
    for (uint i = 0; __CK_RARELY(taint) && i < bytes; i++)
        if (taint & __ck_bits_of(from + i, 1, from_size)) bits |= __ck_bits_of(to + i, 1, to_size);
    return __ck_with_bits(taint, bits);
}

/* By `distance` 64ths of a scalar. What may stay within a byte is taken to reach the next. */
__CK_HOT uint __ck_shift(uint taint, int distance, bool copies_sign) {
    uint bits = taint & __CK_ALL_BITS, most = (abs(distance) + 3) / 4, least = abs(distance) / 4;
    if (copies_sign && bits >> 15) bits |= ~__CK_ALL_BITS;
    return __ck_spoil(
        __ck_with_bits(taint, distance > 0 ? bits << least | bits << most : bits >> least | bits >> most));
}

/* `chosen` has the bits of the lanes that take `a`. */
__CK_HOT uint __ck_choose(uint chosen, uint a, uint b) {
    return __ck_join(__ck_only(a, chosen), __ck_only(b, ~chosen));
}

/* Of an operation that gives zero where either side is a written zero. `x` and `y` have the bits where they are no
 * zero. */
__CK_HOT uint __ck_absorb(uint a, uint x, uint b, uint y) { return __ck_only(__ck_join(a, b), (a | x) & (b | y)); }

__CK_HOT void __ck_use(__ck_context *context, uint taint, uint place) {
    if (__CK_RARELY(taint))
        __ck_report(context->log, __CK_KEY(__CK_FLOW_USE, taint >> __CK_ORIGIN_SHIFT << __CK_PLACE_BITS | place),
                    context->who, 0, 0, 0, 0, 0, 0);
}

/* The upper half of a taint with this origin. The place 0 takes what it reads for written. */
__CK_HOT uint __ck_born_at(uint place) { return place ? place << __CK_ORIGIN_SHIFT | __CK_SPOILT : 0; }

/* Makes this place the origin of what nobody has read before. */
__CK_HOT uint __ck_originate(__global uint *log, ulong who, uint taint, uint place, uint tag, size_t offset,
                             size_t size, uint cell) {
    if (!__CK_RARELY(taint >> 16 == __CK_NEVER_WRITTEN)) return taint;
    if (!place) return 0;
    __ck_report(log, __CK_KEY(__CK_FLOW_READ, place), who, tag, 0, offset, 0, size, cell);
    return __ck_born_at(place) | taint & __CK_ALL_BITS;
}

#endif
