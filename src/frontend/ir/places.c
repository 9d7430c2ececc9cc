/* Where in the source a piece of a unit came from. */
#include "frontend/ir/node.h"

size_t line_index(const unit *u, unsigned offset) {
    size_t low = 0, high = u->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(u->line_starts.at[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

place place_at(const unit *u, unsigned offset) {
    return u->places.count ? u->places.at[line_index(u, offset)] : (place){0, 0};
}

place place_of(const node *n) { return place_at(n->owner->unit, n->begin); }
