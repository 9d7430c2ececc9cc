/* Supposes that two work-items touch the same byte, and shows of one id after another that they then have it in common.
 * An id is *settled* if the two offsets cannot meet while it differs, given those that are settled already. */
#include "checks/global/apart.h"

typedef struct {
    const clpad_footprint *sides[2];
    const clpad_launch_facts *facts;
    bool settled[3][CLPAD_GLOBAL_ID];
    long *budget;
} pair;

/* That the first work-item's id is the greater, or with `sign` -1 the smaller. */
typedef struct {
    size_t dimension;
    clpad_id id;
    int sign;
} supposition;

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

/* What the bounds of one id say about the others. */
static clpad_bounds bounds_of(const pair *p, int side, size_t d, clpad_id id) {
    const clpad_bounds *all = p->sides[side]->offsets[0]->ids[d];
    int64_t width = clpad_group_width(p->facts, d);
    clpad_bounds local = all[CLPAD_LOCAL_ID], group = all[CLPAD_GROUP_ID], global = all[CLPAD_GLOBAL_ID];
    global = (clpad_bounds){most(global.low, group.low * width + local.low),
                            least(global.high, group.high * width + local.high)};
    group = (clpad_bounds){global.low / width, global.high / width};
    if (group.low == group.high)
        local = (clpad_bounds){most(local.low, global.low % width), least(local.high, global.high % width)};
    return id == CLPAD_LOCAL_ID ? local : id == CLPAD_GROUP_ID ? group : global;
}

static void add_id(const pair *p, const clpad_affine *const forms[2], size_t d, clpad_id id, supposition s,
                   clpad_sum *sum) {
    clpad_id by = id == CLPAD_GLOBAL_ID ? CLPAD_LOCAL_ID : id;
    int64_t first = forms[0]->factors[d][by], second = forms[1]->factors[d][by];
    clpad_bounds a = bounds_of(p, 0, d, id), b = bounds_of(p, 1, d, id), gap = {a.low - b.high, a.high - b.low};
    if (p->settled[d][by] && id != CLPAD_GLOBAL_ID) gap = (clpad_bounds){most(gap.low, 0), least(gap.high, 0)};
    if (s.dimension == d && s.id == id && s.sign > 0) gap.low = most(gap.low, 1);
    if (s.dimension == d && s.id == id && s.sign < 0) gap.high = least(gap.high, -1);
    clpad_sum_add(sum, first, gap.low, gap.high);
    clpad_sum_add(sum, (__int128)first - second, b.low, b.high);
}

static bool goes_by_global_id(const pair *p, const clpad_affine *const forms[2], size_t d) {
    bool goes = !p->settled[d][CLPAD_LOCAL_ID] && !p->settled[d][CLPAD_GROUP_ID];
    for (int side = 0; side < 2; side++)
        goes &= forms[side]->factors[d][CLPAD_GROUP_ID] ==
                (__int128)forms[side]->factors[d][CLPAD_LOCAL_ID] * clpad_group_width(p->facts, d);
    return goes;
}

static bool may_meet(const pair *p, int coarseness, supposition s) {
    const clpad_affine *const forms[] = {p->sides[0]->offsets[coarseness], p->sides[1]->offsets[coarseness]};
    clpad_sum sum;
    sum.constant = forms[0]->constant + p->sides[0]->start - forms[1]->constant - p->sides[1]->start;
    sum.count = 0;
    sum.is_empty = false;
    for (size_t d = 0; d < 3; d++) {
        bool is_supposed = s.sign && s.dimension == d, goes = goes_by_global_id(p, forms, d);
        if (is_supposed && s.id == CLPAD_GLOBAL_ID && !goes) return true;
        if (is_supposed ? s.id == CLPAD_GLOBAL_ID : goes)
            add_id(p, forms, d, CLPAD_GLOBAL_ID, s, &sum);
        else
            add_id(p, forms, d, CLPAD_LOCAL_ID, s, &sum), add_id(p, forms, d, CLPAD_GROUP_ID, s, &sum);
    }
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < forms[side]->free_count; i++)
            clpad_sum_add(&sum, side ? -forms[side]->free[i].step : forms[side]->free[i].step, 0,
                          forms[side]->free[i].count);
    --*p->budget;
    return clpad_sum_may_reach(&sum, 1 - (__int128)p->sides[0]->bytes, (__int128)p->sides[1]->bytes - 1, p->budget);
}

static bool is_ruled_out(const pair *p, supposition s) { return !may_meet(p, 0, s) || !may_meet(p, 1, s); }

/* Returns whether that was news. */
static bool settle(pair *p, size_t d, clpad_id id) {
    bool *known = p->settled[d];
    if (id == CLPAD_GLOBAL_ID ? known[CLPAD_LOCAL_ID] || known[CLPAD_GROUP_ID] : known[id]) return false;
    if (!is_ruled_out(p, (supposition){d, id, 1}) || !is_ruled_out(p, (supposition){d, id, -1})) return false;
    known[CLPAD_LOCAL_ID] |= id != CLPAD_GROUP_ID;
    known[CLPAD_GROUP_ID] |= id != CLPAD_LOCAL_ID;
    return true;
}

bool clpad_lie_apart(const clpad_footprint *a, const clpad_footprint *b, const clpad_launch_facts *facts,
                     long *budget) {
    pair p = {{a, b}, facts, .budget = budget};
    for (size_t d = 0; d < 3; d++)
        p.settled[d][CLPAD_LOCAL_ID] = p.settled[d][CLPAD_GROUP_ID] = facts->global_size[d] == 1;
    if (is_ruled_out(&p, (supposition){0})) return true;
    for (bool has_news = true; has_news && *budget > 0;) {
        bool is_one_item = true;
        has_news = false;
        for (size_t d = 3; d--;) {
            for (int id = CLPAD_GLOBAL_ID; id >= 0; id--) has_news |= settle(&p, d, (clpad_id)id);
            is_one_item &= p.settled[d][CLPAD_LOCAL_ID] && p.settled[d][CLPAD_GROUP_ID];
        }
        if (is_one_item) return true;
    }
    return false;
}
