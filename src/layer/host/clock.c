#include "layer/host/clock.h"

#include "layer/host/lock.h"

#include <stdlib.h>
#include <string.h>

static bool widen(clpad_clock *clock, size_t count) {
    if (count <= clock->count) return true;
    struct clpad_reading *lanes = clpad_host_allocate(count, sizeof *lanes);
    if (!lanes) return false;
    if (clock->count) memcpy(lanes, clock->lanes, clock->count * sizeof *lanes);
    free(clock->lanes);
    *clock = (clpad_clock){count, lanes};
    return true;
}

static void advance(struct clpad_reading *reading, uint64_t ordered, uint64_t polled) {
    if (reading->ordered < ordered) reading->ordered = ordered;
    if (reading->polled < polled) reading->polled = polled;
}

void clpad_clock_join(clpad_clock *into, const clpad_clock *from, bool is_polled) {
    if (!widen(into, from->count)) return;
    for (size_t i = 0; i < from->count; i++)
        advance(&into->lanes[i], is_polled ? 0 : from->lanes[i].ordered, from->lanes[i].polled);
}

void clpad_clock_include(clpad_clock *clock, clpad_stamp stamp) {
    if (widen(clock, stamp.lane + 1)) advance(&clock->lanes[stamp.lane], stamp.tick, stamp.tick);
}

void clpad_clock_free(clpad_clock *clock) {
    free(clock->lanes);
    *clock = (clpad_clock){0};
}

clpad_standing clpad_clock_standing(const clpad_clock *clock, clpad_stamp stamp) {
    if (stamp.lane >= clock->count || clock->lanes[stamp.lane].polled < stamp.tick) return CLPAD_UNORDERED;
    return clock->lanes[stamp.lane].ordered < stamp.tick ? CLPAD_ONLY_POLLED : CLPAD_ORDERED;
}

bool clpad_clock_has_seen(const clpad_clock *clock, const clpad_clock *other) {
    for (size_t i = 0; i < other->count; i++)
        if (other->lanes[i].polled > (i < clock->count ? clock->lanes[i].polled : 0)) return false;
    return true;
}
