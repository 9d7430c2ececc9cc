/* The macros that kernels use; include/clpad/clpad.h describes them. library/source.c writes the rest. */

#define clpad_group_size ((int)(get_local_size(0) * get_local_size(1) * get_local_size(2)))
#define clpad_item                                                                                                     \
    ((int)(get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2))))

#ifndef clpad_stride
#define clpad_stride clpad_group_size
#endif

/* A per-item array has no variable of its own name, so that `name[i]`, which would ignore the stride, is an error. */
#if defined(CLPAD_DESCRIBING) || defined(__CLPAD_CHECKED__)
#define CLPAD_AT(name, index) (clpad_items_##name[clpad_stride * (int)(index)])
#else
/* The same in bytes, which a GPU does in one multiply-add. */
#define CLPAD_AT(name, index)                                                                                          \
    (*(__typeof__(clpad_items_##name))((clpad_space_##name char *)clpad_items_##name +                                 \
                                       (size_t)(uint)(index) * (uint)(clpad_stride * sizeof *clpad_items_##name)))
#endif
#define CLPAD_COUNT(name) (+clpad_count_##name)
#define CLPAD_PASS(name) clpad_items_##name, clpad_count_##name

#ifdef CLPAD_DESCRIBING
/* The first build is never run. Its argument info gives the host each array's name, kind and type, and the type's
 * size and alignment as the bounds in a type name. */
#define CLPAD_SHARED(type, name)                                                                                       \
    __local type *name, __global char(*clpad_shared_##name)[sizeof(type)][__alignof__(type)], uint clpad_count_##name
#define CLPAD_PER_ITEM(type, name)                                                                                     \
    __local type *clpad_items_##name, __global char(*clpad_per_item_##name)[sizeof(type)][__alignof__(type)],          \
        uint clpad_count_##name
/* These two compile only as a pair, with CLPAD_END in the kernel's outermost scope, which every path reaches. */
#define CLPAD_BEGIN(kernel)                                                                                            \
    if (0) goto clpad_missing_CLPAD_END
#define CLPAD_END                                                                                                      \
    __local int clpad_end __attribute__((__unused__));                                                                 \
    clpad_missing_CLPAD_END:                                                                                           \
    return
#define CLPAD_SPACE(name) __local
#define CLPAD_ITEMS(type, name) __local type *clpad_items_##name, uint clpad_count_##name
#else
#define CLPAD_SHARED(type, name) clpad_parameters_##name
#define CLPAD_PER_ITEM(type, name) clpad_parameters_##name
#define CLPAD_BEGIN(kernel) clpad_begin_##kernel
#define CLPAD_SPACE(name) clpad_space_##name
#define CLPAD_ITEMS(type, name) clpad_space_##name type *clpad_items_##name, uint clpad_count_##name

/* A group must give up its slot however its work-items leave, and OpenCL C has no destructors. So from the target
 * kernel's CLPAD_BEGIN to its CLPAD_END, and only there, `return` is a macro. A macro cannot define another, but it can
 * pop a definition that was pushed beforehand: first the state after the kernel, then that within it. */
#define clpad_before_return
#define clpad_next_state _Pragma("pop_macro(\"return\")") _Pragma("pop_macro(\"CLPAD_END\")")
#define CLPAD_END return
#pragma push_macro("return")
#pragma push_macro("CLPAD_END")
#pragma push_macro("clpad_kernel_begun_twice")

#undef CLPAD_END
#define CLPAD_END                                                                                                      \
    return;                                                                                                            \
    clpad_next_state _Pragma("pop_macro(\"clpad_kernel_begun_twice\")")(void) 0
#define return                                                                                                         \
    do {                                                                                                               \
        clpad_before_return;                                                                                           \
        return;                                                                                                        \
    } while (0)
#pragma push_macro("return")
#pragma push_macro("CLPAD_END")

#undef return
#undef CLPAD_END
#define CLPAD_END return
/* Defined until the target kernel has ended. */
#define clpad_kernel_begun_twice 0
#endif

/* Under `clpad run`, each array is an object of its own and a slot is watched as local memory is. */
#ifdef __CLPAD_CHECKED__
#define clpad_array(start, bytes, name) __clpad_array(start, bytes, name)
#define clpad_group_memory(start, bytes) ((__global uchar *)__clpad_group_memory(start, bytes))
#else
#define clpad_array(start, bytes, name) (start)
#define clpad_group_memory(start, bytes) (start)
#endif

/* One work-item's own array; and those of the whole group, element by element. Older checkers know one kind only. */
#if defined(__CLPAD_CHECKED__) && __CLPAD_CHECKED__ >= 2
#define clpad_contiguous_array __clpad_contiguous_array
#define clpad_interleaved_array __clpad_interleaved_array
#else
#define clpad_contiguous_array clpad_array
#define clpad_interleaved_array clpad_array
#endif
