/* The types of a checked kernel, and the log that it reports to.
 * The front end defines the __CK_ switches before this text; the host adds those of a variant as build options.
 * Hot functions are inlined and fold to a comparison. Cold ones never are, take no pointer to the context, which
 * would force it out of registers, and call no work-item function, which would make PoCL inline them. */

#if defined(__OPENCL_C_VERSION__) && __OPENCL_C_VERSION__ >= 120
#define __CK_STATIC static
#else
#define __CK_STATIC
#endif
#define __CK_HOT __CK_STATIC __attribute__((always_inline))
/* `used` keeps the optimiser from moving a local variable's address into the function, which crashes PoCL. One that
 * is `used` but never called crashes it too, if it is told to keep its temporary files. */
#if __CK_FOLDS_LOCAL_ADDRESSES
#define __CK_COLD __CK_STATIC __attribute__((noinline, used))
#else
#define __CK_COLD __CK_STATIC __attribute__((noinline))
#endif
#define __CK_RARELY(condition) __builtin_expect(!!(condition), 0)

/* Makes this work-item's stores visible to other groups. On a GPU, mem_fence reaches only its own. */
#if __CK_NEEDS_PTX_FENCE && !defined(__CK_AUDIT)
#define __CK_PUBLISH() __asm__ volatile("membar.gl;" ::: "memory")
#elif defined(__AMDGCN__)
#define __CK_PUBLISH() __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent")
#elif __CK_NEEDS_SPIRV_FENCE
__attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);
#define __CK_PUBLISH() __spirv_MemoryBarrier(1, 0x208) /* the device; acquire and release, of global memory */
#elif !__CK_IS_CPU &&                                                                                                  \
    (__OPENCL_C_VERSION__ == 200 || (__OPENCL_C_VERSION__ >= 300 && defined(__opencl_c_atomic_scope_device) &&         \
                                     defined(__opencl_c_atomic_order_acq_rel)))
#define __CK_PUBLISH() atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#else
#define __CK_PUBLISH() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif

/* Stores a word that others see only after this work-item's earlier stores. NVIDIA's fence would also empty the cache.
 */
#if __CK_PTX_CAPABILITY >= 70 && !defined(__CK_AUDIT)
#define __CK_RELEASE(type, bits, constraint, word, value)                                                              \
    __asm__ volatile("st.release.gpu.global.b" #bits " [%0], %1;" ::"l"((ulong)(word)), constraint((type)(value))      \
                     : "memory")
#else
#define __CK_RELEASE(type, bits, constraint, word, value)                                                              \
    ({                                                                                                                 \
        __CK_PUBLISH();                                                                                                \
        *(volatile __global type *)(word) = (value);                                                                   \
    })
#endif

/* Beside a lock that another group may have had. All that it guards is volatile, which will do for a CPU and for
 * NVIDIA. */
#if __CK_NEEDS_PTX_FENCE || __CK_IS_CPU
#define __CK_ACQUIRE() ((void)0)
#else
#define __CK_ACQUIRE() __CK_PUBLISH()
#endif

/* A kernel's results may depend on the size of its sub-groups, so its twin is given the original's. */
#if __CK_PICKS_SUB_GROUP_SIZE && defined(__CK_SUB_GROUP_SIZE)
#define __CK_SAME_SUB_GROUPS __attribute__((intel_reqd_sub_group_size(__CK_SUB_GROUP_SIZE)))
#else
#define __CK_SAME_SUB_GROUPS
#endif

/* If Intel's optimiser follows who is turned off, it may tangle the loops so that it cannot vectorise them. */
#if __CK_PICKS_SUB_GROUP_SIZE && (defined(__CK_SUB_GROUP_SIZE) || __CK_SYNCS_LANES)
typedef volatile uint __ck_resumption;
#else
typedef uint __ck_resumption;
#endif

/* The type of an expression's value, without its qualifiers and address space. */
#define __CK_TYPE(expression) __typeof__(((void)0, expression))

/* Where a 16-byte vector is loaded on one path, and constant or undefined on another, NVIDIA's compiler 580 may drop
 * the loaded value from its copies. So only the assembler gets to know that a dropped read gives zero, and that an
 * opaque copy equals the original. */
#if __CK_LOSES_MERGED_VECTORS
__CK_HOT int __ck_zero(void) {
    int zero;
    __asm__("" : "=r"(zero) : "0"(0));
    return zero;
}
#define __CK_ZERO __ck_zero()
#define __CK_ZEROS_FOR(record)                                                                                         \
    ({                                                                                                                 \
        __typeof__(record) __ck_zeros;                                                                                 \
        __builtin_memset(&__ck_zeros, __ck_zero(), sizeof __ck_zeros);                                                 \
        __ck_zeros;                                                                                                    \
    })
#define __CK_OPAQUE(original)                                                                                          \
    ({                                                                                                                 \
        __auto_type __ck_clear = ((void)0, original);                                                                  \
        union {                                                                                                        \
            __CK_TYPE(__ck_clear) value;                                                                               \
            int4 bits;                                                                                                 \
        } __ck_opaque = {__ck_clear};                                                                                  \
        __ck_opaque.bits |= __ck_zero();                                                                               \
        __ck_opaque.value;                                                                                             \
    })
#else
#define __CK_ZERO 0
#define __CK_ZEROS_FOR(record)                                                                                         \
    {}
#endif

/* Every access of the application's stands in one of these, which lets a test prove that none was missed. */
#ifdef __CK_AUDIT
void __ck_audit_begin(void);
void __ck_audit_end(void);
#define __CK_TOUCH(access) (__ck_audit_begin(), access, __ck_audit_end())
#else
#define __CK_TOUCH(access) access
#endif

/* With the local size known, the driver's compiler can prove many indices to be in range. */
#ifdef __CK_X
#define __CK_UP_TO(id, last) ((last) & (1 + (last)) ? ((uint)(id) <= (last) ? (uint)(id) : (last)) : (id) & (last))
#define __CK_LOCAL_ID(d) ((size_t)__CK_UP_TO(get_local_id(d), ((d) == 0 ? __CK_X : (d) == 1 ? __CK_Y : __CK_Z) - 1u))
#else
#define __CK_LOCAL_ID(d) get_local_id(d)
#endif

#ifdef __CK_POOLED
#define __CK_SHADOW_SPACE __global
#define __CK_SHADOW_FENCE CLK_GLOBAL_MEM_FENCE
#define __CK_SHADOW_ARGUMENT __ck_scratch
#else
#define __CK_SHADOW_SPACE __local
#define __CK_SHADOW_FENCE CLK_LOCAL_MEM_FENCE
#define __CK_SHADOW_ARGUMENT __ck_local_shadow
#endif

/* Where a static array may be larger than an argument, a shadow that needs the room is one. */
#ifdef __CK_STATIC_SHADOW
#define __CK_SHADOW_VARIABLE __local uint __ck_local_shadow[__CK_STATIC_SHADOW];
#else
#define __CK_SHADOW_VARIABLE
#endif
#if defined(__CK_POOLED) || defined(__CK_STATIC_SHADOW)
#define __CK_SHADOW_PARAMETER
#else
#define __CK_SHADOW_PARAMETER , __local uint *__ck_local_shadow
#endif
typedef volatile __CK_SHADOW_SPACE uint *__ck_shadow;

#ifndef __CK_MORE_WORDS
#define __CK_MORE_WORDS 0
#endif
typedef struct {
    ulong at[__CK_WORDS + __CK_MORE_WORDS];
} __ck_words;

typedef ushort __attribute__((may_alias)) __ck_any_short;
typedef uint __attribute__((may_alias)) __ck_any_int;
typedef ulong __attribute__((may_alias)) __ck_any_long;

/* The object that a pointer came from. An address can differ between its own space and the generic one. */
typedef struct {
    size_t base;
#if __CK_HAS_GENERIC
    size_t generic_base;
#endif
    size_t size;
    uint tag, align;
    /* Its first in the shadow; with __CK_AT_HOME or for __CK_SVM, the sixteens of bytes before it in those. */
    uint cell;
#if __CK_FLOWS
    __private ushort *states; /* these are checks/flow/'s, and may be NULL */
#endif
#if __CK_MAPPED
    __global uint *map;
    ulong first_in_map;
#endif
} __ck_ref;

/* One work-item's state. */
typedef struct {
    __global uint *log;
    ulong who;
    uint faults;
    __ck_resumption off; /* while not 0, the place at which this work-item will take part again */
    uint why;            /* the site that turned it off */
    __ck_ref returned;   /* of the pointer that the last function returned */
#if __CK_MISREADS_CONDITIONS
    int nil;     /* a zero that PoCL's optimiser does not know for one until it has dealt with the barriers */
    int own_nil; /* likewise, and it seems to differ between work-items */
#endif
#if __CK_RANGE
    size_t range[7][4]; /* what the work-item functions give, for each dimension and for any other */
#endif
#if __CK_STEPS
    uint position; /* of the call that is being made */
#endif
#if __CK_HOME_BYTES
    __global uchar *home; /* these are analysis/moves.h's */
#endif
#if __CK_LENT_BYTES
    __local uchar *room;
#endif
#if __CK_KNOWN
    struct __ck_known *known;
    __global const ulong *svm;
#endif
    /* The checks' members. */
} __ck_context;

__CK_HOT __ck_ref __ck_make_ref(size_t base, size_t generic_base, size_t size, uint tag, uint align, uint cell) {
    __ck_ref ref;
    ref.base = base;
#if __CK_HAS_GENERIC
    ref.generic_base = generic_base;
#endif
    ref.size = size;
    ref.tag = tag;
    ref.align = align;
    ref.cell = cell;
#if __CK_FLOWS
    ref.states = 0;
#endif
#if __CK_MAPPED
    ref.map = 0, ref.first_in_map = 0;
#endif
    return ref;
}

/* An SVM argument may point into the middle of its allocation. */
__CK_HOT __ck_ref __ck_widen(__ck_ref ref, size_t before) {
    ref.base -= before;
#if __CK_HAS_GENERIC
    ref.generic_base -= before;
#endif
    return ref;
}

__CK_HOT __ck_ref __ck_taken_as_aligned(__ck_ref ref, uint align) {
    if (!(ref.tag & __CK_BY_ADDRESS)) ref.align = max(ref.align, align);
    return ref;
}

#define __CK_NOTHING(tag) __ck_make_ref(0, 0, 0, (tag) | __CK_BY_ADDRESS, 0, 0)

#if __CK_HAS_GENERIC
#define __CK_GENERIC_ADDRESS(pointer) ((size_t)(const volatile void *)(pointer))
#define __CK_BASE(ref, space) ((space) == __CK_GENERIC ? (ref).generic_base : (ref).base)
#else
#define __CK_GENERIC_ADDRESS(pointer) 0
#define __CK_BASE(ref, space) ((ref).base)
#endif

/* Gives the host a reason to read the log. */
__CK_HOT void __ck_ring(volatile __global uint *log) {
    log[__CK_LOG_USED] = 1;
#if __CK_WRITES_TO_HOST
    ulong bell = *(volatile __global ulong *)(log + __CK_LOG_BELL);
    if (bell) *(volatile __global uint *)bell = 1;
#endif
}

__CK_HOT volatile __global __ck_record *__ck_find_record(__global uint *log, uint key) {
    volatile __global __ck_record *records = (volatile __global __ck_record *)(log + __CK_LOG_HEADER);
    uint at = key * 2654435761u % __CK_LOG_RECORDS;
    for (uint tried = 0; tried < __CK_LOG_RECORDS; tried++) {
        uint found = records[at].key;
        if (!found) found = atomic_cmpxchg(&records[at].key, 0, key);
        if (!found || found == key) return records + at;
        at = at + 1 == __CK_LOG_RECORDS ? 0 : at + 1;
    }
    return 0;
}

__CK_HOT bool __ck_comes_first(volatile __global __ck_record *record, ulong who, ulong offset) {
    if (!record->filled) return true;
    ulong first = record->who;
    return who < first || (who == first && offset < record->offset);
}

/* Stores have been excused for being equal, which they need not be in the next launch. */
__CK_HOT void __ck_lean_on_values(volatile __global uint *log) {
    if (__CK_CAN_REPEAT && !log[__CK_LOG_LEANS]) log[__CK_LOG_LEANS] = 1, __ck_ring(log);
}

/* In warp.cl. */
__CK_HOT void __ck_count_in(volatile __global __ck_record *record, uint key);
__CK_HOT bool __ck_gives_way(volatile __global void *lock);

__CK_COLD void __ck_report(__global uint *log, uint key, ulong who, uint tag, uint align, ulong offset, ulong bytes,
                           ulong size, ulong address) {
    volatile __global __ck_record *record = __ck_find_record(log, key);
    if (!record) {
        log[__CK_LOG_FULL] = 1;
        return;
    }
    uint count = record->count;
    if (!count && !log[__CK_LOG_USED]) __ck_ring(log);
    if (count < 0x7F000000u) __ck_count_in(record, key);
    bool is_race = key >> __CK_KIND_SHIFT == __CK_RACE;
    if (is_race && align & ~record->align) atomic_or(&record->align, align);
    /* The attempts are bounded: work-items in lockstep may keep the holder of the lock from running. */
    for (uint attempt = 0; attempt < 1 << 12 && __ck_comes_first(record, who, offset); attempt++) {
        if (record->lock || __ck_gives_way(record) || atomic_cmpxchg(&record->lock, 0, 1)) continue;
        if (__ck_comes_first(record, who, offset)) {
            record->who = who;
            record->tag = tag;
            if (!is_race) record->align = align;
            record->offset = offset;
            record->bytes = bytes;
            record->size = size;
            record->address = address;
            __CK_PUBLISH();
            record->filled = 1;
            __CK_PUBLISH();
        }
        atomic_xchg(&record->lock, 0);
    }
}

#define __CK_KEY(kind, site) ((uint)(kind) << __CK_KIND_SHIFT | (site))

/* A dropped read gives zero for ever, so a loop that searches past the end of an object is cut short. */
#define __CK_SANE(context) ((context)->faults < 4096)

#if __CK_RANGE
__CK_HOT size_t __ck_query(const __ck_context *context, uint row, uint dimension) {
    return context->range[row][dimension < 3 ? dimension : 3];
}
#endif

__CK_HOT void __ck_begin(__ck_context *context, __global uint *log) {
    uint item = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    ulong group = ((ulong)get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
    context->log = log;
    context->who = group << __CK_WHO_BITS | item;
    context->faults = context->off = context->why = 0;
#if __CK_PICKS_SUB_GROUP_SIZE && defined(__CK_SUB_GROUP_SIZE)
    /* What Intel's compiler cannot vectorise gets sub-groups of one, whatever it tells the host. */
    if (__CK_RARELY(get_max_sub_group_size() != __CK_SUB_GROUP_SIZE))
        __ck_report(log, __CK_KEY(__CK_UNTRACED, __CK_OTHER_LANES), context->who, 0, 0, 0, 0, 0, 0);
#endif
#if __CK_MISREADS_CONDITIONS
    context->nil = get_local_size(0) >> 24;
    context->own_nil = get_local_id(0) >> 24;
#endif
#if __CK_RANGE
#define __CK_NOTE_RANGE(row, query, beyond)                                                                            \
    context->range[row][0] = query(0), context->range[row][1] = query(1), context->range[row][2] = query(2),           \
    context->range[row][3] = beyond
    __CK_NOTE_RANGE(0, get_global_id, 0);
    __CK_NOTE_RANGE(1, get_local_id, 0);
    __CK_NOTE_RANGE(2, get_group_id, 0);
    __CK_NOTE_RANGE(3, get_global_size, 1);
    __CK_NOTE_RANGE(4, get_local_size, 1);
    __CK_NOTE_RANGE(5, get_num_groups, 1);
    __CK_NOTE_RANGE(6, get_global_offset, 0);
#endif
    if (__CK_RARELY(!context->who)) {
        log[__CK_LOG_SIZE] = get_local_size(0);
        log[__CK_LOG_SIZE + 1] = get_local_size(1);
        log[__CK_LOG_SIZE + 2] = get_local_size(2);
        log[__CK_LOG_GROUPS] = get_num_groups(0);
        log[__CK_LOG_GROUPS + 1] = get_num_groups(1);
        log[__CK_LOG_GROUPS + 2] = get_num_groups(2);
        log[__CK_LOG_RANGE] = get_global_size(0);
        log[__CK_LOG_RANGE + 1] = get_global_size(1);
        log[__CK_LOG_RANGE + 2] = get_global_size(2);
    }
}
