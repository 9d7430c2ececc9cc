#include "layer/launch/aftermath.h"

#include "base/files.h"
#include "layer/capture/save.h"
#include "layer/launch/waiting.h"
#include "layer/settings.h"
#include "layer/tell.h"
#include "report/kinds.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void clpad_aftermath_prepare(const clpad_launch *l) {
    clpad_aftermath *a = l->aftermath;
    if (!a || a->was_tried || !clpad_settings.capture || l->checked->is_captured) return;
    a->was_tried = true;
    if (!clpad_await_turn(l)) return;
    a->trouble = clpad_snapshot_take(&a->snapshot, l->kernel, l->checked->plan, l->checked->state->queue);
    for (size_t d = 0; d < l->dimensions; d++)
        a->range[d] = (clpad_captured_axis){l->global[d], l->local ? l->local[d] : 0, l->offset ? l->offset[d] : 0};
    clpad_capture *c = &a->snapshot.capture;
    c->range = a->range, c->dimensions = l->dimensions, c->launch = l->checked->calls;
}

void clpad_aftermath_follow(const clpad_launch *l, clpad_pending *pending, cl_event event) {
    if (!l->aftermath) return;
    clpad_next.clRetainEvent(l->aftermath->event = event);
    l->aftermath->faults = clpad_pending_claim_faults(pending);
}

static bool describe(clpad_snapshot *s, const clpad_checked_kernel *checked, const clpad_faults *faults) {
    clpad_capture *c = &s->capture;
    const json_t *units = json_object_get(checked->source->record, "units");
    c->unit_count = json_array_size(units), c->check_count = json_array_size(clpad_settings.checks);
    clpad_captured_unit *options = clpad_arena_alloc(&s->arena, c->unit_count + 1, sizeof *options);
    clpad_captured_check *checks = clpad_arena_alloc(&s->arena, c->check_count + 1, sizeof *checks);
    c->version = CLPAD_CAPTURE_VERSION, c->lockstep = (unsigned)clpad_settings.lockstep;
    c->kernel = checked->name, c->units = options, c->checks = checks;
    c->findings = faults->at, c->finding_count = faults->count;
    c->device = clpad_arena_take(&s->arena, clpad_device_string(checked->state->device, CL_DEVICE_NAME));
    c->link_options =
        clpad_arena_take(&s->arena, clpad_json_read_string(json_object_get(checked->source->record, "link_options")));
    bool good = options && checks && c->link_options;
    for (size_t i = 0; good && i < c->check_count; i++)
        checks[i].name = json_string_value(json_array_get(clpad_settings.checks, i));
    for (size_t i = 0; good && i < c->unit_count; i++) {
        options[i].options =
            clpad_arena_take(&s->arena, clpad_json_read_string(json_object_get(json_array_get(units, i), "options")));
        good = options[i].options;
    }
    return good;
}

/* Returns its folder, or NULL and why not. */
static char *save(clpad_aftermath *a, clpad_checked_kernel *checked, const char **trouble) {
    clpad_inquiry inquiry;
    clpad_inquiry_begin_with(&inquiry, checked->state, checked->source, json_pack("{ss}", "action", "preprocess"));
    while (clpad_inquiry_revise(&inquiry)) continue;
    const json_t *sources = json_object_get(inquiry.reply, "sources");
    errno = ENOMEM;
    char *folder = sources && describe(&a->snapshot, checked, a->faults)
                       ? clpad_capture_save(&a->snapshot, sources, clpad_settings.capture)
                       : NULL;
    *trouble = sources ? strerrordesc_np(errno) : "its source could not be preprocessed again";
    clpad_inquiry_end(&inquiry);
    return folder;
}

static void capture(clpad_aftermath *a, clpad_checked_kernel *checked) {
    const char *trouble = a->trouble;
    char *folder = trouble ? NULL : save(a, checked, &trouble);
    const char *shown = folder ? clpad_relative_path(folder, clpad_settings.directory) : NULL;
    uint64_t number = a->snapshot.capture.launch;
    char *message = folder ? clpad_format("launch %" PRIu64 " is saved in '%s', for 'clpad replay'", number, shown)
                           : clpad_format("launch %" PRIu64 " could not be saved: %s", number, trouble);
    clpad_tell(&(clpad_finding){.kind = CLPAD_KIND_CAPTURE,
                                .severity = CLPAD_NOTE,
                                .kernel = checked->name,
                                .message = message,
                                .site = folder,
                                .fields = {{"folder", shown, 0}},
                                .field_count = folder != NULL});
    if (!folder) checked->is_captured = false;
    free(message);
    free(folder);
}

void clpad_aftermath_conclude(const clpad_launch *l) {
    clpad_aftermath *a = l->aftermath;
    if (!a) return;
    bool is_over = a->event && clpad_await(l->queue, a->event);
    if (is_over) clpad_harvest();
    if (a->event) clpad_next.clReleaseEvent(a->event);
    if (is_over && a->faults && a->faults->count && a->snapshot.capture.launch &&
        !atomic_exchange(&l->checked->is_captured, true))
        capture(a, l->checked);
    clpad_faults_release(a->faults);
    clpad_snapshot_free(&a->snapshot);
}
