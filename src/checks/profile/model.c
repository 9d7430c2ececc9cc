/* Local memory serves one word from each bank at a time, to any number of lanes that want that word. Pieces wider
 * than a word are served to part of the warp at a time: as many lanes as fill the banks. NVIDIA's hardware serves
 * twice as many to a read in which lanes pair up, with their neighbours or with the next but one.
 * Global memory moves whole sectors. bench/profile/model.py compares both with the hardware's counters. */
#include "checks/profile/model.h"

#include <stdlib.h>

static bool pairs_up(const clpad_warp *warp, unsigned distance) {
    for (unsigned lane = 0; lane < warp->lanes; lane++) {
        unsigned partner = lane ^ distance;
        if (partner < warp->lanes && warp->active[lane] && warp->active[partner] &&
            warp->addresses[lane] != warp->addresses[partner])
            return false;
    }
    return true;
}

/* The most distinct words that the lanes from `first` to `end` want of one bank. */
static unsigned count_ways(const clpad_warp *warp, unsigned first, unsigned end, unsigned words, unsigned banks) {
    unsigned wanted[CLPAD_MOST_BANKS] = {0}, ways = 0;
    for (unsigned lane = first; lane < end; lane++) {
        uint64_t word = warp->addresses[lane] / CLPAD_BANK_BYTES;
        bool is_new = warp->active[lane];
        for (unsigned earlier = first; earlier < lane && is_new; earlier++)
            is_new = !warp->active[earlier] || warp->addresses[earlier] / CLPAD_BANK_BYTES != word;
        for (unsigned i = 0; i < words && is_new; i++) {
            unsigned count = ++wanted[(word + i) % banks];
            if (count > ways) ways = count;
        }
    }
    return ways;
}

clpad_cost clpad_local_cost(const clpad_warp *warp, uint64_t bytes, unsigned piece, bool reads, unsigned banks) {
    unsigned words = (piece + CLPAD_BANK_BYTES - 1) / CLPAD_BANK_BYTES, together = banks > words ? banks / words : 1;
    unsigned least_ways = (words + banks - 1) / banks;
    if (words > 1 && reads && (pairs_up(warp, 1) || pairs_up(warp, 2))) together *= 2;
    clpad_cost cost = {.together = together};
    for (unsigned first = 0; first < warp->lanes; first += together) {
        unsigned ways =
            count_ways(warp, first, first + together < warp->lanes ? first + together : warp->lanes, words, banks);
        cost.transactions += ways;
        cost.fewest += ways ? least_ways : 0;
        if (ways > cost.figure) cost.figure = ways;
    }
    uint64_t pieces = (bytes + piece - 1) / piece;
    cost.transactions *= pieces;
    cost.fewest *= pieces;
    return cost;
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* How many units of `unit` bytes the sorted accesses touch. */
static uint64_t count_units(const uint64_t *starts, unsigned count, uint64_t bytes, uint64_t unit) {
    uint64_t total = 0, next = 0;
    for (unsigned i = 0; i < count; i++) {
        uint64_t first = starts[i] / unit, end = (starts[i] + bytes - 1) / unit + 1;
        total += end - (first > next ? first : next);
        next = end;
    }
    return total;
}

clpad_cost clpad_global_cost(const clpad_warp *warp, uint64_t bytes) {
    uint64_t starts[CLPAD_WIDEST_WARP];
    unsigned count = 0;
    for (unsigned lane = 0; lane < warp->lanes; lane++)
        if (warp->active[lane]) starts[count++] = warp->addresses[lane];
    qsort(starts, count, sizeof *starts, by_value);
    uint64_t sectors = count_units(starts, count, bytes, CLPAD_SECTOR_BYTES),
             wanted = count_units(starts, count, bytes, 1);
    return (clpad_cost){
        .transactions = sectors, .fewest = (wanted + CLPAD_SECTOR_BYTES - 1) / CLPAD_SECTOR_BYTES, .figure = sectors};
}

bool clpad_warp_stride(const clpad_warp *warp, int64_t *stride) {
    int64_t distances[CLPAD_WIDEST_WARP];
    unsigned count = 0;
    for (unsigned lane = 1; lane < warp->lanes; lane++)
        if (warp->active[lane] && warp->active[lane - 1])
            distances[count++] = (int64_t)(warp->addresses[lane] - warp->addresses[lane - 1]);
    for (unsigned i = 0; i < count; i++) {
        unsigned same = 0;
        for (unsigned k = 0; k < count; k++) same += distances[k] == distances[i];
        *stride = distances[i];
        if (2 * same > count) return true;
    }
    return false;
}
