/* Pointers that pass through memory or an integer. Each work-item keeps a table of the objects that such pointers
 * came from, with the range of the values that it put away. A *published* object's pointers may also come from another
 * work-item, with any value from its start to its end. A value that fits one object alone gets that object back. Any
 * other is settled at each access, by the address that is touched. */
#if __CK_KNOWN

struct __ck_known {
    uint count;
    bool lost; /* an object found no room */
    struct {
        __ck_ref ref;
        ptrdiff_t low, high;
        bool published;
    } entries[__CK_KNOWN];
};

#define __CK_SPACE_OF(ref) ((ref).tag >> __CK_SPACE_SHIFT & 7)

__CK_HOT bool __ck_can_reach(uint space, __ck_ref ref) {
    return space == __CK_GENERIC ? __CK_SPACE_OF(ref) != __CK_CONSTANT : __CK_SPACE_OF(ref) == space;
}

/* Notes an object, and unless `low` is above `high`, that pointers at those offsets were put away. */
__CK_COLD void __ck_remember(struct __ck_known *known, __ck_ref ref, ptrdiff_t low, ptrdiff_t high, bool published) {
    if ((ref.tag & __CK_OBJECT_MASK) >= __CK_SVM) return;
    uint at = known->count;
    for (uint i = 0; i < known->count; i++) {
        __ck_ref old = known->entries[i].ref;
        if (old.tag == ref.tag && old.base == ref.base) {
            if (low > high) return;
            if (known->entries[i].low <= known->entries[i].high) {
                low = min(low, known->entries[i].low);
                high = max(high, known->entries[i].high);
            }
            published = known->entries[i].published;
            at = i;
        } else if (__CK_SPACE_OF(ref) == __CK_PRIVATE && __CK_SPACE_OF(old) == __CK_PRIVATE &&
                   old.base < ref.base + ref.size && ref.base < old.base + old.size) {
            /* Its memory has a new owner, so it is dead. */
            known->entries[i].ref = __CK_NOTHING(__CK_NO_OBJECT);
        }
    }
    for (uint i = 0; i < known->count && at == known->count; i++)
        if (!__CK_SPACE_OF(known->entries[i].ref)) at = i;
    if (at == __CK_KNOWN) {
        known->lost = true;
        return;
    }
    if (at == known->count) known->count++;
    known->entries[at].ref = ref;
    known->entries[at].low = low;
    known->entries[at].high = high;
    known->entries[at].published = published;
}

__CK_HOT void __ck_introduce(__ck_context *context, __ck_ref ref, bool published) {
    __ck_remember(context->known, ref, 1, 0, published);
}

__CK_HOT void __ck_keep(__ck_context *context, __ck_ref ref, uint space, size_t address) {
    ptrdiff_t offset = address - __CK_BASE(ref, space);
    if (address) __ck_remember(context->known, ref, offset, offset, false);
}

__CK_HOT bool __ck_was_kept(const struct __ck_known *known, uint i, ptrdiff_t offset) {
    return offset >= known->entries[i].low && offset <= known->entries[i].high;
}

/* A reference that is not settled has the pointer's value as its base, and its address space in `align`. */
__CK_COLD __ck_ref __ck_recall(struct __ck_known *known, uint space, size_t value) {
    uint fitting = 0, holding = 0, fitting_at = 0, holding_at = 0;
    for (uint i = 0; i < known->count; i++) {
        __ck_ref ref = known->entries[i].ref;
        if (!__ck_can_reach(space, ref)) continue;
        size_t offset = value - __CK_BASE(ref, space);
        if (__ck_was_kept(known, i, offset) || (known->entries[i].published && offset <= ref.size))
            fitting++, fitting_at = i;
        if (offset > 0 && offset < ref.size) holding++, holding_at = i;
    }
    if (known->lost || fitting > 1 || (!fitting && holding != 1))
        return __ck_make_ref(value, value, 0, __CK_UNKNOWN | __CK_BY_ADDRESS, space, 0);
    return known->entries[fitting ? fitting_at : holding_at].ref;
}

/* An object is related to a pointer that lies in it or at its end, or that was put away as one of its own. */
typedef struct {
    __ck_ref inside;   /* the largest related object that has the address */
    __ck_ref beside;   /* a related one */
    __ck_ref stranger; /* the largest of any that has the address */
} __ck_candidates;

__CK_HOT void __ck_consider(__ck_candidates *found, __ck_ref ref, bool is_related, size_t offset) {
    if (offset < ref.size && is_related && ref.size > found->inside.size) found->inside = ref;
    if (offset < ref.size && ref.size > found->stranger.size) found->stranger = ref;
    if (is_related) found->beside = ref;
}

__CK_COLD __ck_ref __ck_search(struct __ck_known *known, __global const ulong *svm, __global uint *log, ulong who,
                               uint site, uint value_space, size_t value, uint space, size_t address) {
    __ck_candidates found;
    found.inside = found.beside = found.stranger = __CK_NOTHING(__CK_NO_OBJECT);
    for (uint i = 0; i < known->count; i++) {
        __ck_ref ref = known->entries[i].ref;
        size_t offset = value - __CK_BASE(ref, value_space);
        if (ref.size && __ck_can_reach(space, ref))
            __ck_consider(&found, ref, offset <= ref.size || __ck_was_kept(known, i, offset),
                          address - __CK_BASE(ref, space));
    }
    bool global_space = space == __CK_GLOBAL || space == __CK_GENERIC;
    for (ulong i = 0, before = __CK_HOME_BYTES / 16; global_space && svm && !found.inside.size && i < svm[0]; i++) {
        size_t start = svm[2 * i + 1], size = svm[2 * i + 2];
        __ck_consider(&found, __ck_make_ref(start, start, size, __CK_SVM | __CK_BY_ADDRESS, 0, before),
                      value - start <= size, address - start);
        before += (size + 15) / 16;
    }
    if (found.inside.size) return found.inside;
    /* The table cannot have string literals, nor buffers whose addresses an earlier launch saved. A pointer at the end
     * of a listed object may be the start of one of those. */
    bool unlisted =
        known->lost || space == __CK_CONSTANT || (global_space && !svm && !__CK_KEEPS_GLOBAL && address >= 4096);
    bool is_within = value - __CK_BASE(found.beside, value_space) < found.beside.size;
    if ((is_within && !known->lost) || (found.beside.size && !unlisted)) return found.beside;
    if (found.stranger.size || !unlisted) return found.stranger;
    __ck_report(log, __CK_KEY(__CK_UNTRACED, site), who, 0, 0, 0, 0, 0, address);
    return __ck_make_ref(0, 0, ~(size_t)0, __CK_NO_OBJECT | __CK_BY_ADDRESS, 0, 0);
}

__CK_HOT __ck_ref __ck_resolve(__ck_context *context, uint site, __ck_ref ref, uint space, size_t address) {
    if ((ref.tag & __CK_OBJECT_MASK) != __CK_UNKNOWN) return ref;
    return __ck_search(context->known, context->svm, context->log, context->who, site, ref.align, ref.base, space,
                       address);
}

#endif
