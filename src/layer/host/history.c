#include "layer/host/history.h"

#include "base/map.h"
#include "layer/host/lock.h"
#include "layer/host/order.h"
#include "layer/host/verdict.h"
#include "layer/host/words.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 4, MOST_TOUCHES = 256 };

typedef struct {
    clpad_touch **touches; /* oldest first */
    size_t count, room;
    clpad_clock forgotten[2]; /* the commands that read and wrote, and for which there was no more room */
} history;

static clpad_map histories;

static history *history_of(uint64_t whole) {
    void **slot = clpad_map_slot(&histories, clpad_key_of(whole), NULL);
    if (!slot) return clpad_host_give_up(), NULL;
    return *slot ? *slot : (*slot = clpad_host_allocate(1, sizeof(history)));
}

/* Whether all that collides with `old` collides with `touch`, and no less certainly. */
static bool supersedes(const clpad_touch *touch, const clpad_touch *old) {
    bool is_repeat = touch->kernel == old->kernel && touch->argument == old->argument && !old->is_awaited;
    for (unsigned way = 0; way < 2; way++) {
        bool is_covered = !old->bytes[way].width;
        for (unsigned own = way; own < 2 && !is_covered; own++)
            is_covered |=
                (touch->certainty[own] == CLPAD_EXACT || (is_repeat && touch->certainty[own] == old->certainty[way])) &&
                (!touch->atomics[own] || (touch->atomics[own] <= old->atomics[way] && touch->device == old->device)) &&
                clpad_bytes_cover(&touch->bytes[own], &old->bytes[way]);
        if (!is_covered) return false;
    }
    return !touch->is_awaited;
}

static bool make_room(history *h) {
    if (h->count == MOST_TOUCHES) {
        clpad_touch *oldest = h->touches[0];
        clpad_clock_include(&h->forgotten[oldest->bytes[1].width != 0], oldest->stamp);
        clpad_touch_release(oldest);
        memmove(h->touches, h->touches + 1, --h->count * sizeof(clpad_touch *));
    }
    if (h->count < h->room) return true;
    size_t room = h->room ? 2 * h->room : FIRST_ROOM;
    clpad_touch **larger = reallocarray(h->touches, room, sizeof(clpad_touch *));
    if (!larger) return clpad_host_give_up(), false;
    h->touches = larger;
    h->room = room;
    return true;
}

static void suspect(clpad_touch *first, clpad_touch *second, clpad_standing standing) {
    if (first->kernel) first->kernel->is_suspect = true;
    if (second->kernel) second->kernel->is_suspect = true;
    clpad_judge_pair(first, second, standing);
}

/* What the host has waited for lies before every command to come. A touch that is only polled for gives way to a later
 * one too, after its warning. */
void clpad_history_add(clpad_touch *touch, const clpad_clock *clock) {
    history *h = history_of(touch->area.whole);
    if (!h) return;
    size_t kept = 0;
    for (size_t i = 0; i < h->count; i++) {
        clpad_touch *old = h->touches[i];
        clpad_standing standing = clpad_clock_standing(clock, old->stamp);
        if (standing != CLPAD_ORDERED && clpad_touches_collide(old, touch)) suspect(old, touch, standing);
        bool is_sibling = old->stamp.lane == touch->stamp.lane && old->stamp.tick == touch->stamp.tick;
        if (clpad_clock_standing(clpad_order_known(), old->stamp) == CLPAD_ORDERED ||
            (standing != CLPAD_UNORDERED && !is_sibling && supersedes(touch, old)))
            clpad_touch_release(old);
        else
            h->touches[kept++] = old;
    }
    h->count = kept;
    if (!clpad_clock_has_seen(clock, &h->forgotten[1]) ||
        (touch->bytes[1].width && !clpad_clock_has_seen(clock, &h->forgotten[0])))
        clpad_tell_gap("missing-dependency",
                       "a command is not ordered after some that lie more than 256 uses of its memory back");
    if (make_room(h)) h->touches[h->count++] = clpad_touch_retain(touch);
}

bool clpad_history_threatens(const clpad_touch *touch, uint64_t queue, const clpad_clock *past) {
    const history *h = clpad_map_get(&histories, clpad_key_of(touch->area.whole));
    for (size_t i = 0; h && i < h->count; i++) {
        const clpad_touch *old = h->touches[i];
        if (old->queue != queue && clpad_clock_standing(past, old->stamp) != CLPAD_ORDERED &&
            clpad_touches_collide(old, touch))
            return true;
    }
    return false;
}

void clpad_history_forget(uint64_t whole) {
    history *h = clpad_map_get(&histories, clpad_key_of(whole));
    clpad_map_remove(&histories, clpad_key_of(whole));
    if (!h) return;
    for (size_t i = 0; i < h->count; i++) clpad_touch_release(h->touches[i]);
    clpad_clock_free(&h->forgotten[0]);
    clpad_clock_free(&h->forgotten[1]);
    free(h->touches);
    free(h);
}
