/* What the device and the host agree on. This file is both C and OpenCL C. */
#ifndef __CK_ORDER_LAYOUT_H
#define __CK_ORDER_LAYOUT_H

/* The table of releases starts CLPAD_EXTRA_STAMPS: a header, then slots for work-items, then as many for groups. These
 * count words. The word ORDER has log2 of that number of slots, and above its low byte the bits of a local id. */
enum { __CK_ORDER_HEADER = 48, __CK_ORDER_SLOT = 18 };

/* How far a release or an acquire reaches. OpenCL C 1's mem_fence promises the group, and mostly does more. */
enum { __CK_TO_GROUP, __CK_TO_DEVICE_PERHAPS, __CK_TO_DEVICE, __CK_REACHES };

/* What a fence covers. These are the values of its flags. */
enum { __CK_COVERS_LOCAL = 1, __CK_COVERS_GLOBAL = 2 };

#endif
