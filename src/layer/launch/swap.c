/* Launches a twin in place of the application's kernel: binds the plan to this launch, picks the twin, gives it
 * the application's arguments and its own, and leaves it to be harvested. A twin needs more registers and local
 * memory than its original, so it is tried with fewer of each before the launch is given up as unchecked.
 * A launch that a proof or an earlier verdict shows to be clean runs the original. */
#include "layer/launch/swap.h"

#include "base/zeros.h"
#include "checks/reuse/host.h"
#include "layer/launch/aftermath.h"
#include "layer/launch/arguments.h"
#include "layer/launch/boxes.h"
#include "layer/launch/choice.h"
#include "layer/launch/editions.h"
#include "layer/launch/extras.h"
#include "layer/launch/group.h"
#include "layer/launch/homes.h"
#include "layer/launch/local_memory.h"
#include "layer/launch/pending.h"
#include "layer/launch/rehearsals.h"
#include "layer/launch/scene.h"
#include "layer/settings.h"
#include "layer/state/memory.h"
#include "layer/state/observer.h"
#include "layer/state/svm.h"
#include "layer/tell.h"
#include "report/kinds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEW_DOUBTS = 16, /* which pass without a pause */
    FEW_LEANS = 8,   /* each costs a read of its log, and after these a kernel gets no more verdicts */
};

typedef enum { LAUNCHED, REFUSED, REVISED, HOPELESS } outcome;

typedef struct {
    const clpad_launch *launch;
    clpad_checked_kernel *checked;
    clpad_device_state *state;
    clpad_text *reason;
    clpad_extent *extents;
    clpad_launch_facts facts;
    size_t group_size;      /* 0 if the driver chooses */
    clpad_binding *binding; /* which is large, and not set before the plan is bound */
    clpad_watch *watch;     /* NULL unless the host's calls are checked */
    uint64_t *svm;
    clpad_loan *loan;    /* NULL unless buffers' bytes are followed */
    bool is_followed;    /* it has had a loan */
    bool is_exact;       /* it takes only a twin of its own variant */
    bool has_other_twin; /* the last try did not */
    cl_mem home;
    clpad_extras extras;
    uint64_t layout, editions, verdict_key; /* the last 0 for none */
    cl_int error;                           /* of the last try to launch */
} swap;

CLPAD_PRINTF(3, 4) static outcome give_up(swap *s, outcome result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clpad_text_free(s->reason);
    clpad_text_vprintf(s->reason, format, arguments);
    va_end(arguments);
    return result;
}

static bool measure(const swap *s, const clpad_object *object, const clpad_argument_record *argument,
                    clpad_extent *extent) {
    void *pointer = clpad_argument_pointer(argument);
    *extent = (clpad_extent){.mode = object->opaque ? clpad_mode_of_argument(object, argument) : 0};
    if (object->space == CLPAD_SPACE_LOCAL) {
        extent->size = argument->size;
    } else if (object->space == CLPAD_SPACE_NONE) {
        if (argument->form == CLPAD_BYTES && argument->size && argument->size <= sizeof extent->value)
            memcpy(&extent->value, argument->bytes, argument->size);
    } else if (pointer && argument->form == CLPAD_SVM) {
        clpad_allocation whole;
        bool found = clpad_svm_find(s->launch->kernel->program->context, pointer, &whole);
        *extent = (clpad_extent){.size = whole.size,
                                 .before = (uintptr_t)pointer - whole.address,
                                 .address = (uintptr_t)pointer,
                                 .start = whole.address};
        return found;
    } else if (pointer) {
        /* A driver may use the host's own memory where it lies. If it will not say, no alignment is certain. */
        clpad_memory_record m;
        if (!clpad_memory_measure(pointer, &m)) return false;
        *extent = (clpad_extent){.size = m.size - m.spare,
                                 .address = (uintptr_t)m.host,
                                 .whole = clpad_memory_root(&m),
                                 .start = m.root_offset};
        if (m.host) extent->whole = 0, extent->start = extent->address;
    }
    return true;
}

static bool measure_arguments(swap *s) {
    const clpad_kernel_record *kernel = s->launch->kernel;
    const clpad_twin_plan *plan = s->checked->plan;
    if (plan->argument_count != kernel->argument_count)
        return give_up(s, HOPELESS, "the front end and the driver disagree on its arguments"), false;
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        const char *name = plan->objects[i].name;
        if (kernel->arguments[i].form == CLPAD_FOREIGN)
            return give_up(s, HOPELESS, "argument '%s' was set through an extension", name), false;
        if (!measure(s, &plan->objects[i], &kernel->arguments[i], &s->extents[i]))
            return give_up(s, HOPELESS, "the size of the memory behind argument '%s' is unknown", name), false;
    }
    bool failed = false;
    if (plan->follows_pointers && !s->svm) s->svm = clpad_svm_list(kernel->program->context, &failed);
    if (failed) give_up(s, HOPELESS, "out of memory");
    return !failed;
}

static void gather_facts(swap *s) {
    const clpad_launch *l = s->launch;
    uint64_t used = clpad_local_padded(l, s->checked->static_local);
    s->facts = (clpad_launch_facts){.arguments = s->extents,
                                    .group_count = 1,
                                    .number = s->checked->launches + 1,
                                    .sub_group_size = clpad_sub_group_size(l, l->handle),
                                    .stamp_room = s->state->largest_buffer,
                                    .svm = s->svm,
                                    .memory = s->checked->memory,
                                    .has_long_atomics = s->state->has_long_atomics};
    s->group_size = clpad_launch_group_size(l);
    for (cl_uint d = 0; d < 3; d++) {
        size_t global = d < l->dimensions ? l->global[d] : 1, local = l->local && d < l->dimensions ? l->local[d] : 1;
        s->facts.local_size[d] = l->local ? local : 0;
        s->facts.global_size[d] = global;
        s->facts.global_offset[d] = l->offset && d < l->dimensions ? l->offset[d] : 0;
        if (__builtin_mul_overflow(s->facts.group_count, (global - 1) / local + 1, &s->facts.group_count))
            s->facts.group_count = UINT64_MAX;
    }
    /* A stray write that is not dropped would land in a shadow beside it. */
    if (l->kernel->drops_faults)
        clpad_leave_room(&s->facts, s->checked->static_local, used, s->state->local_size,
                         s->state->driver.facts.likely_static_limit);
    s->facts.slots = clpad_resident_groups(s->state->compute_units, &s->state->driver.facts, s->group_size, used);
}

static void prepare_watch(swap *s) {
    clpad_checked_kernel *checked = s->checked;
    if (!s->launch->deed) return;
    if (!checked->portrait) checked->portrait = clpad_portrait_make(checked->name, checked->source, checked->plan);
    if (!checked->portrait) return;
    s->watch = clpad_watch_prepare(s->launch->deed, s->launch->kernel, checked->portrait, checked->plan, &s->facts);
}

static bool is_watched(const swap *s) { return s->facts.watch_bytes && s->binding->takes_watch; }

static cl_int copy_arguments(const clpad_kernel_record *from, cl_kernel to) {
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; !error && i < from->argument_count; i++) {
        const clpad_argument_record *a = &from->arguments[i];
        error = a->form == CLPAD_SVM
                    ? (a->setter ? a->setter : clpad_next.clSetKernelArgSVMPointer)(to, i, *(void **)a->bytes)
                    : clpad_next.clSetKernelArg(to, i, a->size, a->form == CLPAD_BYTES ? a->bytes : NULL);
    }
    for (const clpad_exec_info *info = from->exec_infos; !error && info; info = info->next)
        error = clpad_next.clSetKernelExecInfo(to, info->name, info->size, info->value);
    return error;
}

/* Execution info cannot be taken back, and NVIDIA refuses a buffer where a kernel object has had an SVM pointer. So
 * neither may stick to an object that other launches share. */
static bool needs_own_object(const clpad_kernel_record *kernel) {
    for (cl_uint i = 0; i < kernel->argument_count; i++)
        if (kernel->arguments[i].form == CLPAD_SVM) return true;
    return kernel->exec_infos != NULL;
}

static cl_int start(swap *s, const clpad_twin *twin, cl_event *event) {
    bool own = needs_own_object(s->launch->kernel);
    cl_int error = CL_SUCCESS;
    cl_kernel kernel = own ? clpad_next.clCreateKernel(twin->program, s->checked->name, &error) : twin->kernel;
    if (!error) error = copy_arguments(s->launch->kernel, kernel);
    if (!error) error = clpad_extras_set(&s->extras, kernel);
    if (!error) error = clpad_extras_launch(&s->extras, kernel, event);
    if (own && kernel) clpad_next.clReleaseKernel(kernel);
    return error;
}

static void describe(const swap *s) {
    clpad_text table = {0};
    uint64_t bytes = clpad_twin_lay_out(s->checked->plan, s->extents, &table);
    uint64_t units = s->state->compute_units;
    uint64_t limit = clpad_settings.local_mem_size ? clpad_settings.local_mem_size : s->state->local_size;
    char *site = clpad_format("%zu %" PRIu64 " %s", s->group_size, s->facts.slots, clpad_text_string(&table));
    clpad_tell(&(clpad_finding){.kind = CLPAD_KIND_KERNEL,
                                .severity = CLPAD_NOTE,
                                .kernel = s->checked->name,
                                .place = clpad_checked_kernel_place(s->checked, NULL),
                                .message = table.failed ? NULL : site,
                                .detail = clpad_text_string(&table),
                                .site = site,
                                .fields = {{"group_size", NULL, (int64_t)s->group_size},
                                           {"local_bytes", NULL, (int64_t)bytes},
                                           {"local_limit", NULL, (int64_t)limit},
                                           {"groups_per_unit", NULL, (int64_t)(s->facts.slots / (units ? units : 1))}},
                                .field_count = 4});
    clpad_text_free(&table);
    free(site);
}

/* The kernel has been enqueued. `event` is a twin's. Returns the watch if there is one to read. */
static clpad_watch *commit(swap *s, cl_event event) {
    *s->launch->is_followed = s->is_followed;
    s->checked->launches++;
    if (clpad_settings.describes_kernels) describe(s);
    clpad_watch *watch = s->watch ? clpad_watch_commit(s->watch, s->launch->deed, event && is_watched(s)) : NULL;
    s->watch = NULL;
    return watch;
}

static outcome launch_twin(swap *s, clpad_twin *twin) {
    clpad_pending *pending = clpad_pending_reserve();
    if (!pending) return give_up(s, HOPELESS, "too many launches were waiting at once");
    cl_event event = NULL;
    clpad_aftermath_prepare(s->launch);
    if (s->checked->leaning_launches >= FEW_LEANS) s->verdict_key = 0;
    s->extras = (clpad_extras){
        .launch = s->launch, .binding = s->binding, .loan = s->loan, .home = s->home, .seeks_verdict = s->verdict_key};
    cl_int shortage = *s->binding->gap && !clpad_pending_note_gap(pending, s->binding->gap)
                          ? CL_OUT_OF_HOST_MEMORY
                          : clpad_extras_borrow(&s->extras, is_watched(s) ? s->watch : NULL, s->svm);
    cl_int error = shortage ? shortage : start(s, twin, &event);
    clpad_log *log = s->extras.log;
    clpad_extras_return(&s->extras, error ? NULL : event);
    s->error = error;
    if (error) {
        clpad_pending_cancel(pending);
        return give_up(s, REFUSED,
                       shortage ? "there was no memory for its checks (%s)"
                                : "the driver refused its checked form (%s)",
                       clpad_opencl_error_name(error));
    }
    if (s->launch->event) {
        clpad_next.clRetainEvent(event);
        *s->launch->event = event;
    }
    clpad_pending_set_scene(pending, clpad_scene_take(s->launch));
    clpad_aftermath_follow(s->launch, pending, event);
    if (s->verdict_key && !s->checked->verdicts) s->checked->verdicts = clpad_verdicts_make();
    if (s->checked->verdicts) clpad_pending_seek_verdict(pending, s->verdict_key);
    if (s->loan && clpad_loan_settle(s->loan, s->launch->queue, event))
        clpad_pending_keep_loan(pending, s->loan), s->loan = NULL;
    clpad_pending_submit(pending, s->checked, log, commit(s, event), event,
                         !twin->has_run && s->state->driver.facts.is_cpu);
    twin->has_run = true;
    s->checked->twin_launches++;
    return LAUNCHED;
}

/* For a launch that is known to be clean; `how` is its count. */
static outcome launch_original(swap *s, clpad_record how) {
    s->error = clpad_launch_enqueue(s->launch, s->launch->handle, s->launch->event);
    if (s->error) return give_up(s, HOPELESS, "the driver refused it at first (%s)", clpad_opencl_error_name(s->error));
    if (s->loan && how == CLPAD_RECORD_PROVED) clpad_loan_settle(s->loan, s->launch->queue, NULL);
    commit(s, NULL);
    if (how == CLPAD_RECORD_REUSED && clpad_editions_digest(s->launch) != s->editions)
        clpad_count_unchecked(s->checked->name, clpad_checked_kernel_place(s->checked, NULL),
                              "another thread wrote to its buffers just as it was taken for a repeat",
                              "use --no-reuse");
    else
        clpad_count_often(&s->checked->counters, how, s->checked->name, 1);
    return LAUNCHED;
}

static outcome attempt(swap *s) {
    if (clpad_settings.trusts_proofs) s->facts.rehearsal = clpad_rehearsal_for(s->checked, &s->facts);
    const clpad_twin_plan *plan = s->checked->plan;
    if (clpad_boxes_hold(s->checked->boxes, plan, &s->facts, s->layout)) return launch_original(s, CLPAD_RECORD_PROVED);
    const char *refusal = clpad_twin_bind(plan, &s->facts, s->binding);
    if (refusal) return give_up(s, HOPELESS, "%s", refusal);
    if (clpad_settings.trusts_proofs && clpad_checked_kernel_is_confirmed(s->checked) &&
        clpad_launch_is_proved(plan, &s->facts, s->binding)) {
        clpad_boxes_add(&s->checked->boxes, plan, &s->facts, s->layout);
        return launch_original(s, CLPAD_RECORD_PROVED);
    }
    clpad_chosen_twin choice = clpad_choose_twin(s->launch, &s->facts, s->is_exact, s->binding);
    clpad_twin *twin = choice.twin;
    s->has_other_twin = choice.does_more;
    if (choice.is_revised) return REVISED;
    if (choice.refusal) return give_up(s, HOPELESS, "%s", choice.refusal);
    if (!twin || !twin->kernel)
        return give_up(s, REFUSED, "%s", twin && twin->failure ? twin->failure : "out of memory");
    if (clpad_sub_group_size(s->launch, twin->kernel) != s->facts.sub_group_size)
        return give_up(s, REFUSED, "the driver gives its checked form sub-groups of another size");
    /* Not every driver would refuse this. */
    if (s->binding->shadow_bytes &&
        clpad_local_padded(s->launch, twin->static_local) + s->binding->shadow_bytes > s->state->local_size)
        return give_up(s, REFUSED, "there is no local memory left for its checks");
    clpad_text_free(s->reason);
    if (plan->home_bytes && !(s->home = clpad_home_for(s->launch, twin, s->reason))) return HOPELESS;
    return launch_twin(s, twin);
}

static outcome attempt_with_less(swap *s) {
    clpad_loan_take_maps(s->loan, s->state->device);
    s->facts.has_maps = clpad_loan_has_maps(s->loan);
    if (s->facts.has_maps) s->state->has_met_maps = true;
    s->facts.reads_maps = clpad_loan_reads_maps(s->loan);
    s->is_exact = clpad_settings.checks_buffers && !s->loan;
    outcome result = attempt(s);
    if (result == REFUSED && s->has_other_twin) {
        s->is_exact = true;
        result = attempt(s);
    }
    if (result == REFUSED && clpad_made_room_after(s->error)) result = attempt(s);
    if (result == REFUSED && s->binding->stamp_bytes && clpad_is_shortage(s->error)) {
        clpad_made_room_after(s->error);
        s->facts.stamp_room = 0;
        result = attempt(s);
    }
    if (result == REFUSED && (s->binding->shadow_bytes || s->binding->has_static_shadow)) {
        s->facts.local_room = s->facts.static_room = 0;
        result = attempt(s);
    }
    if (result == REFUSED && s->facts.watch_bytes) {
        s->facts.watch_bytes = 0;
        result = attempt(s);
    }
    if (result == REFUSED && s->binding->stamp_bytes && s->facts.stamp_room) {
        s->facts.stamp_room = 0;
        result = attempt(s);
    }
    return result;
}

/* A twin that runs because of a doubt may raise the next one. Only a pause can end that, so ever more rarely there is
 * one. */
static bool repeats_clean_launch(swap *s, clpad_eras eras) {
    clpad_checked_kernel *checked = s->checked;
    s->verdict_key = 0;
    if (!clpad_settings.reuses_verdicts || !(s->editions = clpad_editions_digest(s->launch))) return false;
    s->verdict_key = clpad_verdict_key(checked->plan, s->launch->kernel, s->launch->dimensions, &s->facts,
                                       s->layout + s->editions, eras.digest);
    if (s->facts.watch_bytes) return false; /* it needs its twin, but may leave a verdict */
    if (!s->verdict_key || !checked->verdicts || !clpad_verdicts_have(checked->verdicts, s->verdict_key)) return false;
    if (!eras.is_in_doubt) return true;
    uint64_t count = ++checked->doubted_launches;
    if (count >= FEW_DOUBTS && !(count & (count - 1))) clpad_pending_ask_for_pause();
    return false;
}

static outcome attempt_plan(swap *s) {
    if (s->checked->refusal || !s->checked->plan || s->launch->kernel->forgotten)
        return give_up(s, HOPELESS, "%s", s->checked->refusal ? s->checked->refusal : "out of memory");
    if (!measure_arguments(s)) return HOPELESS;
    if (clpad_settings.is_replay && s->state->driver.facts.is_cpu && s->checked->plan->follows_pointers)
        return give_up(s, HOPELESS,
                       "it takes pointers from memory or integers, which a replay on a CPU does not allow");
    if (!clpad_twin_fits_stack(s->launch))
        return give_up(s, HOPELESS,
                       "a checked group might overflow the driver's stack; use smaller groups, or raise 'ulimit -s'");
    gather_facts(s);
    s->layout = clpad_layout_key(s->checked->plan, &s->facts);
    s->facts.inputs = clpad_proof_key(s->checked->plan, &s->facts, s->layout);
    prepare_watch(s);
    clpad_eras eras = {0};
    if (clpad_settings.checks_buffers) s->loan = clpad_loan_begin(s->launch->kernel, s->checked->plan, &eras);
    s->is_followed = s->loan != NULL;
    uint64_t written = clpad_editions_written(s->launch);
    clpad_editions_mark_launch(s->launch, written, CLPAD_CHANGE_BEGINS);
    outcome result = repeats_clean_launch(s, eras) ? launch_original(s, CLPAD_RECORD_REUSED) : attempt_with_less(s);
    clpad_editions_mark_launch(s->launch, written, CLPAD_CHANGE_ENDS);
    clpad_watch_conclude(s->watch, NULL, 0);
    s->watch = NULL;
    clpad_loan_end(s->loan, false);
    s->loan = NULL;
    return result;
}

bool clpad_launch_checked(const clpad_launch *launch, clpad_text *reason) {
    size_t local[3];
    clpad_launch sized = *launch;
    if (!launch->local && clpad_original_local_size(launch, local)) sized.local = local, sized.lacks_local = true;
    clpad_binding binding;
    swap s = {&sized, launch->checked, launch->checked->state, reason, .binding = &binding};
    s.extents = clpad_zeros(launch->kernel->argument_count + 1, sizeof *s.extents);
    outcome result = s.extents ? REVISED : give_up(&s, HOPELESS, "out of memory");
    while (result == REVISED) result = attempt_plan(&s);
    free(s.extents);
    free(s.svm);
    return result == LAUNCHED;
}
