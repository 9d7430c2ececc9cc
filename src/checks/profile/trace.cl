/* Addresses for the profile. The first work-items of a few groups each keep, for every site, a count and the first
 * few accesses; layout.h has the layout. All work-items of those groups mark the local bytes that they touch. */
#if __CK_TRACED_SITES

__CK_COLD void __ck_note(__global uint *sample, uint item, uint site, uint path, uint tag, size_t base, size_t offset,
                         uint bytes) {
    if ((tag >> __CK_SPACE_SHIFT & 7) == __CK_LOCAL)
        for (size_t at = base + offset, end = at + bytes; at < end; at = (at | 31) + 1) {
            uint bits = (end - at < 32 ? (1u << (end - at)) - 1 : ~0u) << (at & 31);
            volatile __global uint *word = sample + at / 32 % __CK_TOUCHED_WORDS;
            if (bits & ~*word) atomic_or(word, bits);
        }
    if (item >= __CK_TRACED_ITEMS || site >= __CK_TRACED_SITES) return;
    __global uint *list = sample + __CK_TOUCHED_WORDS + (site * __CK_TRACED_ITEMS + item) * (1 + 3 * __CK_TRACE_DEPTH);
    uint count = list[0];
    list[0] = count + (count != ~0u);
    if (count >= __CK_TRACE_DEPTH) return;
    list[1 + 3 * count] = path;
    list[2 + 3 * count] = (tag & (__CK_BY_ADDRESS - 1)) | (uint)base << __CK_TRACE_BASE_SHIFT;
    list[3 + 3 * count] = offset;
}

/* `path` stands for the calls and the turns of the loops that led here, which tells what happens at the same time. */
__CK_HOT void __ck_trace(__ck_context *context, uint site, uint path, __ck_ref ref, size_t offset, uint bytes) {
    if (__CK_RARELY(context->sample))
        __ck_note(context->sample, (uint)context->who & ((1u << __CK_WHO_BITS) - 1), site, path, ref.tag, ref.base,
                  offset, bytes);
}

__CK_HOT uint __ck_step(uint path, uint step) { return (path ^ path >> 15) * 2246822519u + step + 1; }

/* Samples the first group, the middle one and the last. A `weight` of 0 leaves this launch untraced. */
__CK_HOT void __ck_begin_trace(__ck_context *context, uint weight) {
    ulong group = context->who >> __CK_WHO_BITS;
    ulong last = (ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2) - 1;
    uint sample = !group ? 0 : group == last ? 1 : 2;
    context->path = 0;
    context->sample = 0;
    if (!weight || (sample == 2 && group != last / 2)) return;
    context->sample =
        context->log + __CK_LOG_WORDS +
        sample * (__CK_TOUCHED_WORDS + __CK_TRACED_SITES * __CK_TRACED_ITEMS * (1 + 3 * __CK_TRACE_DEPTH));
    if (!context->who) __ck_ring(context->log), context->log[__CK_LOG_WEIGHT] = weight;
}

#endif
