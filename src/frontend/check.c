/* The analyses are for one kernel, so each kernel gets trees of its own. */
#include "frontend/check.h"

#include "base/json.h"
#include "frontend/analysis/forms.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/pointers.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/clang/declarations.h"
#include "frontend/clang/tree.h"
#include "frontend/describe.h"
#include "frontend/lint/walk.h"
#include "frontend/lower/lower.h"
#include "frontend/source/units.h"

#include <string.h>

void describe(program *p) {
    if (preprocess_all(p)) parse_all(p);
    json_t *kernels = json_array();
    p->reply = json_pack("{sososO}", "kernels", kernels, "files", describe_files(p), "diagnostics", p->diagnostics);
    for (size_t position = 0; (p->kernel = next_kernel(p, &position));) {
        list_kernel_objects(p);
        json_array_append_new(kernels, describe_kernel(p));
    }
}

static void analyse(program *p, const run_time_sizes *sizes, json_t *kernel, json_t *findings) {
    if (setjmp(p->work.escape)) {
        json_object_set_new(kernel, "refusal", clpad_json_string(p->work.refusal));
        return;
    }
    build_trees(p, p->kernel);
    vet_forms(p);
    find_sites(p);
    trace_pointers(p);
    forget_false_sizes(sizes);
    find_uniformity(p);
    lint_kernel(p, findings);
}

void check(program *p) {
    p->only_reads = true;
    const run_time_sizes *sizes = preprocess_all(p) ? parse_with_run_time_sizes(p) : NULL;
    json_t *kernels = json_array(), *findings = json_array();
    p->reply = json_pack("{sosososOsI}", "kernels", kernels, "findings", findings, "files", describe_files(p),
                         "diagnostics", p->diagnostics, "sizes", (json_int_t)(sizes ? count_run_time_sizes(sizes) : 0));
    jmp_buf outer;
    memcpy(outer, p->work.escape, sizeof outer);
    for (size_t position = 0; sizes && (p->kernel = next_kernel(p, &position));) {
        list_kernel_objects(p);
        forget_false_sizes(sizes);
        json_t *kernel = describe_kernel(p);
        json_array_append_new(kernels, kernel);
        analyse(p, sizes, kernel, findings);
        memcpy(p->work.escape, outer, sizeof outer);
        p->functions = p->variables = (map){0};
        p->reachable.count = p->sites.count = p->variable_count = p->node_count = 0;
    }
}
