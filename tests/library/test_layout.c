/* Properties of the planner over seeded random requests. No device. */
#include "library/plan/layout.h"
#include "random.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { TRIALS = 20000 };

static unsigned short seed[3] = {1, 2, 3};
static clpad_plan_array arrays[CLPAD_MOST_ARRAYS];

static bool has(clpad_array_set set, size_t i) { return set >> i & 1; }

static clpad_plan_request random_request(size_t most_arrays) {
    clpad_plan_request r = {.arrays = arrays};
    r.array_count = below(seed, most_arrays + 1);
    r.group_size = 1 + below(seed, 128);
    r.local_limit = below(seed, 1 << 16);
    r.local_taken = below(seed, 1 << below(seed, 13));
    r.local_alignment = below(seed, 2) ? 1 : 128;
    r.pool_limit = below(seed, 8) ? 1 << 30 : below(seed, 1 << 18);
    for (size_t i = 0; i < r.array_count; i++) {
        arrays[i].alignment = (uint64_t)1 << below(seed, 10);
        arrays[i].element_size = arrays[i].alignment * (1 + below(seed, 3));
        arrays[i].per_item = !below(seed, 3);
        arrays[i].count = below(seed, arrays[i].per_item ? 6 : 200);
        uint64_t pin = below(seed, 12);
        r.pinned_local |= (clpad_array_set)(pin == 0) << i;
        r.pinned_pool |= (clpad_array_set)(pin == 1) << i;
    }
    return r;
}

static uint64_t kept_bytes(const clpad_plan_request *r, const clpad_layout *layout) {
    uint64_t sum = 0;
    for (size_t i = 0; i < r->array_count; i++) sum += has(layout->spilled, i) ? 0 : layout->sizes[i];
    return sum;
}

static void check_arrays(const clpad_plan_request *r, const clpad_layout *l) {
    for (size_t i = 0; i < r->array_count; i++) {
        const clpad_block *block = has(l->spilled, i) ? &l->slot : &l->local;
        assert_int_equal(l->sizes[i],
                         arrays[i].element_size * arrays[i].count * (arrays[i].per_item ? r->group_size : 1));
        assert_int_equal(l->offsets[i] % arrays[i].alignment, 0);
        assert_int_equal(block->alignment % arrays[i].alignment, 0);
        assert_true(block->slack + CLPAD_TYPE_ALIGNMENT >= arrays[i].alignment);
        assert_true(l->offsets[i] + l->sizes[i] <= block->bytes);
        for (size_t j = 0; j < i; j++)
            assert_true(has(l->spilled, i) != has(l->spilled, j) || l->offsets[i] + l->sizes[i] <= l->offsets[j] ||
                        l->offsets[j] + l->sizes[j] <= l->offsets[i]);
    }
}

static void layouts_are_aligned_disjoint_tight_and_in_budget(void **state) {
    (void)state;
    int verdicts[4] = {0}, mixed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        clpad_plan_request r = random_request(trial % 100 ? 8 : CLPAD_MOST_ARRAYS);
        clpad_layout l;
        clpad_plan_verdict verdict = clpad_plan_layout(&r, &l);
        verdicts[verdict]++;
        check_arrays(&r, &l);
        assert_int_equal(l.spilled & r.pinned_local, 0);
        assert_int_equal(l.spilled & r.pinned_pool, r.pinned_pool);
        if (kept_bytes(&r, &l)) assert_int_equal(l.local.bytes, kept_bytes(&r, &l));
        assert_int_equal(l.slot.bytes % l.slot.alignment, 0);
        assert_true(l.local_total >=
                    r.local_taken + l.local.bytes + l.local.slack + (l.spilled ? CLPAD_CLAIM_BYTES : 0));
        assert_int_equal(l.local_total > r.local_limit, verdict == CLPAD_PLAN_LOCAL_EXCESS);
        if (verdict != CLPAD_PLAN_FITS) continue;

        clpad_slot_request wish = {.units = 1 + below(seed, 200), .pool_limit = r.pool_limit};
        wish.resident = 1 + below(seed, 20000);
        wish.per_unit = below(seed, 2) * below(seed, 100);
        uint64_t slots = clpad_plan_slots(&l, &wish);
        assert_int_equal(!slots, !l.spilled);
        assert_true(slots <= wish.resident && slots <= CLPAD_MOST_SLOTS);
        assert_true(clpad_plan_pool_bytes(&l, slots) <= r.pool_limit);
        mixed += l.spilled && l.local.bytes;
    }
    assert_true(mixed > 1000 && verdicts[CLPAD_PLAN_LOCAL_EXCESS] > 100 && verdicts[CLPAD_PLAN_POOL_EXCESS] > 100);
}

static void no_other_split_keeps_more_in_local_memory(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS / 10; trial++) {
        clpad_plan_request r = random_request(7), pinned = r;
        r.pool_limit = pinned.pool_limit = UINT64_MAX;
        clpad_layout chosen, other;
        bool fits = clpad_plan_layout(&r, &chosen) == CLPAD_PLAN_FITS;
        clpad_array_set all = ((clpad_array_set)1 << r.array_count) - 1;
        for (clpad_array_set local = 0; local <= all; local++) {
            if (local & r.pinned_pool || ~local & r.pinned_local) continue;
            pinned.pinned_local = local;
            pinned.pinned_pool = all & ~local;
            if (clpad_plan_layout(&pinned, &other) != CLPAD_PLAN_FITS) continue;
            assert_true(fits);
            assert_true(kept_bytes(&r, &other) <= kept_bytes(&r, &chosen));
        }
    }
}

static void sizes_never_wrap(void **state) {
    (void)state;
    int refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        clpad_plan_request r = random_request(4);
        r.local_taken = UINT64_MAX >> below(seed, 64);
        long double exact = 0;
        for (size_t i = 0; i < r.array_count; i++) {
            arrays[i].count = ((uint64_t)1 << below(seed, below(seed, 2) ? 64 : 24)) - below(seed, 2);
            exact += (long double)arrays[i].count * arrays[i].element_size * (arrays[i].per_item ? r.group_size : 1);
        }
        clpad_layout l;
        clpad_plan_verdict verdict = clpad_plan_layout(&r, &l);
        assert_int_equal(verdict == CLPAD_PLAN_OVERFLOW, exact > CLPAD_MOST_SLOT_BYTES);
        if (verdict == CLPAD_PLAN_OVERFLOW)
            refused++;
        else
            assert_true(l.local_total >= r.local_taken);
    }
    assert_in_range(refused, TRIALS / 10, TRIALS - TRIALS / 10);
}

static void a_few_static_sizes_serve_every_count(void **state) {
    (void)state;
    enum { REPORTED = 49152, TAKEN = 132 };
    for (uint64_t limit = 232448; limit >= 232448 - 16; limit -= 16) {
        uint64_t previous = 0, sizes = 0;
        for (uint64_t bytes = REPORTED - TAKEN + 1; bytes <= limit - TAKEN; bytes++) {
            uint64_t size = clpad_plan_static_bytes(bytes, TAKEN, limit);
            assert_in_range(size, bytes, limit - TAKEN);
            sizes += size != previous;
            previous = size;
        }
        assert_int_equal(sizes, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_are_aligned_disjoint_tight_and_in_budget),
        cmocka_unit_test(no_other_split_keeps_more_in_local_memory),
        cmocka_unit_test(sizes_never_wrap),
        cmocka_unit_test(a_few_static_sizes_serve_every_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
