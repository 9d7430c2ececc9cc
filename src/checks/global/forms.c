/* A form may allow too many values, never too few. A term that may wrap, or that is not linear, keeps only its values.
 */
#include "checks/global/forms.h"

#include <string.h>

typedef __int128 wide;

#define LARGEST_FACTOR ((wide)1 << 48)
#define FAR ((wide)1 << 62)

static wide magnitude(wide value) { return value < 0 ? -value : value; }

/* An offset wraps at 2^64, so of one that reaches that far, only its low zero bits are certain. */
static void add_free(clpad_affine *f, wide step, wide count) {
    if (!step || count <= 0) return;
    if (count >= FAR / magnitude(step)) {
        step = magnitude(step) & -magnitude(step);
        f->constant = f->constant % step - FAR / step * step;
        count = 2 * (FAR / step);
    } else if (step < 0) {
        f->constant += step * count, step = -step;
    }
    size_t at = 0;
    while (at < f->free_count && f->free[at].step != step) at++;
    if (at == f->free_count && at < CLPAD_MOST_FREE) {
        f->free[f->free_count++] = (struct clpad_summand){step, count};
        return;
    }
    struct clpad_summand other = f->free[at == CLPAD_MOST_FREE ? --at : at];
    wide common = clpad_gcd(step, other.step), span = step * count + other.step * other.count;
    f->free[at] = (struct clpad_summand){common, (span < 4 * FAR ? span : 4 * FAR) / common};
}

static clpad_affine of_values(clpad_values v) {
    clpad_affine f = {.constant = v.low};
    if (magnitude(v.low) > 8 * FAR || magnitude(v.high) > 8 * FAR)
        add_free(&f, 1, FAR);
    else if (v.step)
        f.free[f.free_count++] = (struct clpad_summand){v.step, (v.high - v.low) / v.step};
    return f;
}

/* False if the numbers grow too large. */
static bool add_scaled(clpad_affine *to, const clpad_affine *f, wide scale) {
    if (magnitude(scale) > LARGEST_FACTOR || magnitude(f->constant) > 16 * FAR) return false;
    to->constant += scale * f->constant;
    for (size_t d = 0; d < 3; d++)
        for (clpad_id id = 0; id < CLPAD_GLOBAL_ID; id++) {
            wide factor = to->factors[d][id] + scale * f->factors[d][id];
            if (magnitude(factor) > LARGEST_FACTOR) return false;
            to->factors[d][id] = (int64_t)factor;
        }
    for (size_t i = 0; i < f->free_count; i++) {
        if (f->free[i].step > LARGEST_FACTOR) return false;
        add_free(to, scale * f->free[i].step, f->free[i].count);
    }
    return magnitude(to->constant) <= 16 * FAR;
}

static void admit_all(clpad_affine *f, const clpad_launch_facts *facts) {
    for (size_t d = 0; d < 3; d++) {
        int64_t width = clpad_group_width(facts, d), last = (int64_t)facts->global_size[d] - 1;
        f->ids[d][CLPAD_LOCAL_ID] = (clpad_bounds){0, width - 1};
        f->ids[d][CLPAD_GROUP_ID] = (clpad_bounds){0, last / width};
        f->ids[d][CLPAD_GLOBAL_ID] = (clpad_bounds){0, last};
    }
}

/* The least value of the part that depends on the ids. */
static wide least_by_ids(const clpad_affine *f, const clpad_launch_facts *facts) {
    clpad_affine all;
    admit_all(&all, facts);
    wide sum = 0;
    for (size_t d = 0; d < 3; d++)
        for (clpad_id id = 0; id < CLPAD_GLOBAL_ID; id++)
            if (f->factors[d][id] < 0) sum += (wide)f->factors[d][id] * all.ids[d][id].high;
    return sum;
}

static bool has_ids(const clpad_affine *f) {
    static const clpad_affine none;
    return memcmp(f->factors, none.factors, sizeof f->factors) != 0;
}

static bool of_id(const clpad_term *term, const clpad_launch_facts *facts, clpad_affine *f) {
    size_t d = (size_t)term->number;
    if (term->kind != TERM_GLOBAL_ID && !facts->local_size[0]) return false;
    f->constant = term->kind == TERM_GLOBAL_ID ? facts->global_offset[d] : 0;
    f->factors[d][CLPAD_LOCAL_ID] = term->kind != TERM_GROUP_ID;
    f->factors[d][CLPAD_GROUP_ID] =
        term->kind == TERM_GLOBAL_ID ? clpad_group_width(facts, d) : term->kind == TERM_GROUP_ID;
    return true;
}

/* A variable that a condition has narrowed to `own`. */
static bool narrow(const clpad_affine *variable, clpad_values own, const clpad_launch_facts *facts, clpad_affine *f) {
    *f = *variable;
    if (f->free_count != 1) return f->free_count || has_ids(f);
    wide room = (own.high - f->constant - least_by_ids(f, facts)) / f->free->step;
    if (room < f->free->count) f->free->count = room;
    f->free_count = room > 0;
    return has_ids(f);
}

static wide span_of(const clpad_affine *f, wide *divisor) {
    wide span = 0;
    for (size_t i = 0; i < f->free_count; i++)
        span += f->free[i].step * f->free[i].count, *divisor = clpad_gcd(*divisor, f->free[i].step);
    return span;
}

/* Mostly a variable after a branch that has compared it. */
static bool join(const clpad_affine *a, const clpad_affine *b, clpad_affine *f) {
    if (memcmp(a->factors, b->factors, sizeof a->factors) != 0) return false;
    if (a->constant > b->constant) return join(b, a, f);
    *f = *a;
    if (a->constant == b->constant && a->free_count == b->free_count &&
        !memcmp(a->free, b->free, a->free_count * sizeof *a->free))
        return true;
    wide divisor = b->constant - a->constant, first = span_of(a, &divisor),
         second = b->constant - a->constant + span_of(b, &divisor);
    f->free_count = 0;
    add_free(f, divisor, (first > second ? first : second) / divisor);
    return has_ids(f);
}

static bool of_operands(const clpad_term *term, clpad_values own, const clpad_values *values,
                        const clpad_affine *earlier, const clpad_launch_facts *facts, clpad_affine *f) {
    const clpad_affine *a = &earlier[term->a], *b = &earlier[term->b];
    clpad_values first = values[term->a], second = values[term->b];
    switch (term->kind) {
    case TERM_GLOBAL_ID:
    case TERM_LOCAL_ID:
    case TERM_GROUP_ID: return of_id(term, facts, f);
    case TERM_CONVERT:
    case TERM_24_BITS: return add_scaled(f, a, 1);
    case TERM_ADD:
    case TERM_SUBTRACT: return add_scaled(f, a, 1) && add_scaled(f, b, term->kind == TERM_ADD ? 1 : -1);
    case TERM_MULTIPLY: return !second.step ? add_scaled(f, a, second.low) : !first.step && add_scaled(f, b, first.low);
    case TERM_SHIFT_LEFT:
        return !second.step && second.low >= 0 && second.low < term->bits && add_scaled(f, a, (wide)1 << second.low);
    case TERM_IF_ANY: return add_scaled(f, b, 1);
    case TERM_EITHER: return join(first.low > first.high ? b : a, second.low > second.high ? a : b, f);
    case TERM_AT_MOST:
    case TERM_AT_LEAST: return narrow(&earlier[term->c], own, facts, f);
    case TERM_RISING:
    case TERM_FALLING:
        if (second.step || second.low <= 0 || second.low > LARGEST_FACTOR || !add_scaled(f, a, 1)) return false;
        add_free(f, term->kind == TERM_RISING ? second.low : -second.low, (own.high - own.low) / second.low);
        return true;
    default: return false;
    }
}

/* Keeps the work-items for which `low + gap <= high` can hold, if that depends on one id alone. */
static void admit_if_less(clpad_affine *f, const clpad_affine *low, const clpad_affine *high, wide gap,
                          const clpad_launch_facts *facts) {
    clpad_affine room = {.constant = -gap};
    if (!add_scaled(&room, high, 1) || !add_scaled(&room, low, -1)) return;
    for (size_t i = 0; i < room.free_count; i++) {
        if (room.free[i].step * room.free[i].count >= FAR) return;
        room.constant += room.free[i].step * room.free[i].count;
    }
    clpad_bounds *only = NULL;
    wide factor = 0;
    for (size_t d = 0; d < 3; d++) {
        wide local = room.factors[d][CLPAD_LOCAL_ID], group = room.factors[d][CLPAD_GROUP_ID];
        if (!local && !group) continue;
        if (only || (local && group && group != local * clpad_group_width(facts, d))) return;
        only = &f->ids[d][!group ? CLPAD_LOCAL_ID : !local ? CLPAD_GROUP_ID : CLPAD_GLOBAL_ID];
        factor = local ? local : group;
    }
    if (!only) return;
    wide limit = factor > 0 ? (factor - 1 - room.constant) / factor : room.constant / -factor;
    if (factor > 0 && limit > only->low) only->low = limit < only->high ? (int64_t)limit : only->high;
    if (factor < 0 && limit < only->high) only->high = limit > only->low ? (int64_t)limit : only->low;
}

static void admit(clpad_affine *f, const clpad_term *term, const clpad_values *values, const clpad_affine *earlier,
                  const clpad_launch_facts *facts) {
    admit_all(f, facts);
    if (term->kind == TERM_IF_ANY) memcpy(f->ids, earlier[term->a].ids, sizeof f->ids);
    if (term->kind == TERM_IF_LESS || term->kind == TERM_IF_UNEQUAL)
        memcpy(f->ids, earlier[term->c].ids, sizeof f->ids);
    if (term->kind == TERM_IF_LESS) admit_if_less(f, &earlier[term->a], &earlier[term->b], term->number, facts);
    if (term->kind != TERM_EITHER) return;
    bool has_a = values[term->a].low <= values[term->a].high, has_b = values[term->b].low <= values[term->b].high;
    const clpad_affine *a = &earlier[has_a ? term->a : term->b], *b = &earlier[has_b ? term->b : term->a];
    for (size_t d = 0; d < 3; d++)
        for (clpad_id id = 0; id < CLPAD_IDS; id++) {
            clpad_bounds x = a->ids[d][id], y = b->ids[d][id];
            f->ids[d][id] = (clpad_bounds){x.low < y.low ? x.low : y.low, x.high > y.high ? x.high : y.high};
        }
}

clpad_affine clpad_form_of(const clpad_term *terms, size_t index, const clpad_values *values,
                           const clpad_affine *earlier, const clpad_launch_facts *facts, bool is_coarse) {
    const clpad_term *term = &terms[index];
    clpad_values own = values[index];
    bool may_wrap = term->bits && own.high - own.low + 1 == (wide)1 << term->bits;
    bool is_counter = term->kind == TERM_RISING || term->kind == TERM_FALLING;
    clpad_affine f = {0};
    if (own.low <= own.high &&
        (may_wrap || (is_coarse && is_counter) || !of_operands(term, own, values, earlier, facts, &f)))
        f = of_values(own);
    admit(&f, term, values, earlier, facts);
    return f;
}
