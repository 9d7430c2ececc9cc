/* Vector clocks. Commands are laid in lanes, in each of which every command is ordered after the one before. */
#ifndef CLPAD_LAYER_HOST_CLOCK_H
#define CLPAD_LAYER_HOST_CLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A command: the `tick`th of its lane, from 1. */
typedef struct {
    size_t lane;
    uint64_t tick;
} clpad_stamp;

/* How far each lane is known to have got. All zeros knows nothing. */
typedef struct {
    size_t count;
    struct clpad_reading {
        uint64_t ordered, polled; /* the second also counts what is known only from an event's status */
    } *lanes;
} clpad_clock;

typedef enum { CLPAD_UNORDERED, CLPAD_ONLY_POLLED, CLPAD_ORDERED } clpad_standing;

void clpad_clock_join(clpad_clock *into, const clpad_clock *from, bool is_polled);
void clpad_clock_include(clpad_clock *clock, clpad_stamp stamp);
void clpad_clock_free(clpad_clock *clock);

clpad_standing clpad_clock_standing(const clpad_clock *clock, clpad_stamp stamp);

/* Whether it knows all that `other` does, if only by polling. */
bool clpad_clock_has_seen(const clpad_clock *clock, const clpad_clock *other);

#endif
