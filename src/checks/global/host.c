/* Lays out the shadows of one launch: the cells of each, which start as zeros, and after all those their witnesses.
 * Together they take at most four times the bytes that they stand for, or nine times beside sub-group barriers. */
#include "checks/order/host.h"
#include "base/bits.h"
#include "checks/check.h"
#include "checks/global/explain.h"
#include "checks/global/needs.h"
#include "checks/memory/evaluate.h"
#include "checks/order/part.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_GROWTH = 4, FEWEST_TIME_BITS = 2, AMPLE_TIME_BITS = 16, SHADES = __CK_SVM_SHADE + 1 };

typedef struct {
    uint64_t low, length; /* of the family's bytes that have cells */
    uint64_t heads, witnesses, bytes, witness_bytes;
    unsigned format;
} shadow;

static bool vet(const clpad_twin_plan *plan, void *data) {
    const clpad_global_part *part = data;
    bool sound = clpad_terms_are_sound(part->terms, part->term_count, plan->argument_count) &&
                 (part->term_count || !part->site_count);
    for (size_t i = 0; i < part->site_count; i++) sound &= part->sites[i].index < plan->site_count;
    for (size_t i = 0; i < part->use_count; i++)
        sound &= part->uses[i].site < part->site_count && part->uses[i].argument < plan->argument_count &&
                 part->uses[i].offset < part->term_count;
    return sound;
}

CLPAD_PRINTF(4, 5)
static void leave_out(const clpad_twin_plan *plan, size_t family, clpad_binding *binding, const char *format, ...) {
    bool is_svm = family == plan->argument_count;
    int length = snprintf(binding->gap, sizeof binding->gap, is_svm ? "races in %s, as " : "races in '%.60s', as ",
                          is_svm ? (plan->home_bytes ? "program-scope variables" : "SVM") : plan->objects[family].name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(binding->gap + length, sizeof binding->gap - (size_t)length, format, arguments);
    va_end(arguments);
}

/* Returns the bits that a stamp needs if no cell has that many, and else 0. */
static unsigned choose_format(const clpad_global_part *part, const clpad_launch_facts *facts, const clpad_need *need,
                              shadow *s) {
    unsigned shift = clpad_bits_for(need->granule), site = clpad_bits_for(need->last_site + 2),
             item = clpad_item_bits(facts), group = clpad_group_bits(facts);
    bool is_chosen = !facts->local_size[0];
    if (is_chosen) item = 0, group++;
    unsigned bits = __CK_FLAG_BITS(part->has_loaders, part->is_timed) + site + item + group;
    bool is_wide = bits + part->is_timed * AMPLE_TIME_BITS > 32 && facts->has_long_atomics &&
                   sizeof(uint64_t) <= (uint64_t)MOST_GROWTH * need->granule;
    uint64_t word = is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    s->format = shift | is_wide * __CK_FORMAT_WIDE | site << __CK_FORMAT_SITE |
                (is_chosen ? __CK_FORMAT_ANY_GROUP : item) << __CK_FORMAT_ITEM | group << __CK_FORMAT_GROUP;
    s->low = need->low >> shift << shift;
    s->length = ((((need->high - 1) >> shift) + 1) << shift) - s->low;
    uint64_t cells = __CK_ALIGNED((s->length >> shift) * word) << part->has_sub_groups;
    s->bytes = cells + (part->has_sub_groups ? __CK_ALIGNED(s->length) : 0);
    s->witness_bytes = 2 * word <= (uint64_t)MOST_GROWTH * need->granule ? cells : 0;
    bits += part->is_timed * FEWEST_TIME_BITS;
    return bits > 8 * word ? bits : 0;
}

/* The bit of __CK_STAMPED for an argument, or SHADES if it has none. */
static size_t bit_of(const clpad_twin_plan *plan, size_t argument) {
    size_t bit = 0;
    for (size_t i = 0; i < argument; i++) bit += plan->objects[i].space != CLPAD_SPACE_NONE;
    return argument == plan->argument_count ? __CK_SVM_SHADE : bit < __CK_SVM_SHADE ? bit : SHADES;
}

/* Fills in a shadow for each family that can have one, at its first member's bit. Returns their bytes. */
static uint64_t size_shadows(const clpad_twin_plan *plan, const clpad_launch_facts *facts, const clpad_need *needs,
                             clpad_binding *binding, shadow *shadows) {
    uint64_t total = 0;
    for (size_t i = 0; i <= plan->argument_count; i++) {
        size_t family = needs[i].family;
        const clpad_need *need = &needs[family];
        if (!need->is_shared || need->low >= need->high) continue;
        if (bit_of(plan, i) == SHADES)
            leave_out(plan, family, binding, "the kernel has more than %d pointers", __CK_SVM_SHADE);
        if (bit_of(plan, i) == SHADES || family != i) continue;
        shadow s = {0};
        unsigned bits = choose_format(plan->parts[CLPAD_CHECK_global], facts, need, &s);
        uint64_t bytes = s.bytes + s.witness_bytes;
        if ((need->last_site + 1) >> __CK_NUMBER_BITS)
            leave_out(plan, i, binding, "more than %d places touch global memory", (1 << __CK_NUMBER_BITS) - 1);
        else if (bits)
            leave_out(plan, i, binding,
                      "so many work-items need stamps of %u bits, and its %u-byte elements have no room for those",
                      bits, need->granule);
        else if (!facts->stamp_room)
            leave_out(plan, i, binding, "the device could not take the shadow of %" PRIu64 " bytes for its %" PRIu64,
                      bytes, s.length);
        else if (total + bytes > facts->stamp_room)
            leave_out(plan, i, binding,
                      "its %" PRIu64 " bytes need a shadow of %" PRIu64 ", and the device has room for %" PRIu64,
                      s.length, bytes, facts->stamp_room - total);
        else
            shadows[bit_of(plan, i)] = s, total += bytes;
    }
    return total;
}

static void place_shadows(shadow *shadows, clpad_binding *binding) {
    for (shadow *s = shadows; s < shadows + SHADES; s++)
        s->heads = binding->cleared_bytes, binding->cleared_bytes += s->bytes;
    binding->stamp_bytes = binding->cleared_bytes;
    for (shadow *s = shadows; s < shadows + SHADES; s++)
        if (s->witness_bytes) s->witnesses = binding->stamp_bytes, binding->stamp_bytes += s->witness_bytes;
}

static bool is_used(const clpad_global_part *part, size_t argument) {
    for (size_t i = 0; i < part->use_count; i++)
        if (part->uses[i].argument == argument) return true;
    return false;
}

/* The general variant has a shade for each argument, if only an empty one. */
static const char *pass_shades(const clpad_twin_plan *plan, const clpad_launch_facts *facts, const clpad_need *needs,
                               const shadow *shadows, clpad_binding *binding) {
    uint64_t stamped = 0;
    size_t before = binding->word_count;
    for (size_t i = 0; i <= plan->argument_count; i++) {
        if (bit_of(plan, i) == SHADES) continue;
        const shadow *s = &shadows[bit_of(plan, needs[i].family)];
        bool has_sites = i == plan->argument_count ? plan->follows_pointers || plan->home_bytes
                                                   : is_used(plan->parts[CLPAD_CHECK_global], i);
        if (!has_sites || (!s->length && !facts->general)) continue;
        if (binding->word_count + __CK_SHADE_WORDS > CLPAD_MAX_WORDS)
            return "the kernel has too many pointer arguments";
        uint64_t *words = binding->words + binding->word_count;
        words[__CK_SHADE_FIRST] = s->low - needs[i].start;
        words[__CK_SHADE_LENGTH] = s->length;
        words[__CK_SHADE_HEADS] = s->heads << __CK_FORMAT_BITS | s->format;
        words[__CK_SHADE_WITNESSES] = s->witnesses;
        binding->word_count += __CK_SHADE_WORDS;
        stamped |= UINT64_C(1) << bit_of(plan, i);
    }
    clpad_binding_define(binding, "__CK_STAMPED=%#" PRIx64 "ul -D__CK_MORE_WORDS=%zu", stamped,
                         binding->word_count - before);
    return NULL;
}

static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    const clpad_global_part *part = plan->parts[CLPAD_CHECK_global];
    const clpad_order_part *order = plan->parts[CLPAD_CHECK_order];
    if (!part->site_count) return NULL;
    const clpad_need *needs = clpad_find_needs(plan, facts);
    if (!needs) return "out of memory";
    shadow shadows[SHADES] = {0};
    if (!size_shadows(plan, facts, needs, binding, shadows) && !(facts->spares & CLPAD_SPARE_STAMPS)) return NULL;
    if (order->orders_global) clpad_bind_releases(facts, binding);
    place_shadows(shadows, binding);
    return pass_shades(plan, facts, needs, shadows, binding);
}

const clpad_check clpad_global_check = {
    .schema = &clpad_global_schema, .vet = vet, .bind = bind, .explain = clpad_explain_global};
