/* What one access of a warp costs: pure arithmetic on the lanes' addresses. */
#ifndef CLPAD_CHECKS_PROFILE_MODEL_H
#define CLPAD_CHECKS_PROFILE_MODEL_H

#include <stdbool.h>
#include <stdint.h>

enum { CLPAD_WIDEST_WARP = 128, CLPAD_MOST_BANKS = 128, CLPAD_BANK_BYTES = 4, CLPAD_SECTOR_BYTES = 32 };

typedef struct {
    unsigned lanes;
    bool active[CLPAD_WIDEST_WARP];
    uint64_t addresses[CLPAD_WIDEST_WARP];
} clpad_warp;

typedef struct {
    uint64_t transactions, fewest;
    unsigned together; /* the lanes that local memory serves at a time */
    uint64_t figure;   /* the ways of a bank conflict; the sectors of a global access */
} clpad_cost;

/* An access of `bytes` that is made in pieces of `piece` bytes, a power of two up to 16. */
clpad_cost clpad_local_cost(const clpad_warp *warp, uint64_t bytes, unsigned piece, bool reads, unsigned banks);
clpad_cost clpad_global_cost(const clpad_warp *warp, uint64_t bytes);

/* The distance that most neighbouring lanes have between them. False if there is no such distance. */
bool clpad_warp_stride(const clpad_warp *warp, int64_t *stride);

#endif
