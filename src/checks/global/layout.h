/* What a twin and the host agree on for this check. This file is both C and OpenCL C. */
#ifndef __CK_GLOBAL_LAYOUT_H
#define __CK_GLOBAL_LAYOUT_H

/* A *shade* leads from an argument to its shadow. The variant __CK_STAMPED has a bit for each pointer argument that has
 * one, and the last for the home and the SVM that is reached through memory. Each takes these words, after all others.
 */
enum {
    __CK_SHADE_FIRST,     /* the offset from the argument of the first byte that has a cell; it may be negative */
    __CK_SHADE_LENGTH,    /* the bytes that have cells */
    __CK_SHADE_HEADS,     /* the place of the cells in CLPAD_EXTRA_STAMPS << __CK_FORMAT_BITS | their format */
    __CK_SHADE_WITNESSES, /* the place of a second word for each; 0 for none */
    __CK_SHADE_WORDS,
    __CK_SVM_SHADE = 63,
};

/* With sub-group barriers, the cells are followed by as many for the inner judgement (order/lanes.cl), and those by its
 * copy of the bytes. The witnesses are doubled too. Each part is aligned like this. */
#define __CK_ALIGNED(bytes) (((bytes) + 15) / 16 * 16)

/* A format: log2 of the bytes for each cell, whether a cell has 64 bits and not 32, and the widths of a stamp's fields.
 */
enum {
    __CK_FORMAT_WIDE = 8,
    __CK_FORMAT_SITE = 4,
    __CK_FORMAT_ITEM = 8,
    __CK_FORMAT_GROUP = 13,
    __CK_FORMAT_BITS = 19
};

/* As the width of a work-item's field, where the driver chooses the group: it takes what it needs from the group's. */
enum { __CK_FORMAT_ANY_GROUP = 31 };

/* A stamp's low bits: busy, kind and crowd; then loaders and earlier, in kernels that have a use for them. */
#define __CK_FLAG_BITS(atomic_loads, is_timed) (6 + 2 * !!(atomic_loads) + 3 * !!(is_timed))

/* What is done to a cell. An atomic load has none of these, and a store whose value is not one and known also LOADS. */
enum { __CK_LOADS = 1, __CK_SWAPS = 2, __CK_STORES = 4 };

/* What lies between two accesses: program order or a barrier with the global fence; another barrier; nothing, in one
 * group; or nothing, in two. The last two only say what a record is about. */
enum { __CK_ORDERED, __CK_LOOSE, __CK_MATES, __CK_STRANGERS, __CK_WEAKLY_FENCED, __CK_UNTIMED };

/* The rest of a record's key: one of those << 2 * __CK_NUMBER_BITS | the site's number << __CK_NUMBER_BITS | the
 * other's, or 0 if that is not known. `address` has the other work-item, and `align` what it has done to the cell. */
enum { __CK_NUMBER_BITS = 12 };

#endif
