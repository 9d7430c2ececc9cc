/* Leads each access to global memory to its cells (cells.cl), by way of its argument's shade (layout.h). */
#if __CK_STAMPED

#if __CK_SUB_GROUPS
#define __CK_IF_SUB_GROUPS(argument) , argument
#else
#define __CK_IF_SUB_GROUPS(argument)
#endif

__CK_HOT ulong __ck_place(ulong at, uint format) {
    return at >> __CK_GRANULE_OF(format) << (format & __CK_FORMAT_WIDE ? 3 : 2);
}

/* `at` counts from the first byte that has a cell. A value has at most 16 bytes. */
__CK_COLD void __ck_visit_cells(__global uint *log, __global uchar *stamps, ulong who, uint time, uint fenced,
                                ulong acquired, uint table_shape, ulong length, ulong heads, ulong witnesses, ulong at,
                                uint bytes, uint site, uint kind, uint tag, size_t offset, size_t address,
                                ulong2 value __CK_IF_SUB_GROUPS(uint lanes) __CK_IF_SUB_GROUPS(uint judgement)) {
    uint format = __CK_LOW(heads, __CK_FORMAT_BITS), shift = __CK_GRANULE_OF(format), last = __ck_last_time(format);
    __global uchar *first = stamps + (heads >> __CK_FORMAT_BITS);
    ulong skipped = 0;
#if __CK_SUB_GROUPS
    if (judgement == __CK_INNER) {
        skipped = __CK_ALIGNED(__ck_place(length, format));
        address = (size_t)(first + 2 * skipped + at);
    }
#else
    uint lanes = 0, judgement = __CK_OUTER;
#endif
    __ck_stamp me = __ck_stamp_of(who, site, kind, time, format);
    for (uint done = 0; done < bytes; done += 1u << shift) {
        ulong place = skipped + __ck_place(at + done, format);
        __ck_visit v = {first + place,
                        witnesses ? stamps + witnesses + place : 0,
                        log,
                        (__global uint *)stamps,
                        format,
                        table_shape,
                        tag,
                        time,
                        min(fenced, last),
                        who,
                        acquired,
                        offset + done,
                        address + done,
                        lanes,
                        judgement};
        if (at + done < length)
            __ck_enter_cell(v, me, (ulong2)((done & 8 ? value.y : value.x) >> 8 * (done & 7), value.y));
    }
}

__CK_HOT ulong __ck_fit_group(ulong heads) {
    if (__CK_ITEM_BITS_OF(heads) != __CK_FORMAT_ANY_GROUP) return heads;
    ulong bits = 32 - clz((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2) - 1));
    return heads - (__CK_FORMAT_ANY_GROUP - bits << __CK_FORMAT_ITEM) - (bits << __CK_FORMAT_GROUP);
}

#define __CK_SHADES __builtin_popcountl(__CK_STAMPED)

#define __CK_TAKE_SHADE(bit, object)                                                                                   \
    if (__CK_STAMPED >> (bit)&1) {                                                                                     \
        enum { __ck_rank = __builtin_popcountl(__CK_LOW(__CK_STAMPED, bit)) % __CK_SHADES };                           \
        enum { __ck_at = __CK_WORDS + __ck_rank * __CK_SHADE_WORDS };                                                  \
        __ck->stamps = __ck_stamps;                                                                                    \
        __ck->shades[__ck_rank] = (struct __ck_shade){object, __ck_launch.at[__ck_at + __CK_SHADE_FIRST],              \
                                                      __ck_launch.at[__ck_at + __CK_SHADE_LENGTH],                     \
                                                      __ck_fit_group(__ck_launch.at[__ck_at + __CK_SHADE_HEADS]),      \
                                                      __ck_launch.at[__ck_at + __CK_SHADE_WITNESSES]};                 \
    }

/* Most stores fill one cell that nobody has touched. False if this is not such a one. */
__CK_HOT bool __ck_store_first(__ck_context *context, struct __ck_shade shade, uint site, uint time, ulong at,
                               uint shift, size_t address, ulong2 value) {
    uint format = __CK_LOW(shade.heads, __CK_FORMAT_BITS);
    if (__CK_GRANULE_OF(format) != shift || at >= shade.length) return false;
    __ck_visit v = {context->stamps + (shade.heads >> __CK_FORMAT_BITS) + __ck_place(at, format), .format = format,
                    .address = address};
    return __ck_commit(v, 0, __ck_pack(__ck_stamp_of(context->who, site, __CK_STORES, time, format), format), 0, true,
                       value);
}

/* `value` points to what is stored, if that is known. It is read in pieces of 1 << `shift` bytes. */
__CK_HOT void __ck_stamp_bytes(__ck_context *context, uint site, uint kind, uint time, __ck_ref ref, size_t offset,
                               uint bytes, uint shift, const uchar *value) {
    uint object = ref.tag & __CK_OBJECT_MASK, piece = kind == __CK_STORES ? 1u << shift : bytes;
    uint family = __CK_HOME_BYTES && ref.tag & __CK_AT_HOME ? __CK_SVM : object;
    struct __ck_shade shade = {0};
#pragma unroll
    for (int i = 0; i < __CK_SHADES; i++)
        if (context->shades[i].object == family) shade = context->shades[i];
    ulong at = offset + (family == __CK_SVM ? 16ul * ref.cell : 0) - shade.first;
    if (!shade.length || at + bytes >= shade.length + bytes) return;
#if __CK_ORDERS
    context->touched_global |= __CK_SITE_BIT(site);
    ulong acquired = context->acquired;
    uint table_shape = context->table_shape;
#else
    ulong acquired = 0;
    uint table_shape = 0;
#endif
    for (uint done = 0; done < bytes; done += piece) {
        ulong2 bits = 0;
        if (kind == __CK_STORES)
            bits.x = shift == 0   ? value[done]
                     : shift == 1 ? *(const __ck_any_short *)(value + done)
                     : shift == 2 ? *(const __ck_any_int *)(value + done)
                                  : *(const __ck_any_long *)(value + done);
        if (kind == __CK_STORES && shift == 4) bits.y = *(const __ck_any_long *)(value + done + 8);
#if __CK_SUB_GROUPS
        if (time)
            __ck_visit_cells(context->log, context->stamps, context->who, context->lane_time, context->lane_fenced,
                             acquired, table_shape, shade.length, shade.heads, shade.witnesses, at + done, piece, site,
                             kind, object, offset + done, 0, bits, context->lanes, __CK_INNER);
#endif
        if (kind == __CK_STORES &&
            __ck_store_first(context, shade, site, time, at + done, shift, ref.base + offset + done, bits))
            continue;
        __ck_visit_cells(context->log, context->stamps, context->who, time, context->fenced, acquired, table_shape,
                         shade.length, shade.heads, shade.witnesses, at + done, piece, site, kind, object,
                         offset + done, ref.base + offset + done,
                         bits __CK_IF_SUB_GROUPS(context->lanes) __CK_IF_SUB_GROUPS(__CK_OUTER));
    }
}

/* Each work-item stamps its share of the elements. */
__CK_HOT void __ck_stamp_copy(__ck_context *context, uint site, uint kind, __ck_ref ref, size_t offset, size_t count,
                              size_t stride, uint bytes) {
    uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);
    for (size_t i = __CK_LOW(context->who, __CK_WHO_BITS); i < count; i += items)
        __ck_stamp_bytes(context, site, kind, 0, ref, offset + i * stride * bytes, bytes, 0, 0);
}

#define __CK_IF_STAMPED(code) code
#else
#define __CK_IF_STAMPED(code)
#endif
