/* Words and remedies for bank conflicts and uncoalesced accesses. */
#include "checks/profile/waste.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SHORTEST_ROW = 8 };
#define OFFSET_MASK ((UINT64_C(1) << CLPAD_OBJECT_SHIFT) - 1)

clpad_cost clpad_site_cost(const clpad_profile_part *part, const clpad_site_profile *site, const clpad_warp *warp) {
    const clpad_site *access = site->traced->site;
    if (!site->is_local) return clpad_global_cost(warp, access->bytes);
    unsigned piece = 16;
    while (piece > 1 && (piece > access->align || access->bytes % piece)) piece /= 2;
    return clpad_local_cost(warp, access->bytes, piece, access->access == A_READ, part->banks);
}

/* The fewest elements to add to each row that bring the cost down as far as padding can; 0 if none helps. */
static uint64_t best_padding(const clpad_profile_part *part, const clpad_site_profile *site, uint64_t row,
                             uint64_t element) {
    uint64_t best = 0, least = site->worst_cost.transactions;
    for (uint64_t padding = 1; padding <= part->banks; padding++) {
        clpad_warp padded = site->worst;
        for (unsigned lane = 0; lane < padded.lanes; lane++)
            padded.addresses[lane] += (padded.addresses[lane] & OFFSET_MASK) / row * padding * element;
        uint64_t cost = clpad_site_cost(part, site, &padded).transactions;
        if (cost < least) least = cost, best = padding;
    }
    return best;
}

static const char *choose_remedy(clpad_draft *draft, const clpad_site_profile *site, bool has_stride, uint64_t stride) {
    const clpad_traced_site *traced = site->traced;
    uint64_t bytes = traced->site->bytes, element = traced->record ? traced->record : bytes;
    if (has_stride && stride == traced->record && stride > bytes)
        return "split the struct or vector into one array for each member";
    uint64_t row = traced->row ? traced->row : has_stride && stride >= SHORTEST_ROW * element ? stride : 0;
    uint64_t padding = site->is_local && row && row % element == 0
                           ? best_padding(draft->plan->parts[CLPAD_CHECK_profile], site, row, element)
                           : 0;
    if (padding) {
        clpad_draft_field(draft, "padded_row", NULL, (int64_t)(row / element + padding));
        return clpad_draft_format(draft, "pad the row to %" PRIu64 " elements, from %" PRIu64, row / element + padding,
                                  row / element);
    }
    if (has_stride && stride > bytes)
        return "interleave the data, with element i of work-item t at i * count + t, so that neighbours touch "
               "neighbours";
    if (has_stride && site->is_local) return "access it as one aligned vector, or in smaller elements";
    if (has_stride)
        return "start each row of work-items at a multiple of 32 bytes, and make the rows at least that long";
    return site->is_local ? "order the indices so that neighbouring work-items use different banks"
                          : "order the work so that neighbouring work-items touch neighbouring elements";
}

/* For the picture: each lane's word, or "-". */
static const char *list_words(clpad_draft *draft, const clpad_warp *warp) {
    const char *text = "";
    for (unsigned lane = 0; lane < warp->lanes; lane++)
        text = warp->active[lane] ? clpad_draft_format(draft, "%s %" PRIu64, text,
                                                       (warp->addresses[lane] & OFFSET_MASK) / CLPAD_BANK_BYTES)
                                  : clpad_draft_format(draft, "%s -", text);
    return text + (*text == ' ');
}

void clpad_explain_waste(clpad_draft *draft, const clpad_site_profile *site) {
    const clpad_profile_part *part = draft->plan->parts[CLPAD_CHECK_profile];
    const clpad_site *access = site->traced->site;
    clpad_cost cost = site->worst_cost;
    const char *name = site->object ? site->object->name : "SVM";
    uint64_t wasted = site->wasted < 1 ? 1 : site->wasted > 1e15 ? (uint64_t)1e15 : (uint64_t)(site->wasted + 0.5);
    draft->finding =
        (clpad_finding){.kind = site->is_local ? "bank-conflict" : "uncoalesced",
                        .severity = CLPAD_NOTE,
                        .kernel = draft->plan->kernel,
                        .place = {draft->file_names[access->file], access->line},
                        .site = clpad_draft_format(draft, "%s %u %" PRIu64, name, access->access, cost.figure),
                        .count = wasted};
    const char *what = clpad_draft_access(draft, access, access->bytes);
    draft->finding.message =
        site->is_local
            ? clpad_draft_format(draft, "%s of '%s' has a %" PRIu64 "-way bank conflict", what, name, cost.figure)
            : clpad_draft_format(draft, "%s of '%s' touches %" PRIu64 " sectors where %" PRIu64 " would do", what, name,
                                 cost.figure, cost.fewest);
    clpad_draft_field(draft, site->is_local ? "ways" : "sectors", NULL, (int64_t)cost.figure);
    clpad_draft_field(draft, "object", name, 0);
    clpad_draft_field(draft, "size", NULL, (int64_t)access->bytes);
    clpad_draft_field(draft, "transactions", NULL, (int64_t)cost.transactions);
    clpad_draft_field(draft, "fewest", NULL, (int64_t)cost.fewest);
    if (site->is_local) {
        clpad_draft_field(draft, "banks", NULL, part->banks);
        clpad_draft_field(draft, "served_together", NULL, cost.together);
        clpad_draft_field(draft, "words", list_words(draft, &site->worst), 0);
    }
    int64_t stride = 0;
    bool has_stride = clpad_warp_stride(&site->worst, &stride) && llabs(stride) <= UINT32_MAX;
    if (has_stride) clpad_draft_field(draft, "stride", NULL, stride);
    draft->finding.detail =
        has_stride ? clpad_draft_format(draft, "neighbouring work-items are %" PRId64 " bytes apart", stride)
                   : "neighbouring work-items keep no fixed stride";
    draft->finding.fix = choose_remedy(draft, site, has_stride, has_stride ? (uint64_t)llabs(stride) : 0);
}
