/* The action behind `clpad check`: compile errors, and for each kernel its variables and the faults that show
 * without running it. The analyses mark the trees for one kernel, so each kernel gets its own. */
#include "frontend/job.h"

#include "base/json.h"
#include "frontend/forms.h"
#include "frontend/lint.h"
#include "frontend/objects.h"
#include "frontend/pointers.h"
#include "frontend/reply.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/uniformity.h"

#include <string.h>

static void analyse(program *p, json_t *kernel, json_t *findings) {
    if (setjmp(p->escape)) {
        json_object_set_new(kernel, "refusal", clpad_json_string(p->refusal));
        return;
    }
    build_trees(p, p->kernel);
    vet_forms(p);
    find_sites(p);
    trace_pointers(p);
    find_uniformity(p);
    lint_kernel(p, findings);
}

void check(job *j) {
    program *p = &j->p;
    bool clean = preprocess_all(p) && parse_all(p);
    json_t *kernels = json_array(), *findings = json_array();
    j->reply = json_pack("{sosososO}", "kernels", kernels, "findings", findings, "files", reply_files(p), "diagnostics",
                         p->diagnostics);
    jmp_buf outer;
    memcpy(outer, p->escape, sizeof outer);
    p->only_reads = true;
    for (size_t position = 0; clean && (p->kernel = next_kernel(p, &position));) {
        list_kernel_objects(p);
        json_t *kernel = reply_kernel(p);
        json_array_append_new(kernels, kernel);
        analyse(p, kernel, findings);
        memcpy(p->escape, outer, sizeof outer);
        p->functions = p->variables = (map){0};
        p->reachable.count = p->sites.count = p->variable_count = 0;
    }
}
