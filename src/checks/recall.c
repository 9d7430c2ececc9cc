#include "checks/recall.h"

#include <stdlib.h>
#include <string.h>

enum { REMEMBERED = 8 };

typedef struct {
    size_t made;
    struct key {
        uint64_t inputs, extra;
        bool is_box;
    } keys[REMEMBERED];
    max_align_t results[];
} ring;

const void *clpad_recall(clpad_question question, const clpad_twin_plan *plan, const clpad_launch_facts *facts) {
    size_t row = question.size / sizeof(max_align_t) + 1;
    void **own = &facts->memory[question.check];
    if (!*own) *own = calloc(1, sizeof(ring) + REMEMBERED * row * sizeof(max_align_t));
    ring *r = *own;
    if (!r) return NULL;
    for (const struct key *k = r->keys; facts->inputs && k < r->keys + REMEMBERED; k++)
        if (k->inputs == facts->inputs && k->extra == question.extra && k->is_box == facts->is_box)
            return r->results + (size_t)(k - r->keys) * row;
    size_t oldest = r->made++ % REMEMBERED;
    void *result = memset(r->results + oldest * row, 0, question.size);
    bool is_done = question.work_out(plan, facts, result);
    r->keys[oldest] = (struct key){is_done ? facts->inputs : 0, question.extra, facts->is_box};
    return is_done ? result : NULL;
}
