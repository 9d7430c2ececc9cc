/* A cell's history has one word. It must fault at the same access as a list of all that went before. */
#include "checks/global/layout.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#define __CK_STAMPED 1
#define __CK_HOT static inline
#define __CK_ORDERS_GLOBAL 0
#include "checks/global/history.cl"

enum { GROUPS = 3, ITEMS = 3, MOST_ACCESSES = 9, ROUNDS = 2000000 };

typedef struct {
    __ck_stamp stamp;
    uint value;
} deed;

static uint64_t state = 1;

static uint random_below(uint limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint)(state >> 33) % limit;
}

static uint fault_between(deed old, deed me, uint fenced) {
    uint a = old.stamp.kind, b = me.stamp.kind;
    bool conflicts = a == __CK_STORES && b == __CK_STORES
                         ? old.value != me.value
                         : (a | b) & __CK_STORES || (a | b) == (__CK_LOADS | __CK_SWAPS);
    if (!conflicts) return __CK_ORDERED;
    if (old.stamp.group != me.stamp.group) return __CK_STRANGERS;
    if (old.stamp.item == me.stamp.item || old.stamp.time < fenced) return __CK_ORDERED;
    return old.stamp.time < me.stamp.time ? __CK_LOOSE : __CK_MATES;
}

/* Returns the fault that ended it. Runs keep to few kinds, and mostly to one work-item, so that they get long. */
static uint run(bool has_loose_barriers) {
    static const uint all_kinds[] = {0, __CK_LOADS, __CK_SWAPS, __CK_STORES, __CK_STORES | __CK_LOADS};
    uint kinds[] = {all_kinds[random_below(5)], all_kinds[random_below(5)], all_kinds[random_below(5)]};
    uint times[GROUPS] = {1, 1, 1}, fenced[GROUPS] = {1, 1, 1}, group = 0, item = 0, memory = 0;
    deed past[MOST_ACCESSES];
    __ck_stamp head = {0};
    for (uint count = 0; count < MOST_ACCESSES; count++) {
        if (!random_below(6)) group = random_below(GROUPS);
        if (!random_below(2)) item = random_below(ITEMS);
        if (!random_below(3)) {
            times[group]++;
            if (!has_loose_barriers || random_below(2)) fenced[group] = times[group];
        }
        deed me = {{.kind = kinds[random_below(3)],
                    .site = 1 + count,
                    .item = item,
                    .time = times[group],
                    .group = group,
                    .party = item},
                   !random_below(4)};
        uint expected = __CK_ORDERED, found = __CK_ORDERED;
        for (uint i = 0; i < count; i++) expected = __ck_further(expected, fault_between(past[i], me, fenced[group]));
        bool repeats = head.kind == __CK_STORES && me.stamp.kind == __CK_STORES && memory == me.value;
        uint distance = __ck_distance(head, me.stamp, fenced[group]);
        if (count)
            found = __ck_further(__ck_fault_of_anchor(head, me.stamp, distance, repeats),
                                 __ck_fault_of_others(head, me.stamp, distance, repeats));
        assert_int_equal(found != __CK_ORDERED, expected != __CK_ORDERED);
        /* Around a barrier that lacks the global fence, a race in one group may pass for the lesser fault. */
        if (!has_loose_barriers || expected != __CK_MATES || found != __CK_LOOSE) assert_int_equal(found, expected);
        if (found) return found;
        head = count ? __ck_follow(head, me.stamp, distance, repeats).head : me.stamp;
        if (me.stamp.kind & __CK_STORES) memory = me.value;
        past[count] = me;
    }
    return __CK_ORDERED;
}

static void agree(bool has_loose_barriers) {
    uint counts[__CK_STRANGERS + 1] = {0};
    for (int i = 0; i < ROUNDS; i++) counts[run(has_loose_barriers)]++;
    for (uint fault = 0; fault <= __CK_STRANGERS; fault++)
        assert_true(counts[fault] > ROUNDS / 100 || (fault == __CK_LOOSE && !has_loose_barriers));
}

static void with_full_barriers(void **unused) { (void)unused, agree(false); }
static void with_any_barriers(void **unused) { (void)unused, agree(true); }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(with_full_barriers), cmocka_unit_test(with_any_barriers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
