/* The fastest twin for a launch is its *own* variant, but a build takes seconds. So a twin that does more serves for as
 * long as that is the better bargain: one that the kernel has already, or the stand-in that a builder has made ahead.
 * Builders make the own variant meanwhile. */
#include "layer/launch/choice.h"

#include "base/clock.h"
#include "layer/launch/foresight.h"
#include "layer/launch/group.h"
#include "layer/launch/orders.h"
#include "layer/settings.h"
#include "layer/tell.h"
#include "protocol/orders.h"

#include <string.h>

enum {
    MOST_SPECIAL_TWINS = 4, /* after these, one twin serves all further local sizes */
    FEW_LAUNCHES = 16,
    SOME_LAUNCHES = 64,   /* repay a builder's work */
    MANY_LAUNCHES = 1024, /* repay the application's wait, even if they are small or watched */
    /* After so many on a stand-in, a launch waits for its order; or a short run would never get warm. */
    SLOW_LAUNCHES = 128,
    PATIENT_LAUNCHES = 1 << 14, /* on any other twin, in case the builders have gone */
    LOOK_EVERY_MS = 20,
    CACHED_BUILD_MS = 500, /* no longer than this */
};

typedef struct {
    const clpad_launch *launch;
    clpad_checked_kernel *checked;
    const clpad_launch_facts *facts;
    clpad_binding *binding;
    const char *room;
    bool needs_room; /* else that only makes the twin faster */
    clpad_twin_traits own;
    clpad_chosen_twin choice;
} chooser;

static bool is_stand_in(const clpad_twin *twin) { return twin->traits.spares & CLPAD_SPARE_STAMPS; }

static const char *bind_as(const chooser *c, clpad_twin_traits traits) {
    clpad_launch_facts facts = *c->facts;
    facts.general = traits.is_general, facts.spares = traits.spares;
    if (!traits.is_rehearsed) facts.rehearsal = NULL;
    return clpad_twin_bind(c->checked->plan, &facts, c->binding);
}

static bool is_bound(const chooser *c, const clpad_twin *twin, bool minds_room) {
    return !strcmp(twin->variant, c->binding->variant) && (!minds_room || !strcmp(twin->room, c->room));
}

static clpad_twin *find_bound(const chooser *c) {
    clpad_twin *twin = c->checked->twins;
    while (twin && !is_bound(c, twin, true)) twin = twin->next;
    return twin;
}

static clpad_twin *add_bound(const chooser *c, clpad_twin_traits traits) {
    traits.spares |=
        (c->binding->takes_maps ? CLPAD_SPARE_MAPS : 0) | (c->binding->takes_watch ? CLPAD_SPARE_WATCH : 0);
    clpad_twin *twin = clpad_twin_make(c->binding->variant, c->room, traits);
    if (twin) twin->next = c->checked->twins, c->checked->twins = twin;
    return twin;
}

static bool is_cached(const chooser *c) {
    return !c->checked->state->has_stale_catalogs &&
           clpad_catalog_has(&c->checked->catalog, c->binding->variant, c->room);
}

static bool settle(const chooser *c, clpad_key order) {
    clpad_foresee_launches(c->checked->state);
    clpad_count_delay(c->checked->name, false, 1);
    bool is_built = clpad_order_settle(clpad_settings.folder, CLPAD_ORDER_BUILD, order);
    clpad_count_delay(c->checked->name, false, -1);
    return is_built;
}

/* The twin that is bound. NULL if memory runs out or the plan is revised. */
static clpad_twin *build(chooser *c, clpad_twin *twin) {
    if (!twin) return NULL;
    clpad_device_state *state = c->checked->state;
    bool was_cached = is_cached(c);
    if (!was_cached && clpad_has_builders(state)) settle(c, twin->order.key);
    uint64_t start = clpad_milliseconds();
    if ((c->choice.is_revised = !clpad_checked_kernel_build(c->checked, twin))) return NULL;
    if (was_cached && clpad_milliseconds() > start + CACHED_BUILD_MS) {
        state->has_stale_catalogs = true;
        state->foreseen = 0;
    }
    if (twin->kernel) clpad_catalog_add(&c->checked->catalog, twin->variant, twin->room);
    return twin;
}

static bool repays_own_twin(const chooser *c) {
    return c->checked->twin_launches >= (clpad_has_builders(c->checked->state) ? SOME_LAUNCHES : MANY_LAUNCHES) ||
           (clpad_launch_is_large(c->checked->plan, c->facts) && !c->facts->watch_bytes);
}

static size_t count_special(const clpad_checked_kernel *checked) {
    size_t count = 0;
    for (const clpad_twin *twin = checked->twins; twin; twin = twin->next) count += !is_stand_in(twin);
    return count;
}

/* Most kernels are first launched on buffers that are not wholly written. That twin can do without its maps, too. And
 * when a buffer is seen to be whole depends on timing, so a later run would otherwise ask for twins that are not
 * cached. */
static clpad_twin *bind_own(chooser *c, bool is_exact) {
    clpad_twin *twin = find_bound(c);
    if (!twin && count_special(c->checked) >= MOST_SPECIAL_TWINS) {
        c->own.is_general = true;
        if ((c->choice.refusal = bind_as(c, c->own))) return NULL;
        twin = find_bound(c);
    }
    if (twin || is_exact || c->facts->has_maps || !c->checked->state->has_met_maps || repays_own_twin(c)) return twin;
    c->own.spares = CLPAD_SPARE_MAPS;
    if (bind_as(c, c->own)) c->own.spares = 0, bind_as(c, c->own);
    return find_bound(c);
}

/* These two leave the binding changed. */
static clpad_twin *find_other(const chooser *c) {
    for (clpad_twin *twin = c->checked->twins; twin; twin = twin->next)
        if (twin->kernel && !bind_as(c, twin->traits) && is_bound(c, twin, c->needs_room)) return twin;
    return NULL;
}

static clpad_twin *build_stand_in(chooser *c) {
    const clpad_device_state *state = c->checked->state;
    clpad_twin_traits traits = {.is_general = true, .spares = clpad_stand_in_spares()};
    if (!c->checked->catalog.is_open || c->checked->twins || c->needs_room) return NULL;
    clpad_binding ahead;
    bool has_room = c->launch->kernel->drops_faults;
    bool fits = clpad_twin_bind_stand_in(c->checked->plan, traits.spares, has_room ? state->local_size : 0,
                                         has_room ? state->driver.facts.likely_static_limit : 0, &ahead) &&
                !bind_as(c, traits) && !strcmp(ahead.variant, c->binding->variant);
    const char *room = c->room;
    c->room = "";
    clpad_twin *twin =
        fits && (is_cached(c) || settle(c, c->checked->catalog.key)) ? build(c, add_bound(c, traits)) : NULL;
    c->room = room;
    return twin && twin->kernel ? twin : NULL;
}

static bool is_order_due(const chooser *c, const clpad_twin *other, clpad_twin *own) {
    uint64_t now = clpad_milliseconds();
    if (c->checked->twin_launches >= own->order.launch + (is_stand_in(other) ? SLOW_LAUNCHES : PATIENT_LAUNCHES))
        return true;
    if (now < own->order.next_look) return false;
    own->order.next_look = now + LOOK_EVERY_MS;
    return clpad_order_is_over(clpad_settings.folder, CLPAD_ORDER_BUILD, own->order.key);
}

/* Whether to build the own variant now, in place of using `other`. Else it may be ordered. A program that times a few
 * large launches of one kernel gets their own at once. */
static bool is_own_due(const chooser *c, const clpad_twin *other, clpad_twin **own) {
    uint64_t launches = c->checked->twin_launches;
    bool is_worth_it = repays_own_twin(c);
    if (*own) return is_order_due(c, other, *own);
    if (!clpad_has_builders(c->checked->state) || (launches < FEW_LAUNCHES && !is_stand_in(other))) return is_worth_it;
    if (!is_worth_it || !launches) return false;
    if (bind_as(c, c->own) || !(*own = add_bound(c, c->own))) return false;
    (*own)->order.launch = launches;
    return !clpad_order_twin(c->checked->state, c->checked->plan, (*own)->variant, c->room, &(*own)->order.key);
}

static clpad_twin *choose(chooser *c, bool is_exact) {
    clpad_checked_kernel *checked = c->checked;
    clpad_twin *own = bind_own(c, is_exact), *other = NULL;
    c->choice.does_more = c->own.spares;
    if (c->choice.refusal || (own && own->is_built)) return own;
    if (checked->state->driver.facts.builders && !checked->catalog.is_open)
        clpad_catalog_open(&checked->catalog, checked->state, checked->source, checked->name);
    if (!is_exact && !is_cached(c)) {
        if (!(other = find_other(c))) other = build_stand_in(c);
        if (c->choice.is_revised) return NULL;
        if (other && is_own_due(c, other, &own)) other = NULL;
        bind_as(c, other ? other->traits : c->own);
    }
    c->choice.does_more |= other != NULL;
    return other ? other : build(c, own ? own : add_bound(c, c->own));
}

/* One that fails to build with room may fit as it is. */
clpad_chosen_twin clpad_choose_twin(const clpad_launch *launch, const clpad_launch_facts *facts, bool is_exact,
                                    clpad_binding *binding) {
    clpad_text room = {0};
    bool is_tuned = (binding->shadow_bytes || binding->has_static_shadow) && !facts->rehearsal &&
                    clpad_has_builders(launch->checked->state) && launch->checked->twin_launches >= SOME_LAUNCHES;
    bool needs_room = clpad_make_room(launch, is_tuned, &room);
    chooser c = {launch,
                 launch->checked,
                 facts,
                 binding,
                 clpad_text_string(&room),
                 needs_room,
                 .own.is_rehearsed = facts->rehearsal};
    c.choice.twin = choose(&c, is_exact);
    if (room.length && c.choice.twin && !c.choice.twin->kernel) {
        c.room = "", c.needs_room = false;
        if (!bind_as(&c, c.own)) c.choice.twin = choose(&c, is_exact);
    }
    clpad_text_free(&room);
    return c.choice;
}
