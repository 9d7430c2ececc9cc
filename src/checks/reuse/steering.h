/* What a twin's verdict depends on, besides the NDRange and the sizes of its arguments' memory. */
#ifndef CLPAD_CHECKS_REUSE_STEERING_H
#define CLPAD_CHECKS_REUSE_STEERING_H

#include "frontend/ir/program.h"

/* A set of the two below, and of arguments. A buffer stands for what it holds. */
typedef uint64_t influence;

enum {
    OF_DATA =
        1, /* what the launch has written to memory that it shares, or anything else that the host does not know */
    OF_ADDRESSES = 2, /* where memory lies */
};

enum { LAST_ARGUMENT = 60 }; /* which stands for all further ones too */

static inline influence of_argument(size_t index) {
    return UINT64_C(4) << (index < LAST_ARGUMENT ? index : LAST_ARGUMENT);
}

/* The buffers that the kernel does not write. */
influence find_read_only(const program *p);

typedef struct {
    influence verdict;
    influence flow; /* on which values are taken up and which are thrown away; incomplete if the verdict is OF_DATA */
} steering;

/* Call after the other checks have made their plans. */
steering find_steering(program *p);

#endif
