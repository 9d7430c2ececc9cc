/* A proof that work-items keep to their own bytes removes a shadow, so it must agree with trying them all. */
#include "checks/global/apart.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { ROUNDS = 60000, MOST_TERMS = 128, BYTES = 1024, NOBODY = 0, SEVERAL = -1 };

/* for (i = ids[counter]; i < end; i += step) if (ids[guarded] < limit) touch(constant + i * stride + factors . ids) */
enum { LOCAL, GROUP, GLOBAL, KINDS, IDS = 2 * KINDS };
typedef struct {
    int factors[IDS], constant, counter, end, step, stride, guarded, limit, bytes;
    int detour; /* it also touches this much further on */
    bool wraps; /* the offset is a uchar */
} pattern;

static clpad_term terms[MOST_TERMS];
static unsigned term_count;
static uint64_t state = 1;

static int random_below(int limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)(state >> 33) % limit;
}

static unsigned make(clpad_term_kind kind, unsigned a, unsigned b, unsigned c, int64_t number) {
    terms[term_count] = (clpad_term){kind, 32, true, a, b, c, number};
    return term_count++;
}

static unsigned constant(int value) { return make(TERM_CONSTANT, 0, 0, 0, value); }

static unsigned add_product(unsigned sum, unsigned term, int factor) {
    return make(TERM_ADD, sum, make(TERM_MULTIPLY, term, constant(factor), 0, 0), 0, 0);
}

static unsigned term_of(const pattern *p) {
    static const clpad_term_kind kinds[] = {TERM_LOCAL_ID, TERM_GROUP_ID, TERM_GLOBAL_ID};
    unsigned ids[IDS], end = constant(p->end), limit = constant(p->limit), sum = constant(p->constant);
    for (int i = 0; i < IDS; i++) ids[i] = make(kinds[i % KINDS], 0, 0, 0, i / KINDS);
    unsigned counter = make(TERM_RISING, ids[p->counter], constant(p->step), end, 0);
    unsigned alive = make(TERM_IF_LESS, ids[p->guarded], limit, make(TERM_IF_LESS, counter, end, 0, 1), 1);
    ids[p->guarded] = make(TERM_AT_MOST, ids[p->guarded], limit, ids[p->guarded], 1);
    sum = add_product(sum, make(TERM_AT_MOST, counter, end, counter, 1), p->stride);
    if (p->detour) sum = make(TERM_EITHER, sum, make(TERM_ADD, sum, constant(p->detour), 0, 0), 0, 0);
    for (int i = 0; i < IDS; i++) sum = add_product(sum, ids[i], p->factors[i]);
    if (p->wraps) terms[term_count] = (clpad_term){TERM_CONVERT, 8, false, sum, 0, 0, 0}, sum = term_count++;
    return make(TERM_IF_ANY, alive, sum, 0, 0);
}

/* Gives each byte its only work-item, from 1. */
static void list_owners(const pattern *p, const clpad_launch_facts *f, int *owners) {
    memset(owners, 0, sizeof(int[4 * BYTES]));
    for (int item = 0; item < (int)(f->global_size[0] * f->global_size[1]); item++) {
        int ids[IDS], at[] = {item % (int)f->global_size[0], item / (int)f->global_size[0]}, sum = p->constant;
        for (int d = 0; d < 2; d++) {
            ids[KINDS * d + LOCAL] = at[d] % (int)f->local_size[d];
            ids[KINDS * d + GROUP] = at[d] / (int)f->local_size[d];
            ids[KINDS * d + GLOBAL] = at[d] + (int)f->global_offset[d];
        }
        for (int i = 0; i < IDS; i++) sum += ids[i] * p->factors[i];
        for (int i = ids[p->counter]; i < p->end && ids[p->guarded] < p->limit; i += p->step)
            for (int k = 0; k < 2 * p->bytes; k++) {
                int offset = sum + i * p->stride + k / p->bytes * p->detour,
                    *owner = &owners[2 * BYTES + (p->wraps ? offset & 255 : offset) + k % p->bytes];
                *owner = *owner == NOBODY || *owner == item + 1 ? item + 1 : SEVERAL;
            }
    }
}

static pattern random_pattern(void) {
    pattern p = {.constant = random_below(4),
                 .counter = random_below(IDS),
                 .end = 1 + random_below(12),
                 .step = 1 + random_below(6),
                 .stride = random_below(3),
                 .guarded = random_below(IDS),
                 .limit = 1 + random_below(8),
                 .bytes = 1 + random_below(2),
                 .detour = random_below(4) ? 0 : random_below(9) - 4,
                 .wraps = !random_below(8)};
    for (int i = 0; i < IDS; i++) p.factors[i] = random_below(2) ? 0 : random_below(36) - 6;
    return p;
}

static bool is_proved(const pattern sides[2], const clpad_launch_facts *facts) {
    static clpad_values values[MOST_TERMS];
    static clpad_affine forms[2][MOST_TERMS];
    term_count = 0;
    terms[term_count++] = (clpad_term){0};
    clpad_footprint prints[2];
    unsigned offsets[] = {term_of(&sides[0]), term_of(&sides[1])};
    for (unsigned i = 0; i < term_count; i++) {
        values[i] = clpad_evaluate_term(&terms[i], values, facts);
        for (int coarse = 0; coarse < 2; coarse++)
            forms[coarse][i] = clpad_form_of(terms, i, values, forms[coarse], facts, coarse);
    }
    for (int side = 0; side < 2; side++) {
        if (values[offsets[side]].low > values[offsets[side]].high) return true;
        prints[side] =
            (clpad_footprint){{&forms[0][offsets[side]], &forms[1][offsets[side]]}, 0, (uint64_t)sides[side].bytes};
    }
    return clpad_lie_apart(&prints[0], &prints[1], facts, &(long){10000});
}

static bool do_meet(const pattern sides[2], const clpad_launch_facts *facts) {
    static int owners[2][4 * BYTES];
    for (int side = 0; side < 2; side++) list_owners(&sides[side], facts, owners[side]);
    for (int i = 0; i < 4 * BYTES; i++)
        if (owners[0][i] && owners[1][i] && (owners[0][i] != owners[1][i] || owners[0][i] == SEVERAL)) return true;
    return false;
}

static void proofs_are_sound_and_mostly_found(void **unused) {
    (void)unused;
    int apart = 0, proved = 0;
    for (int round = 0; round < ROUNDS; round++) {
        clpad_launch_facts facts = {.local_size = {1, 1, 1}, .global_size = {1, 1, 1}};
        for (int d = 0; d < 2; d++) {
            facts.local_size[d] = 1 + (size_t)random_below(d ? 2 : 4);
            facts.global_size[d] = facts.local_size[d] * (1 + (size_t)random_below(d ? 2 : 3)) + !random_below(8);
            facts.global_offset[d] = !random_below(4);
        }
        pattern sides[2] = {random_pattern(), random_pattern()};
        if (random_below(3))
            sides[1] = sides[0], sides[1].constant = random_below(4), sides[1].limit = 1 + random_below(8);
        bool meet = do_meet(sides, &facts), has_proof = is_proved(sides, &facts);
        assert_false(meet && has_proof);
        apart += !meet, proved += has_proof;
    }
    assert_true(apart > ROUNDS / 5 && apart < ROUNDS * 4 / 5 && proved > apart * 3 / 4);
}

static void a_group_may_stride_through_its_row(void **unused) {
    (void)unused;
    clpad_launch_facts facts = {.local_size = {4, 1, 1}, .global_size = {12, 1, 1}};
    pattern row = {.factors[GROUP] = 10, .counter = LOCAL, .end = 10, .step = 4, .stride = 1, .limit = 4, .bytes = 1};
    assert_true(is_proved((pattern[]){row, row}, &facts));
    row.end++;
    assert_false(is_proved((pattern[]){row, row}, &facts));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(proofs_are_sound_and_mostly_found),
                                       cmocka_unit_test(a_group_may_stride_through_its_row)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
