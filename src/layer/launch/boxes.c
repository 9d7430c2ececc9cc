#include "layer/launch/boxes.h"

#include "checks/reuse/host.h"
#include "checks/reuse/part.h"
#include "checks/twin.h"

#include <stdlib.h>
#include <string.h>

enum { BOXES = 8, MOST_INTEGERS = 32, MOST_DEBT = 8 };

typedef struct {
    uint64_t layout;
    const struct clpad_rehearsal *rehearsal;
    bool is_wide; /* else it has just one launch */
    uint64_t limits[3 + MOST_INTEGERS];
} box;

struct clpad_boxes {
    size_t made;
    unsigned debt; /* tries to widen one, less the launches that wide ones have served */
    box at[BOXES];
};

/* Returns how many there are, or 0 for too many. */
static size_t list_limits(const clpad_twin_plan *plan, const clpad_launch_facts *facts, uint64_t *limits) {
    const clpad_reuse_part *part = plan->parts[CLPAD_CHECK_reuse];
    if (part->term_argument_count > MOST_INTEGERS) return 0;
    for (size_t d = 0; d < 3; d++) limits[d] = facts->global_size[d];
    for (size_t i = 0; i < part->term_argument_count; i++)
        limits[3 + i] = facts->arguments[part->term_arguments[i].argument].value;
    return 3 + part->term_argument_count;
}

bool clpad_boxes_hold(clpad_boxes *boxes, const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                      uint64_t layout) {
    if (!boxes || facts->watch_bytes || facts->has_maps) return false;
    uint64_t own[3 + MOST_INTEGERS];
    size_t count = list_limits(plan, facts, own);
    for (size_t i = 0; count && i < BOXES && i < boxes->made; i++) {
        const box *b = &boxes->at[i];
        bool holds = b->layout == layout && b->rehearsal == facts->rehearsal;
        bool is_wide = holds && b->is_wide && clpad_has_equal_groups(facts);
        for (size_t k = 0; holds && k < count; k++)
            holds = own[k] == b->limits[k] || (is_wide && own[k] && own[k] < b->limits[k]);
        if (holds) return boxes->debt -= is_wide && boxes->debt, true;
    }
    return false;
}

void clpad_boxes_add(clpad_boxes **boxes, const clpad_twin_plan *plan, const clpad_launch_facts *facts,
                     uint64_t layout) {
    if (!*boxes && !(*boxes = calloc(1, sizeof **boxes))) return;
    box fresh = {.layout = layout, .rehearsal = facts->rehearsal};
    if (!list_limits(plan, facts, fresh.limits)) return;
    if ((*boxes)->debt < MOST_DEBT && clpad_has_equal_groups(facts)) {
        clpad_launch_facts wide = *facts;
        clpad_binding binding;
        wide.is_box = true;
        (*boxes)->debt++;
        fresh.is_wide = !clpad_twin_bind(plan, &wide, &binding) && clpad_launch_is_proved(plan, &wide, &binding);
    }
    (*boxes)->at[(*boxes)->made++ % BOXES] = fresh;
}
