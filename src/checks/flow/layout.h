/* What a twin and the host agree on for this check. This file is both C and OpenCL C. */
#ifndef __CK_FLOW_LAYOUT_H
#define __CK_FLOW_LAYOUT_H

/* A value's *taint* is 0 if it comes from written memory alone. Otherwise its low 16 bits, which share the value's
 * bytes evenly among them, say which are unwritten. Above those is a bit that it is no mere copy of a buffer's bytes,
 * and then its *origin*: the place that read them. The *state* of a cell of memory is the upper half of a taint. */
enum { __CK_ALL_BITS = 0xFFFF, __CK_SPOILT = 1 << 16, __CK_ORIGIN_SHIFT = 17, __CK_NEVER_WRITTEN = 0xFFFF };

/* Places count from 1. The rest of a FLOW_READ's key is one, and that of a FLOW_USE is an origin << __CK_PLACE_BITS |
 * the place of the use, which is 0 for a move into a buffer. */
enum { __CK_PLACE_BITS = 14 };

/* The memory that an access may touch. */
enum { __CK_IN_PRIVATE = 1, __CK_IN_GROUP = 2, __CK_IN_BUFFER = 4 };

#endif
