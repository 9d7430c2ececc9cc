#include "layer/host/verdict.h"

#include "layer/host/lock.h"
#include "layer/host/order.h"
#include "layer/tell.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct clpad_suspect {
    struct clpad_suspect *next;
    clpad_touch *touches[2];
    clpad_standing standing;
} suspect;

typedef struct {
    bool writes[2]; /* the first and the second */
    clpad_span span;
    clpad_severity severity;
} collision;

/* A kernel that may be anywhere in some memory is in the way of a command that is everywhere in it. */
static clpad_severity weigh(const clpad_touch *a, bool a_writes, const clpad_touch *b, bool b_writes) {
    if (a->certainty[a_writes] > b->certainty[b_writes]) return weigh(b, b_writes, a, a_writes);
    clpad_certainty surer = a->certainty[a_writes], vaguer = b->certainty[b_writes];
    if (vaguer <= CLPAD_BOUNDED) return vaguer == CLPAD_EXACT ? CLPAD_ERROR : CLPAD_WARNING;
    return vaguer == CLPAD_GUESSED && surer <= CLPAD_BOUNDED &&
                   clpad_bytes_cover(&a->bytes[a_writes], &b->bytes[b_writes])
               ? CLPAD_WARNING
               : CLPAD_NOTE;
}

static collision find_worst(const suspect *s) {
    static const bool ways[][2] = {{true, false}, {false, true}, {true, true}};
    collision worst = {0};
    for (size_t i = 0; i < CLPAD_COUNT_OF(ways); i++) {
        const bool *writes = ways[i];
        collision c = {{writes[0], writes[1]},
                       clpad_touches_share(s->touches[0], writes[0], s->touches[1], writes[1]),
                       weigh(s->touches[0], writes[0], s->touches[1], writes[1])};
        if (c.span.end && (!worst.span.end || c.severity < worst.severity)) worst = c;
    }
    return worst;
}

static const char *verb(const clpad_touch *touch, bool writes) {
    static const char *const verbs[2][2] = {{"reads", "writes"}, {"may read", "may write"}};
    return touch->type == CL_COMMAND_SVM_FREE ? "frees" : verbs[touch->certainty[writes] != CLPAD_EXACT][writes];
}

static void describe(const suspect *s, const collision *c, const char *const names[2], clpad_text *message,
                     clpad_text *detail) {
    clpad_text_printf(message, "%s%s %s ", c->severity == CLPAD_NOTE ? "not fully checked: " : "", names[1],
                      verb(s->touches[1], c->writes[1]));
    clpad_area_name(message, &s->touches[1]->area, c->span);
    clpad_text_printf(message, ", which %s %s, and %s", names[0], verb(s->touches[0], c->writes[0]),
                      s->standing == CLPAD_ONLY_POLLED ? "only a look at an event's status orders them"
                                                       : "nothing orders them");
    for (size_t i = 0; i < 2; i++)
        clpad_text_printf(detail, "%s: command %" PRIu64 " of queue %" PRIu64 ", %s", i ? "\nsecond" : "first",
                          s->touches[i]->number, s->touches[i]->queue, names[i]);
    if (clpad_order_is_in_doubt) clpad_text_puts(detail, "\nan extension that clpad cannot follow may order them");
}

static void report(const suspect *s, const collision *c) {
    clpad_touch *first = s->touches[0], *second = s->touches[1];
    clpad_text texts[5] = {0}, *message = texts + 2, *detail = texts + 3, *site = texts + 4;
    clpad_touch_name(&texts[0], first);
    clpad_touch_name(&texts[1], second);
    const char *const names[] = {clpad_text_string(&texts[0]), clpad_text_string(&texts[1])};
    describe(s, c, names, message, detail);
    bool may_be_atomics =
        first->atomics[c->writes[0]] && second->atomics[c->writes[1]] && first->device == second->device;
    if (may_be_atomics) clpad_text_puts(detail, "\nthat is right if both use only atomics on these bytes");
    bool is_forgivable = may_be_atomics || s->standing == CLPAD_ONLY_POLLED || clpad_order_is_in_doubt ||
                         second->area.flags & CL_MEM_SVM_ATOMICS;
    clpad_severity severity = c->severity == CLPAD_ERROR && is_forgivable ? CLPAD_WARNING : c->severity;
    clpad_text_printf(site, "%s %s %" PRIu64 " %d", names[0], names[1], second->area.whole_size, severity);
    const clpad_touch *named = s->touches[second->kernel != NULL];
    clpad_finding finding = {
        .kind = "missing-dependency",
        .severity = severity,
        .kernel = named->kernel ? named->kernel->name : NULL,
        .place = clpad_portrait_place(named->kernel, named->argument, c->writes[named == second]),
        .message = message->failed ? NULL : message->data,
        .detail = clpad_text_string(detail),
        .site = clpad_text_string(site),
        .fix = s->standing == CLPAD_ONLY_POLLED
                   ? "call clWaitForEvents once the event is complete, or put it in the second's wait list"
               : first->queue == second->queue
                   ? "the queue is out of order: put the first's event in the second's wait list, or a barrier between "
                     "them"
                   : "put the first's event in the second's wait list, or wait for the first on the host",
        .fields = {{"first", names[0], 0},
                   {"second", names[1], 0},
                   {"first_queue", NULL, (int64_t)first->queue},
                   {"first_command", NULL, (int64_t)first->number},
                   {"second_queue", NULL, (int64_t)second->queue},
                   {"second_command", NULL, (int64_t)second->number},
                   {"offset", NULL, (int64_t)c->span.begin},
                   {"object_size", NULL, (int64_t)second->area.whole_size}},
        .field_count = second->area.whole ? 8 : 6};
    if (named == second) finding.remarks[0].place = clpad_portrait_place(first->kernel, first->argument, c->writes[0]);
    finding.remarks[0].message = c->writes[0] ? "the first writes here" : "the first reads here";
    finding.remark_count = finding.remarks[0].place.file != NULL;
    clpad_tell(&finding);
    for (size_t i = 0; i < CLPAD_COUNT_OF(texts); i++) clpad_text_free(&texts[i]);
}

void clpad_judge_pair(clpad_touch *first, clpad_touch *second, clpad_standing standing) {
    suspect now = {NULL, {first, second}, standing};
    clpad_touch *awaited = second->is_awaited ? second : first->is_awaited ? first : NULL;
    if (!awaited) {
        collision worst = find_worst(&now);
        bool is_worth_it = worst.span.end && (worst.severity != CLPAD_NOTE || standing == CLPAD_UNORDERED);
        if (is_worth_it && !clpad_host_has_given_up) report(&now, &worst);
        return;
    }
    suspect *later = clpad_host_allocate(1, sizeof *later);
    if (!later) return;
    *later = (suspect){awaited->suspects, {clpad_touch_retain(first), clpad_touch_retain(second)}, standing};
    awaited->suspects = later;
}

void clpad_judge_suspects(clpad_touch *touch) {
    for (suspect *s; (s = touch->suspects); free(s)) {
        touch->suspects = s->next;
        clpad_judge_pair(s->touches[0], s->touches[1], s->standing);
        clpad_touch_release(s->touches[0]);
        clpad_touch_release(s->touches[1]);
    }
}
