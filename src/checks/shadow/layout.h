/* What the device and the host agree on. This file is both C and OpenCL C. */
#ifndef CLPAD_CHECKS_SHADOW_LAYOUT_H
#define CLPAD_CHECKS_SHADOW_LAYOUT_H

/* A group's shadow memory is a header, then planes of one word for each cell.
 * Its slot in the ledger is a header, then for each cell some stamps, and two words for each word of its value. */
enum { __CK_SHADOW_HEADER = 8, __CK_LEDGER_HEADER = 4, __CK_LEDGER_STAMPS = 2 };

#endif
