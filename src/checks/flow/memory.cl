/* Where taints are kept. A private variable has an array of states, one for each __CK_GRAIN bytes. Local memory has a
 * plane of the group's shadow, with a taint for each cell. Buffers have maps. `where` says which of those an access may
 * touch. */
#if __CK_FLOWS

#define __CK_IS_IN_GROUP(ref, where) (__CK_GROUP && !__CK_LIGHT && (where)&__CK_IN_GROUP && (ref).tag & __CK_SHADOWED)
#define __CK_UNIT_OF(ref) (1u << ((ref).tag >> __CK_GRANULE_SHIFT))

#if __CK_GROUP
#define __CK_TAINT_AT(context, cell) (*__CK_AT(context, __CK_VALUE_PLANE + __CK_VALUE_WORDS, cell))

/* A driver that runs one work-item at a time does not keep the lockstep that the user assumes. */
#define __CK_UNLESS_OUT_OF_STEP(place) (__CK_RUNS_ITEMS_IN_TURN && __CK_WARP_BITS ? 0 : (place))

/* With one cell, a step that might be 0 would leave a loop with no way out, which PoCL miscompiles. */
__CK_HOT void __ck_start_taints(__ck_context *context, uint taint) {
    for (uint cell = context->item; cell < context->cells; cell += (context->cells > 1 ? context->items : 1))
        __CK_TAINT_AT(context, cell) = taint;
}

/* The taint of a read that starts in `cell`. */
__CK_COLD uint __ck_read_cells(__ck_shadow taints, uint cell, uint offset, uint bytes, uint at, uint size,
                               __global uint *log, ulong who, uint place, uint tag, uint object_size) {
    uint unit = 1u << (tag >> __CK_GRANULE_SHIFT), taint = 0, first = 0;
    for (uint done = 0; done < bytes; done += unit) {
        if (!taint) first = done;
        taint = __ck_join(taint, __ck_relocate(taints[cell + done / unit], min(unit, bytes),
                                               bytes < unit ? offset % unit : 0, unit, at + done, size));
    }
    return __ck_originate(log, who, taint, place, tag, offset + first, object_size, cell + first / unit);
}

/* Only the cells that are padding throughout. */
__CK_HOT void __ck_forgive_cells(__ck_context *context, uint first, uint granule, uint at, uint bytes) {
    for (uint cell = (at + granule - 1) / granule; !__CK_LIGHT && cell < (at + bytes) / granule; cell++)
        __CK_TAINT_AT(context, first + cell) = 0;
}
#endif

__CK_HOT __ck_ref __ck_with_states(__ck_ref ref, __private ushort *states) {
    ref.states = states;
    return ref;
}

__CK_HOT void __ck_fill_states(__private ushort *states, uint at, uint bytes, uint state) {
    for (uint i = 0; i < bytes / __CK_GRAIN; i++) states[at / __CK_GRAIN + i] = state;
}

/* NULL stands for zeros. */
__CK_HOT void __ck_copy_states(__private ushort *to, const __private ushort *from, uint bytes) {
    for (uint i = 0; i < bytes / __CK_GRAIN; i++) to[i] = from ? from[i] : 0;
}

__CK_HOT const __private ushort *__ck_states_from(const __private ushort *states, uint at) {
    return states ? states + at / __CK_GRAIN : states;
}

__CK_HOT uint __ck_taint_of(uint state, uint at, uint bytes, uint size) {
    return state ? state << 16 | __ck_bits_of(at, bytes, size) : 0;
}

__CK_HOT uint __ck_state_of(uint taint, uint at, uint bytes, uint size) {
    return taint & __ck_bits_of(at, bytes, size) ? taint >> 16 : 0;
}

/* Of a member of a struct's value. */
__CK_HOT uint __ck_gather_states(const __private ushort *states, uint bytes, uint size) {
    uint taint = 0;
    for (uint done = 0; states && done < bytes; done += __CK_GRAIN)
        taint = __ck_join(taint, __ck_taint_of(states[done / __CK_GRAIN], done, __CK_GRAIN, size));
    return taint;
}

__CK_HOT uint __ck_fetch(__ck_context *context, __ck_ref ref, uint where, size_t offset, uint bytes, uint at, uint size,
                         uint place) {
    uint taint = 0;
    if (where & __CK_IN_PRIVATE && ref.states)
        for (uint done = 0; done < bytes; done += __CK_GRAIN) {
            uint own = __ck_taint_of(ref.states[(offset + done) / __CK_GRAIN], at + done, __CK_GRAIN, size);
            taint = __ck_join(taint, own);
        }
#if __CK_GROUP
    if (__CK_IS_IN_GROUP(ref, where)) {
        uint cell = __ck_cell(ref, offset), unit = __CK_UNIT_OF(ref), any = 0;
        for (uint done = 0; done < bytes; done += unit) any |= __CK_TAINT_AT(context, __ck_cell(ref, offset + done));
        if (!__CK_RARELY(any)) return 0;
        return __ck_read_cells(&__CK_TAINT_AT(context, 0), cell, offset, bytes, at, size, context->log, context->who,
                               place, ref.tag, ref.size);
    }
#endif
#if __CK_MAPPED
    if (where & __CK_IN_BUFFER && ref.map &&
        __CK_RARELY(!__ck_is_plainly_written(ref.map, ref.first_in_map + offset, bytes)))
        return __ck_read_map(ref.map, ref.first_in_map + offset, bytes, at, size, context->log, context->who, place,
                             ref.tag, offset, ref.size);
#endif
    return __ck_originate(context->log, context->who, taint, place, ref.tag, offset, ref.size, 0);
}

/* What has been reported counts as written from then on. */
__CK_HOT void __ck_deposit(__ck_context *context, __ck_ref ref, uint where, size_t offset, uint bytes, uint at,
                           uint size, uint taint, uint place) {
    if (where & __CK_IN_PRIVATE && ref.states)
        for (uint done = 0; done < bytes; done += __CK_GRAIN)
            ref.states[(offset + done) / __CK_GRAIN] = __ck_state_of(taint, at + done, __CK_GRAIN, size);
#if __CK_GROUP
    if (__CK_IS_IN_GROUP(ref, where))
        for (uint done = 0, unit = __CK_UNIT_OF(ref); done < bytes; done += unit) {
            uint cell = __ck_cell(ref, offset + done), within = bytes < unit ? offset % unit : 0;
            uint own = __ck_relocate(taint, min(unit, bytes), at + done, size, within, unit);
            uint rest = bytes < unit ? __ck_only(__CK_TAINT_AT(context, cell), ~__ck_bits_of(within, bytes, unit)) : 0;
            __CK_TAINT_AT(context, cell) = own ? own | rest & (__CK_SPOILT | __CK_ALL_BITS) : rest;
        }
#endif
    if (!(where & __CK_IN_BUFFER) || ref.tag & __CK_SHADOWED || (ref.tag >> __CK_SPACE_SHIFT & 7) > __CK_GLOBAL) return;
    taint = __ck_only(taint, __ck_bits_of(at, bytes, size));
    __ck_use(context, taint, taint & __CK_SPOILT ? place : 0);
#if __CK_MAPPED
    if (ref.map && __CK_RARELY(taint || !__ck_is_plainly_written(ref.map, ref.first_in_map + offset, bytes)))
        __ck_write_map(ref.map, ref.first_in_map + offset, bytes, at, size, taint & __CK_SPOILT ? 0 : taint,
                       context->log);
#endif
}

/* The same for a part of a struct, whose `states` start `at` bytes before it. Where the memory has a state for each of
 * those, they are copied, and one report serves all: a call for each makes a twin slow to build. */
__CK_HOT void __ck_fetch_states(__ck_context *context, __ck_ref ref, uint where, size_t offset, uint at, uint bytes,
                                __private ushort *states, uint place) {
    bool in_group = __CK_IS_IN_GROUP(ref, where);
    bool is_alike = in_group ? __CK_UNIT_OF(ref) == __CK_GRAIN : !(__CK_MAPPED && where & __CK_IN_BUFFER);
    uint end = at + bytes, fresh = end, cell = 0;
    for (; !is_alike && at < end; at += __CK_GRAIN)
        states[at / __CK_GRAIN] = __ck_fetch(context, ref, where, offset + at, __CK_GRAIN, 0, __CK_GRAIN, place) >> 16;
    for (; is_alike && at < end; at += __CK_GRAIN) {
        uint state = where & __CK_IN_PRIVATE && ref.states ? ref.states[(offset + at) / __CK_GRAIN] : 0;
#if __CK_GROUP
        if (in_group) state = __CK_TAINT_AT(context, __ck_cell(ref, offset + at)) >> 16;
#endif
        if (state == __CK_NEVER_WRITTEN) fresh = min(fresh, at);
        states[at / __CK_GRAIN] = state == __CK_NEVER_WRITTEN ? __ck_born_at(place) >> 16 : state;
    }
    if (!__CK_RARELY(fresh < end)) return;
#if __CK_GROUP
    if (in_group) cell = __ck_cell(ref, offset + fresh);
#endif
    __ck_originate(context->log, context->who, ~0u, place, ref.tag, offset + fresh, ref.size, cell);
}

__CK_HOT void __ck_deposit_states(__ck_context *context, __ck_ref ref, uint where, size_t offset, uint at, uint bytes,
                                  const __private ushort *states, uint place) {
    for (uint end = at + bytes; at < end; at += __CK_GRAIN)
        __ck_deposit(context, ref, where, offset + at, __CK_GRAIN, 0, __CK_GRAIN,
                     __ck_taint_of(states ? states[at / __CK_GRAIN] : 0, 0, 1, 1), place);
}

#if __CK_GROUP
/* An asynchronous copy. Each work-item takes its share, before the barrier that shadow/copies.cl makes; or, where they
 * run in turn, the first takes all. `unit` divides an element. */
__CK_HOT void __ck_copy_taints(__ck_context *context, __ck_ref to, size_t to_offset, size_t to_stride, __ck_ref from,
                               size_t from_offset, size_t from_stride, size_t count, uint bytes, uint data_bytes,
                               uint unit, uint read, uint stored) {
    size_t first = !__CK_RUNS_ITEMS_IN_TURN ? context->item : context->item ? count : 0;
    for (size_t i = first; i < count; i += __CK_RUNS_ITEMS_IN_TURN ? 1 : context->items)
        for (uint at = 0; at < bytes; at += unit) {
            uint where = __CK_IN_GROUP | __CK_IN_BUFFER;
            uint taint = at < data_bytes ? __ck_fetch(context, from, where, from_offset + i * from_stride * bytes + at,
                                                      unit, 0, unit, read)
                                         : 0;
            __ck_deposit(context, to, where, to_offset + i * to_stride * bytes + at, unit, 0, unit, taint, stored);
        }
}
#endif

#endif
