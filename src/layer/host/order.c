#include "layer/host/order.h"

#include "base/map.h"
#include "layer/host/lock.h"
#include "layer/host/words.h"
#include "layer/state/event.h"
#include "layer/state/queue.h"

#include <stdlib.h>

enum { MOST_LANES = 1024 };

typedef struct {
    clpad_moment *all;  /* the end of all its commands so far */
    clpad_moment *gate; /* which its next command waits for */
} queue_order;

_Atomic bool clpad_order_is_in_doubt;
static clpad_clock known, everything;
static clpad_map events, queues;
static clpad_moment *first_held, **held_end = &first_held;

static clpad_moment *make_moment(void) {
    clpad_moment *moment = clpad_host_allocate(1, sizeof *moment);
    return clpad_moment_retain(moment);
}

clpad_moment *clpad_moment_begin(void) {
    clpad_moment *moment = make_moment();
    if (!moment) return NULL;
    moment->is_command = true;
    clpad_clock_join(&moment->clock, &known, false);
    return moment;
}

clpad_moment *clpad_moment_retain(clpad_moment *moment) {
    if (moment) moment->references++;
    return moment;
}

/* One that still waits is on the list of those held, and so is not freed. */
void clpad_moment_release(clpad_moment *moment) {
    if (!moment || --moment->references) return;
    clpad_clock_free(&moment->clock);
    free(moment);
}

static void replace(clpad_moment **place, clpad_moment *moment) {
    clpad_moment_retain(moment);
    clpad_moment_release(*place);
    *place = moment;
}

/* The first lane whose last command lies before this one; else the count of lanes. */
static size_t find_lane(const clpad_clock *clock, clpad_standing enough) {
    size_t lane = 0;
    while (lane < everything.count &&
           clpad_clock_standing(clock, (clpad_stamp){lane, everything.lanes[lane].ordered}) < enough)
        lane++;
    return lane;
}

/* Sharing a lane without being ordered only hides faults. */
static void lay_in_lane(clpad_moment *moment) {
    size_t lane = find_lane(&moment->clock, CLPAD_ORDERED);
    if (lane == MOST_LANES) lane = find_lane(&moment->clock, CLPAD_ONLY_POLLED);
    if (lane == MOST_LANES) {
        lane--;
        clpad_tell_gap("missing-dependency", "more than 1024 commands could run at once");
    }
    moment->stamp = (clpad_stamp){lane, lane < everything.count ? everything.lanes[lane].ordered + 1 : 1};
    clpad_clock_include(&everything, moment->stamp);
    clpad_clock_include(&moment->clock, moment->stamp);
}

/* False if it must go on waiting. */
static bool settle(clpad_moment *moment, bool runs) {
    for (; moment->wait_count; moment->wait_count--) {
        clpad_moment *earlier = moment->waits[moment->wait_count - 1];
        if (!earlier->is_settled) return false;
        clpad_clock_join(&moment->clock, &earlier->clock, false);
        clpad_moment_release(earlier);
    }
    free(moment->waits);
    moment->waits = NULL;
    moment->is_settled = true;
    if (moment->is_command) lay_in_lane(moment);
    if (moment->on_settling) moment->on_settling(moment, moment->user, runs);
    return true;
}

static void settle_or_hold(clpad_moment *moment) {
    if (settle(moment, true)) return;
    *held_end = clpad_moment_retain(moment);
    held_end = &moment->next_held;
}

/* `most` is how many it may come to wait for. With 0, it only learns from one that is settled. */
static void wait_for(clpad_moment *moment, clpad_moment *earlier, size_t most) {
    if (!earlier) return;
    if (earlier->is_settled)
        clpad_clock_join(&moment->clock, &earlier->clock, false);
    else if (most && (moment->waits || (moment->waits = clpad_host_allocate(most, sizeof(clpad_moment *)))))
        moment->waits[moment->wait_count++] = clpad_moment_retain(earlier);
}

static clpad_key key_of_event(const clpad_event_record *event) {
    return event->queue_serial ? (clpad_key){event->number, event->queue_serial}
                               : (clpad_key){event->tracked.serial, 0};
}

/* An event that the layer does not know may stand for anything. */
static void wait_for_event(clpad_moment *moment, cl_event handle, size_t most) {
    clpad_event_record event;
    bool has_record = clpad_copy_record(CLPAD_EVENT, handle, &event, sizeof event);
    clpad_moment *earlier = has_record ? clpad_map_get(&events, key_of_event(&event)) : NULL;
    wait_for(moment, earlier, most);
    if (!earlier) clpad_clock_join(&moment->clock, &everything, false);
}

static void keep(clpad_key key, clpad_moment *moment) {
    if (clpad_map_put(&events, key, moment))
        clpad_moment_retain(moment);
    else
        clpad_host_give_up();
}

static void add_to_all(queue_order *queue, clpad_moment *moment) {
    clpad_moment *all = make_moment();
    if (!all) return;
    wait_for(all, queue->all, 2);
    wait_for(all, moment, 2);
    settle_or_hold(all);
    replace(&queue->all, all);
    clpad_moment_release(all);
}

void clpad_order_foresee(clpad_moment *moment, const clpad_command *c, const clpad_queue_record *record) {
    const queue_order *queue = clpad_map_get(&queues, clpad_key_of(record->serial));
    if (queue) wait_for(moment, record->is_in_order ? queue->all : queue->gate, 0);
    for (cl_uint i = 0; c->waits && i < c->wait_count; i++) wait_for_event(moment, c->waits[i], 0);
}

void clpad_order_enqueue(clpad_moment *moment, const clpad_command *c, bool is_in_order) {
    queue_order none = {0}, *queue = clpad_map_get(&queues, clpad_key_of(c->queue_serial));
    if (!queue) queue = &none;
    bool is_barrier = c->type == CL_COMMAND_BARRIER;
    bool follows_all = is_in_order || (!c->wait_count && (is_barrier || c->type == CL_COMMAND_MARKER));
    size_t most = (size_t)c->wait_count + 1;
    wait_for(moment, follows_all ? queue->all : queue->gate, most);
    for (cl_uint i = 0; c->waits && i < c->wait_count; i++) wait_for_event(moment, c->waits[i], most);
    settle_or_hold(moment);
    if (queue == &none) return;
    if (follows_all)
        replace(&queue->all, moment);
    else
        add_to_all(queue, moment);
    if (is_barrier) replace(&queue->gate, moment);
    clpad_event_record event;
    if (c->event && clpad_copy_record(CLPAD_EVENT, *c->event, &event, sizeof event)) keep(key_of_event(&event), moment);
    if (c->blocking && moment->is_settled) clpad_clock_join(&known, &moment->clock, false);
}

void clpad_order_learn(const clpad_completion *list, size_t count, clpad_tidings how) {
    for (const clpad_completion *done = list; done < list + count; done++) {
        const queue_order *queue = done->is_all ? clpad_map_get(&queues, clpad_key_of(done->queue_serial)) : NULL;
        const clpad_moment *moment =
            queue ? queue->all : clpad_map_get(&events, (clpad_key){done->last, done->queue_serial});
        if (moment && moment->is_settled) clpad_clock_join(&known, &moment->clock, how == CLPAD_POLLED);
    }
}

const clpad_clock *clpad_order_known(void) { return &known; }

void clpad_order_made(const clpad_tracked *record) {
    const clpad_event_record *event = (const void *)record;
    if (record->kind == CLPAD_EVENT && event->type == CL_COMMAND_USER) {
        clpad_moment *moment = make_moment();
        if (moment) keep(key_of_event(event), moment);
        clpad_moment_release(moment);
    } else if (record->kind == CLPAD_QUEUE) {
        queue_order *queue = clpad_host_allocate(1, sizeof *queue);
        if (queue && !clpad_map_put(&queues, clpad_key_of(((const clpad_queue_record *)record)->serial), queue))
            free(queue), clpad_host_give_up();
    }
}

void clpad_order_released(const clpad_tracked *record) {
    if (record->kind == CLPAD_EVENT) {
        clpad_key key = key_of_event((const void *)record);
        clpad_moment_release(clpad_map_get(&events, key));
        clpad_map_remove(&events, key);
    } else if (record->kind == CLPAD_QUEUE) {
        clpad_key key = clpad_key_of(((const clpad_queue_record *)record)->serial);
        queue_order *queue = clpad_map_get(&queues, key);
        if (queue) clpad_moment_release(queue->all), clpad_moment_release(queue->gate);
        clpad_map_remove(&queues, key);
        free(queue);
    }
}

/* A moment waits only for those before it in the list, so one pass is enough. */
void clpad_order_signalled(const clpad_tracked *event, cl_int status) {
    clpad_moment *own = clpad_map_get(&events, key_of_event((const void *)event));
    if (!own || own->is_settled || own->is_command) return;
    clpad_clock_join(&own->clock, &known, false);
    own->is_settled = true;
    held_end = &first_held;
    for (clpad_moment *moment; (moment = *held_end);) {
        if (!settle(moment, status == CL_COMPLETE)) {
            held_end = &moment->next_held;
            continue;
        }
        *held_end = moment->next_held;
        clpad_moment_release(moment);
    }
}
