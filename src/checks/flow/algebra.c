/* Most taints come from arithmetic, and are spread. Compilers do not see that once for a whole expression will do, nor
 * that it then matters only whether some of a vector's bits are set. So each expression's shape is kept. */
#include "checks/flow/algebra.h"

#include "checks/flow/plan.h"
#include "frontend/analysis/sites.h"

#include <string.h>

typedef struct {
    uint64_t lanes; /* over which `inner` is spread; or 0 */
    const char *inner;
    const char *whole; /* or NULL. The taint has its origin, and is not 0 if that has one of the `bits` */
    uint64_t bits;
    bool is_in_place; /* it has just those bits */
} shape;

static const char *with_shape(emitter *e, const char *taint, shape own) {
    shape *kept = NEW(e->p, shape);
    *kept = own;
    *map_slot(e->p, &flow_of(e->p)->shapes, &taint, sizeof taint) = kept;
    return taint;
}

static shape shape_of(const emitter *e, const char *taint) {
    const shape *kept = map_get(&flow_of(e->p)->shapes, &taint, sizeof taint);
    return kept ? *kept : (shape){0};
}

static shape part_of(const emitter *e, const char *taint, uint64_t bits) {
    shape own = shape_of(e, taint);
    return own.is_in_place ? (shape){.whole = own.whole, .bits = own.bits & bits}
                           : (shape){.whole = taint, .bits = bits};
}

static const char *spread_as(emitter *e, shape own) {
    if (own.whole) own.inner = TEXT(e, "__ck_pick($whole, $bits)", WITH(whole, own.whole), HEX(bits, own.bits));
    return with_shape(e, TEXT(e, "__ck_spread($lanes, $inner)", WITH(lanes, own.lanes), WITH(inner, own.inner)), own);
}

const char *spread(emitter *e, const char *taint, uint64_t lanes) {
    shape own = shape_of(e, taint);
    if (!taint || (own.lanes && own.lanes <= lanes)) return taint;
    return spread_as(e, (shape){lanes, own.lanes ? own.inner : taint, lanes == 1 ? own.whole : NULL, .bits = own.bits});
}

const char *join(emitter *e, const char *a, const char *b) {
    if (!a || !b) return a ? a : b;
    shape x = shape_of(e, a), y = shape_of(e, b);
    if (!x.lanes || x.lanes != y.lanes) return TEXT(e, "__ck_join($a, $b)", WITH(a, a), WITH(b, b));
    if (!strcmp(x.inner, y.inner)) return a;
    if (x.whole && y.whole && !strcmp(x.whole, y.whole))
        return spread_as(e, (shape){.lanes = 1, .whole = x.whole, .bits = x.bits | y.bits});
    const char *both =
        TEXT(e, x.lanes == 1 ? "__ck_either($a, $b)" : "__ck_join($a, $b)", WITH(a, x.inner), WITH(b, y.inner));
    return spread_as(e, (shape){.lanes = x.lanes, .inner = both});
}

const char *spoil(emitter *e, const char *taint) {
    return !taint || shape_of(e, taint).lanes ? taint : TEXT(e, "__ck_spoil($taint)", WITH(taint, taint));
}

const char *only(emitter *e, const char *taint, uint64_t bits) {
    if (!taint) return NULL;
    shape own = part_of(e, taint, bits);
    own.is_in_place = true;
    return with_shape(e, TEXT(e, "__ck_only($whole, $bits)", WITH(whole, own.whole), HEX(bits, own.bits)), own);
}

uint64_t bits_of_lanes(uint64_t list, uint64_t count, uint64_t lanes) {
    uint64_t bits = 0, width = 16 / lanes;
    for (uint64_t i = 0; i < count; i++) bits |= ((UINT64_C(1) << width) - 1) << width * (list >> 4 * i & 15);
    return bits;
}

const char *move_lanes(emitter *e, const char *taint, uint64_t count, uint64_t from, uint64_t from_lanes, uint64_t to,
                       uint64_t to_lanes) {
    uint64_t used = count < MOST_LANES ? (UINT64_C(1) << 4 * count) - 1 : UINT64_MAX,
             bits = bits_of_lanes(from, count, from_lanes);
    if (from_lanes == to_lanes && (from & used) == (IN_ORDER & used) && (to & used) == (IN_ORDER & used))
        return count >= to_lanes ? taint : only(e, taint, bits);
    if (!taint) return NULL;
    return with_shape(e,
                      TEXT(e, "__ck_move_lanes($taint, $count, ${from}ul, $lanes, ${to}ul, $room)", WITH(taint, taint),
                           WITH(count, count), HEX(from, from), WITH(lanes, from_lanes), HEX(to, to),
                           WITH(room, to_lanes)),
                      part_of(e, taint, bits));
}
