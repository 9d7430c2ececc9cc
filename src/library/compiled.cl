/* The macros that a compiled file uses besides those of library_macros.cl. Format 1 depends on what they mean. */

/* The start of an array, or of this work-item's part of it. It does not compile if the device's compiler gives the
 * element another size than clpad compile did. */
#define CLPAD_STORAGE(name, label, assumed_size, size)                                                                 \
    (clpad_storage_##name(label) + 0 * sizeof(char[(assumed_size) == (size) ? 1 : -1]))

/* A loop whose turns are shared among the work-items of the group. */
#define CLPAD_FOR_GROUP(i, count) for (size_t i = clpad_item; i < (count); i += clpad_group_size)

/* One for each clpad_storage. A layout is {count, offset}. */
#define clpad_shared(space, base, label, size, step, layout)                                                           \
    ((space uchar *)clpad_array(base + (layout).s1, (layout).s0 * size, label))
#define clpad_interleaved(space, base, label, size, step, layout)                                                      \
    ((space uchar *)clpad_interleaved_array(base + (layout).s1, (layout).s0 * size * clpad_stride, label) +            \
     clpad_item * size)
#define clpad_contiguous(space, base, label, size, step, layout)                                                       \
    ((space uchar *)clpad_contiguous_array(base + (layout).s1 +                                                        \
                                               clpad_item * (((layout).s0 + step - 1) / step | 1) * step * size,       \
                                           (layout).s0 * size, label))

/* The checker needs to see the builtin. */
#if defined(clpad_local_0) && !defined(__CLPAD_CHECKED__)
__attribute__((__always_inline__, __unused__)) static size_t clpad_local_size(uint clpad_d) {
    return clpad_d == 0 ? clpad_local_0 : clpad_d == 1 ? clpad_local_1 : clpad_d == 2 ? clpad_local_2 : 1;
}
#undef get_local_size
#define get_local_size clpad_local_size
#endif
