/* What the device and the host agree on. This file is both C and OpenCL C. */
#ifndef CLPAD_CHECKS_SHADOW_LAYOUT_H
#define CLPAD_CHECKS_SHADOW_LAYOUT_H

/* A group's shadow memory is a header, then planes of one word for each cell.
 * Its slot in the ledger is a header, then for each cell some stamps, and two words for each word of its value. */
enum { __CK_SHADOW_HEADER = 8, __CK_LEDGER_HEADER = 4, __CK_LEDGER_STAMPS = 4 };

/* With sub-group barriers the shadow is in global memory, and after the planes each cell has a history of its own
 * (lanes/local.cl): two longs, and room for a value. */
#define __CK_LANE_WORDS(value_words) ((value_words) > 2 ? 8 : 6)
#define __CK_PLANE_WORDS(planes, cells) (__CK_SHADOW_HEADER + (planes) * (cells))
#define __CK_FIRST_LANE_WORD(planes, cells) ((__CK_PLANE_WORDS(planes, cells) + 1) / 2 * 2)
#define __CK_WORDS_OF_SHADOW(planes, value_words, has_lane_cells, cells)                                               \
    ((has_lane_cells) ? __CK_FIRST_LANE_WORD(planes, cells) + __CK_LANE_WORDS(value_words) * (cells)                   \
                      : __CK_PLANE_WORDS(planes, cells))

#endif
