/* `clpad check`: compiles kernel files with no host program, and reports what shows without running them. */
#include "base/json.h"
#include "checks/twin.h"
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/eviction.h"
#include "cli/outputs.h"
#include "cli/request.h"
#include "cli/target.h"
#include "report/hints.h"
#include "report/kinds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PORTABLE_LIMIT = 32 << 10 };

typedef struct {
    clpad_command_line options;
    clpad_outputs outputs;
    clpad_target target;
    const char *path; /* of the file being checked */
    const json_t *reply;
} check;

static const char *keep(check *c, char *string) {
    const char *copy = string ? clpad_arena_copy(&c->options.arena, string, strlen(string)) : NULL;
    free(string);
    if (!copy) c->outputs.report.failure = "memory ran out";
    return copy ? copy : "";
}

static const char *text_of(check *c, const json_t *object, const char *name) {
    return keep(c, clpad_json_read_string(json_object_get(object, name)));
}

static clpad_location place_of(check *c, const json_t *object, const char *file, const char *line) {
    const json_t *origin =
        json_array_get(json_object_get(c->reply, "files"), (size_t)json_integer_value(json_object_get(object, file)));
    return (clpad_location){json_object_get(origin, "path") ? text_of(c, origin, "path") : c->path,
                            (unsigned)json_integer_value(json_object_get(object, line))};
}

/* The walk may come to one place many times, which is still one finding. */
static const clpad_entry *add(check *c, clpad_finding finding) {
    clpad_entry *entry = clpad_report_add(&c->outputs.report, &finding);
    if (entry)
        entry->finding.count = 1;
    else
        c->outputs.report.failure = "memory ran out";
    return entry;
}

static void add_compile_error(check *c, const json_t *diagnostic) {
    clpad_finding finding = {.kind = "build-error",
                             .place = place_of(c, diagnostic, "file", "line"),
                             .message = text_of(c, diagnostic, "message")};
    finding.site = finding.message;
    finding.fix = clpad_build_hint(finding.message);
    add(c, finding);
}

static void add_lint(check *c, const json_t *found) {
    const char *remark = text_of(c, found, "remark");
    add(c, (clpad_finding){.kind = text_of(c, found, "kind"),
                           .severity = json_is_true(json_object_get(found, "error")) ? CLPAD_ERROR : CLPAD_WARNING,
                           .kernel = text_of(c, found, "kernel"),
                           .place = place_of(c, found, "file", "line"),
                           .message = text_of(c, found, "message"),
                           .fix = text_of(c, found, "fix"),
                           .site = remark,
                           .remarks = {{place_of(c, found, "remark_file", "remark_line"), remark}},
                           .remark_count = *remark != 0});
}

/* Past the portable limit a kernel still runs on many devices, so that is an error only against a limit that is given.
 */
static void add_local_memory(check *c, const clpad_twin_plan *plan, clpad_location place) {
    uint64_t given = c->options.local_mem_size, limit = given             ? given
                                                        : c->target.queue ? c->target.local_size
                                                                          : PORTABLE_LIMIT;
    clpad_text table = {0};
    uint64_t bytes = clpad_twin_lay_out(plan, NULL, &table);
    clpad_finding entry = {.kind = CLPAD_KIND_KERNEL,
                           .kernel = plan->kernel,
                           .place = place,
                           .message = "",
                           .detail = keep(c, clpad_text_take(&table)),
                           .fields = {{"local_bytes", NULL, (int64_t)bytes}, {"local_limit", NULL, (int64_t)limit}},
                           .field_count = 2};
    add(c, entry);
    if (bytes <= limit) return;
    bool certain = given || (c->target.queue && bytes > clpad_target_static_limit(&c->target));
    add(c, (clpad_finding){.kind = "local-overflow",
                           .severity = certain ? CLPAD_ERROR : CLPAD_WARNING,
                           .kernel = plan->kernel,
                           .place = place,
                           .message = keep(c, clpad_format("%" PRIu64 " bytes of local memory are declared, %" PRIu64
                                                           " more than %s %" PRIu64,
                                                           bytes, bytes - limit,
                                                           given             ? "the --local-mem-size of"
                                                           : c->target.queue ? "the device's"
                                                                             : "the portable limit of",
                                                           limit)),
                           .fix = "shrink the arrays, or move one to global memory",
                           .fields = {{"bytes", NULL, (int64_t)bytes}, {"limit", NULL, (int64_t)limit}},
                           .field_count = 2});
}

static void add_kernel(check *c, const json_t *kernel) {
    clpad_twin_plan *plan = clpad_twin_plan_read(kernel);
    if (!plan) {
        c->outputs.report.failure = "the front end's reply is malformed";
        return;
    }
    clpad_location place = place_of(c, kernel, "file", "line");
    add_local_memory(c, plan, place);
    const clpad_entry *refusal =
        !json_object_get(kernel, "refusal")
            ? NULL
            : add(c, (clpad_finding){.kind = CLPAD_KIND_UNCHECKED,
                                     .severity = CLPAD_NOTE,
                                     .kernel = plan->kernel,
                                     .place = place,
                                     .message = keep(c, clpad_format("not checked: %s", plan->refusal))});
    if (refusal && !refusal->suppressor) c->outputs.report.failure = "not every kernel could be checked";
    clpad_twin_plan_free(plan);
}

static void add_each(check *c, const char *name, void (*add_one)(check *, const json_t *)) {
    const json_t *all = json_object_get(c->reply, name);
    for (size_t i = 0; i < json_array_size(all); i++) add_one(c, json_array_get(all, i));
}

/* libclpad's macros, as far as they bear on faults. */
static void define_library_macros(json_t *unit) {
    static const char *const definitions[] = {
        "CLPAD_SHARED(T,name)=__local T *name, uint clpad_count_##name",
        "CLPAD_PER_ITEM(T,name)=CLPAD_ITEMS(T, name)",
        "CLPAD_ITEMS(T,name)=__local T *clpad_items_##name, uint clpad_count_##name",
        "CLPAD_PASS(name)=clpad_items_##name, clpad_count_##name",
        "CLPAD_AT(name,i)=clpad_items_##name[(i) * get_local_size(0) + get_local_id(0)]",
        "CLPAD_COUNT(name)=(+clpad_count_##name)",
        "CLPAD_SPACE(name)=__local",
        "CLPAD_BEGIN(name)=(void)0",
        "CLPAD_END=return"};
    clpad_text options = {0};
    clpad_json_read_bytes(json_object_get(unit, "options"), &options);
    for (size_t i = 0; i < CLPAD_COUNT_OF(definitions); i++) clpad_command_line_quote(&options, "-D", definitions[i]);
    if (!options.failed) json_object_set_new(unit, "options", clpad_json_string(options.data));
    clpad_text_free(&options);
}

/* Whether the host could work them out is for the action that rewrites them to say. */
static void check_run_time_sizes(check *c, json_t *request) {
    if (!c->options.dynamic_arrays)
        add(c, (clpad_finding){.kind = "build-error",
                               .severity = CLPAD_NOTE,
                               .place = {c->path, 0},
                               .message = "it has arrays of run-time size, which a driver alone does not build",
                               .fix = "use 'clpad run --dynamic-arrays', 'clpad compile' or clpad.Program"});
    json_object_update_new(request, json_pack("{sss[o]}", "action", "lower", "names", clpad_json_string(c->path)));
    json_t *reply = clpad_target_ask(&c->target, request, &c->options);
    c->reply = reply;
    add_each(c, "diagnostics", add_compile_error);
    if (!json_object_get(reply, "source") && !json_array_size(json_object_get(reply, "diagnostics")))
        c->outputs.report.failure = "not every run-time size could be checked";
    json_decref(reply);
}

static bool check_file(check *c, const char *path) {
    json_t *request = clpad_request_for_file("check", path, &c->options);
    if (request) define_library_macros(json_array_get(json_object_get(request, "units"), 0));
    json_t *reply = request ? clpad_target_ask(&c->target, request, &c->options) : NULL;
    bool checked = reply && !json_object_get(reply, "error");
    if (reply && !checked) clpad_complain("cannot check '%s': %s", path, text_of(c, reply, "error"));
    c->path = path;
    c->reply = reply;
    add_each(c, "diagnostics", add_compile_error);
    add_each(c, "findings", add_lint);
    add_each(c, "kernels", add_kernel);
    if (checked && !json_array_size(json_object_get(reply, "kernels")) &&
        !json_array_size(json_object_get(reply, "diagnostics")))
        add(c, (clpad_finding){.kind = CLPAD_KIND_UNCHECKED,
                               .severity = CLPAD_NOTE,
                               .place = {path, 0},
                               .message = "it compiles, but has no kernel to check"});
    if (json_integer_value(json_object_get(reply, "sizes"))) check_run_time_sizes(c, request);
    json_decref(request);
    json_decref(reply);
    return checked;
}

static int check_files(check *c) {
    clpad_report *report = &c->outputs.report;
    clpad_outputs_begin(&c->outputs);
    c->outputs.shows_kernels = true;
    for (char **path = c->options.operands; *path; path++)
        if (!check_file(c, *path)) report->failure = "not every file could be checked";
    if (!clpad_outputs_finish(&c->outputs) || report->failure) return CLPAD_EXIT_FAILURE;
    return clpad_report_totals(report).errors != 0;
}

static int check_parsed(check *c) {
    if (c->options.help) {
        puts("usage: clpad check [OPTION...] FILE...\n"
             "Compiles OpenCL C files, and reports the faults that show without running them.\n");
        clpad_command_line_print(CLPAD_FOR_CHECK);
        puts("\nExits with 0, with 1 after an error, or with 125 if a file could not be checked.");
        return 0;
    }
    if (!c->options.operands[0]) {
        clpad_complain("check needs a file, as in 'clpad check kernel.cl'; see 'clpad check --help'");
        return CLPAD_EXIT_FAILURE;
    }
    bool ready = clpad_outputs_open(&c->outputs, &c->options) && clpad_target_open(&c->target, c->options.device);
    int status = ready ? check_files(c) : CLPAD_EXIT_FAILURE;
    clpad_target_close(&c->target);
    clpad_outputs_close(&c->outputs);
    return status;
}

int clpad_check_command(int argc, char **argv) {
    check c = {0};
    bool parsed = clpad_command_line_parse(&c.options, CLPAD_FOR_CHECK, argc, argv);
    int status = parsed ? check_parsed(&c) : CLPAD_EXIT_FAILURE;
    if (parsed && !c.options.help) clpad_trim_cache(&c.options);
    clpad_command_line_free(&c.options);
    return status;
}
