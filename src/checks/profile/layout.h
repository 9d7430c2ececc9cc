/* What the device and the host agree on. This file is both C and OpenCL C. */
#ifndef CLPAD_CHECKS_PROFILE_LAYOUT_H
#define CLPAD_CHECKS_PROFILE_LAYOUT_H

/* A trace follows the log. For each sampled group it has a bit for each byte of local memory, then for each site and
 * work-item a count of accesses and the first of them: the path, the tag under the low bits of the base, the offset. */
enum { __CK_TRACED_GROUPS = 3, __CK_TRACED_ITEMS = 256, __CK_TOUCHED_WORDS = 1 << 16, __CK_TRACE_BASE_SHIFT = 24 };

#endif
