/* The time. */
#ifndef CLPAD_BASE_CLOCK_H
#define CLPAD_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t clpad_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* Nanoseconds since 1970, as files have them. */
static inline int64_t clpad_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
