/* Tells the host which bytes of its arguments a launch touches, and reports those that it must not. */

#define __CK_HOST_KEY(fault, site) __CK_KEY(__CK_HOST, (fault) << __CK_FAULT_SHIFT | (site))

#ifdef __CK_WATCHED
__CK_HOT bool __ck_crosses(__global const __ck_fence *fence, ulong offset, ulong bytes) {
    long at = offset - fence->start;
    if (at < 0) return at + (long)bytes > 0;
    if (fence->slices > 1 && at / fence->slice_pitch < fence->slices) at %= fence->slice_pitch;
    if (fence->rows > 1 && at / fence->row_pitch < fence->rows) at %= fence->row_pitch;
    return at < fence->width;
}

__CK_HOT void __ck_mark_touched(volatile __global uint *map, ulong first, ulong last) {
    for (ulong word = first / 32; word <= last / 32; word++) {
        uint bits = (word == first / 32 ? ~0u << first % 32 : ~0u) & (word == last / 32 ? ~0u >> 31 - last % 32 : ~0u);
        if (bits & ~map[word]) atomic_or(map + word, bits);
    }
}

/* For `count` runs of `bytes`, whose starts are `stride` apart. They lie inside the argument. */
__CK_COLD void __ck_watch(__global uint *log, __global uchar *watch, ulong who, uint site, uint argument, uint use,
                          ulong offset, ulong bytes, ulong count, ulong stride) {
    __global const __ck_entry *entry = (__global const __ck_entry *)watch + argument;
    __global const __ck_fence *fences = (__global const __ck_fence *)(watch + entry->fences);
    for (; count; count--, offset += stride) {
        for (uint i = 0; i < entry->fence_count; i++)
            if (fences[i].forbids & use && __ck_crosses(fences + i, offset, bytes))
                __ck_report(log, __CK_HOST_KEY(__CK_FORBIDDEN, site), who, argument, fences[i].reason, offset, bytes, 0,
                            0);
        for (uint i = 0; i < 2; i++)
            if (use >> i & 1 && entry->maps[i])
                __ck_mark_touched((volatile __global uint *)(watch + entry->maps[i]), offset >> entry->shift,
                                  offset + bytes - 1 >> entry->shift);
    }
}

/* A launch that is not watched may get this variant too. */
#define __CK_BEGIN_WATCH(at) __ck->watch = (at) ? (__global uchar *)__ck_log + (at) : 0
#define __CK_WATCH(ok, site, ref, use, offset, bytes, count, stride)                                                   \
    if (__ck->watch && (ok) && ((ref).tag & __CK_OBJECT_MASK) < __CK_ARGUMENTS)                                        \
    __ck_watch(__ck->log, __ck->watch, __ck->who, site, (ref).tag &__CK_OBJECT_MASK, use, offset, bytes, count, stride)
#else
#define __CK_BEGIN_WATCH(at)
#define __CK_WATCH(ok, site, ref, use, offset, bytes, count, stride)
#endif
