#include "checks/rehearsal/touches.h"

enum { MOST_ENTRIES = 1 << 22, SEVERAL = (1 << 20) - 1 };

/* One cell at one clock. */
typedef struct {
    unsigned toucher : 20; /* the work-item plus 1, or SEVERAL */
    unsigned ways : 4;
    unsigned until; /* the last clock for which its writes vouch */
} entry;

typedef struct {
    entry *entries; /* NULL until something is touched */
    unsigned joined_to;
} moment;

typedef struct {
    size_t cell;
    unsigned clock;
    uint64_t serial;
} open_write;

struct touches {
    program *p;
    size_t cells, entry_count;
    LIST(moment) moments;
    LIST(open_write) open; /* of the present work-item, oldest first */
    bool *is_open;         /* by cell */
    uint64_t serial;
};

touches *start_touches(program *p, size_t cells) {
    touches *all = NEW(p, touches);
    *all = (touches){.p = p, .cells = cells, .is_open = allocate(p, cells + 1, sizeof(bool))};
    return all;
}

static moment *moment_at(touches *all, unsigned clock) {
    while (all->moments.count <= clock) {
        moment alone = {NULL, (unsigned)all->moments.count};
        PUSH(all->p, all->moments, alone);
    }
    return &all->moments.at[clock];
}

static void add_toucher(entry *to, unsigned toucher, unsigned ways) {
    if (toucher) to->toucher = !to->toucher || to->toucher == toucher ? toucher : SEVERAL;
    to->ways |= ways;
}

bool note_touch(touches *all, unsigned item, unsigned clock, size_t cell, unsigned ways) {
    moment *now = moment_at(all, clock);
    if (!now->entries && (all->entry_count += all->cells) > MOST_ENTRIES) return false;
    if (!now->entries) now->entries = allocate(all->p, all->cells, sizeof(entry));
    add_toucher(&now->entries[cell], item + 1, all->is_open[cell] ? ways & ~(unsigned)TOUCH_NEEDS_VALUE : ways);
    if (!(ways & TOUCH_WRITES) || all->is_open[cell]) return true;
    all->is_open[cell] = true;
    PUSH(all->p, all->open, (open_write){cell, clock, ++all->serial});
    return true;
}

static unsigned first_of(touches *all, unsigned clock) {
    for (unsigned next; (next = moment_at(all, clock)->joined_to) != clock; clock = next)
        all->moments.at[clock].joined_to = all->moments.at[next].joined_to;
    return clock;
}

void join_clocks(touches *all, unsigned a, unsigned b) {
    a = first_of(all, a), b = first_of(all, b);
    all->moments.at[a > b ? a : b].joined_to = a < b ? a : b;
}

uint64_t mark_writes(const touches *all) { return all->serial; }

void expire_writes(touches *all, uint64_t mark, unsigned clock) {
    for (; all->open.count && all->open.at[all->open.count - 1].serial > mark; all->open.count--) {
        open_write last = all->open.at[all->open.count - 1];
        entry *own = &all->moments.at[last.clock].entries[last.cell];
        if (clock > own->until) own->until = clock;
        all->is_open[last.cell] = false;
    }
}

static bool is_all_written(touches *all) {
    unsigned *until = allocate(all->p, all->cells + 1, sizeof *until);
    for (unsigned clock = 0; clock < all->moments.count; clock++) {
        const entry *entries = all->moments.at[clock].entries;
        for (size_t cell = 0; entries && cell < all->cells; cell++) {
            if (entries[cell].ways & TOUCH_NEEDS_VALUE && until[cell] < clock) return false;
            if (entries[cell].until > until[cell]) until[cell] = entries[cell].until;
        }
    }
    return true;
}

static bool races(entry e) {
    return e.toucher == SEVERAL && (e.ways & TOUCH_WRITES || (e.ways & TOUCH_READS && e.ways & TOUCH_IS_ATOMIC));
}

bool are_touches_sound(touches *all) {
    if (!is_all_written(all)) return false;
    for (unsigned clock = 0; clock < all->moments.count; clock++) {
        entry *own = all->moments.at[clock].entries;
        moment *first = &all->moments.at[first_of(all, clock)];
        if (!first->entries) first->entries = own;
        for (size_t cell = 0; own && cell < all->cells; cell++) {
            add_toucher(&first->entries[cell], own[cell].toucher, own[cell].ways);
            if (races(first->entries[cell])) return false;
        }
    }
    return true;
}
