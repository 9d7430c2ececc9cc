/* The inner judgement (order/lanes.cl) of local memory. Each cell of the group's shadow gets a history like those of
 * global memory. There sites count from 1, and in the shadow from 0. */
#if __CK_LANE_CELLS

#ifdef cl_khr_int64_base_atomics
#define __CK_LANE_WIDTH __CK_FORMAT_WIDE
#elif __CK_FLAGS + __CK_SITE_BITS + __CK_ITEM_BITS < 30
#define __CK_LANE_WIDTH 0
#else
#error "its stamps need 64-bit atomics"
#endif
#define __CK_LANE_FORMAT (__CK_LANE_WIDTH | __CK_SITE_BITS + 1 << __CK_FORMAT_SITE | __CK_ITEM_BITS << __CK_FORMAT_ITEM)

__CK_HOT bool __ck_is_released_in_group(__ck_visit v, __ck_stamp other) {
#if __CK_ORDERS_LOCAL
    if (!other.site) return v.acquired;
    return __ck_is_after(v.releases, v.table_shape, v.who, v.acquired,
                         v.who >> __CK_WHO_BITS << __CK_WHO_BITS | other.item,
                         other.kind & ~__CK_SWAPS ? __CK_SITE_BIT(other.site - 1) : __CK_ATOMICS_BIT);
#else
    return false;
#endif
}

__CK_HOT uint __ck_as_local_stamp(__ck_stamp s) { return s.item << __CK_ITEM_SHIFT | s.site - 1 << 1; }

__CK_HOT void __ck_report_lanes(__ck_visit v, __ck_stamp me, __ck_stamp other, uint fault) {
    bool is_writer = me.kind >> 1 > other.kind >> 1 || (me.kind >> 1 == other.kind >> 1 && me.item > other.item);
    uint writer = __ck_as_local_stamp(is_writer ? me : other), second = __ck_as_local_stamp(is_writer ? other : me);
    if (fault == __CK_UNTIMED)
        __ck_report(v.log, __CK_KEY(__CK_UNTRACED, __CK_TOO_MANY_BARRIERS), v.who, 0, 0, 0, 0, 0, 0);
    else
        __ck_report_pair(v.log, v.who, writer, second, v.offset, writer ^ second, other.kind > __CK_STORES);
}

__CK_COLD void __ck_visit_lane_cell(__global uint *log, __global uint *words, __global uint *releases, uint table_shape,
                                    ulong acquired, ulong who, uint lanes, uint time, uint shift, uint cell, uint site,
                                    uint kind, ulong2 value) {
    uint format = __CK_LANE_FORMAT | shift;
    __global uchar *head = (__global uchar *)words;
    __ck_visit v = {head,
                    head + 8,
                    log,
                    releases,
                    format,
                    table_shape,
                    0,
                    time,
                    min(time, __ck_last_time(format)),
                    who,
                    acquired,
                    cell,
                    (size_t)(head + 16),
                    lanes,
                    __CK_INNER_LOCAL};
    __ck_enter_cell(v, __ck_stamp_of(__CK_LOW(who, __CK_WHO_BITS), site + 1, kind, time, format), value);
}

__CK_HOT void __ck_stamp_lanes(__ck_context *context, uint site, uint kind, __ck_ref ref, size_t offset, uint bytes,
                               const uchar *value) {
    uint first = __ck_cell(ref, offset), shift = ref.tag >> __CK_GRANULE_SHIFT;
    __global uint *words = (__global uint *)context->shadow + __CK_FIRST_LANE_WORD(__CK_PLANES, context->cells);
#if __CK_ORDERS_LOCAL
    __global uint *releases = (__global uint *)context->releases;
    uint table_shape = context->table_shape;
    ulong acquired = context->acquired;
#else
    __global uint *releases = 0;
    uint table_shape = 0;
    ulong acquired = 0;
#endif
    for (uint i = 0; i < __ck_cell_count(ref, bytes); i++) {
        __ck_value own = kind == __CK_STORES ? __ck_read_value(value + (i << shift), shift) : (__ck_value)0;
        __ck_visit_lane_cell(context->log, words + __CK_LANE_WORDS(__CK_VALUE_WORDS) * (first + i), releases,
                             table_shape, acquired, context->who, context->lanes, context->lane_local_time, shift,
                             first + i, site, kind, (ulong2)(own));
    }
}

#endif
