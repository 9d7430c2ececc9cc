/* Judges each access and barrier that the walk comes to. Only what is certain is an error. */
#include "frontend/lint/rules.h"

#include "base/json.h"
#include "frontend/analysis/hazards.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/parse.h"
#include "protocol/advice.h"

typedef struct {
    const char *kind;
    bool is_error;
    place where;
    const char *message, *fix;
    place related;
    const char *remark;
} verdict;

static void add(program *p, json_t *findings, verdict v) {
    json_array_append_new(findings, json_pack("{sssbsosIsisososIsiso}", "kind", v.kind, "error", v.is_error, "kernel",
                                              clpad_json_string(p->kernel->name), "file", (json_int_t)v.where.file,
                                              "line", v.where.line, "message", clpad_json_string(v.message), "fix",
                                              clpad_json_string(v.fix), "remark_file", (json_int_t)v.related.file,
                                              "remark_line", v.related.line, "remark", clpad_json_string(v.remark)));
}

static const char *describe(program *p, const site *s) {
    return format(p, "%llu-byte %s", (unsigned long long)s->bytes, site_writes(s) ? "write" : "read");
}

static verdict about(program *p, const char *kind, const site *s, const object *o) {
    return (verdict){.kind = kind,
                     .where = place_of(s->call ? s->call : s->node),
                     .related = o->place,
                     .remark = format(p, "'%s' is declared '%s'", o->name, o->spelling)};
}

static bool is_weak(const site *s, const object *o) {
    return s->pointer && o->is_argument && !o->by_address && o->align < s->align;
}

static void report_weak(program *p, json_t *findings, const site *s, const object *o, bool certain) {
    const site *widest = s;
    for (size_t i = 0; i < p->sites.count; i++)
        if (p->sites.at[i]->align > widest->align && set_has(&p->sites.at[i]->targets, o->id + 1))
            widest = p->sites.at[i];
    verdict v = about(p, "underaligned-base", s, o);
    v.is_error = certain;
    v.message = format(p, "%s %s '%s', which is only sure to be %u-byte aligned", describe(p, s),
                       certain ? "through" : "that may go through", o->name, o->align);
    v.fix = format(p, CLPAD_RETYPE_ADVICE, needed_type(p, widest),
                   o->element->size > 1 ? CLPAD_RETYPED_ELEMENTS : CLPAD_RETYPED_BYTES);
    add(p, findings, v);
}

static void check_base(program *p, json_t *findings, const site *s, value address, reach how) {
    if (address.object) {
        if (is_weak(s, address.object)) report_weak(p, findings, s, address.object, !how.doubtful);
        return;
    }
    bool all_weak = true;
    FOR_MEMBERS(target, &s->targets) all_weak &= target == TARGET_UNKNOWN || is_weak(s, target_object(p, target));
    FOR_MEMBERS(target, &s->targets)
    if (target != TARGET_UNKNOWN && is_weak(s, target_object(p, target)))
        report_weak(p, findings, s, target_object(p, target), all_weak && !how.doubtful);
}

static void check_offset(program *p, json_t *findings, const site *s, value address) {
    const object *o = address.object;
    bool aligned_by_hand = o->by_address && o->space == __CK_LOCAL;
    uint64_t modulus = address.known < 32 && 1U << address.known < s->align ? 1U << address.known : s->align;
    if (s->pointer && !aligned_by_hand && address.bits % modulus) {
        verdict v = about(p, "misaligned", s, o);
        v.message =
            format(p, "%s needs a multiple of %u, but its offset in '%s' is always %llu past a multiple of %llu",
                   describe(p, s), s->align, o->name, (unsigned long long)(address.bits % modulus),
                   (unsigned long long)modulus);
        v.fix = format(p, "round the offset up to a multiple of %u, or use vloadn and vstoren on a narrower type",
                       s->align);
        add(p, findings, v);
    }
    int64_t offset = (int64_t)(address.bits + s->start);
    bool before = offset < 0 && (!o->is_argument || o->space == __CK_LOCAL);
    if (address.known == 64 && !s->is_copy &&
        (before || (offset >= 0 && o->size && (uint64_t)offset + s->bytes > o->size))) {
        verdict v = about(p, "out-of-bounds", s, o);
        v.message = format(p, "%s at offset %lld of '%s'%s", describe(p, s), (long long)offset, o->name,
                           o->size ? format(p, ", which has %llu bytes", (unsigned long long)o->size) : "");
        v.fix = "keep the index in range";
        add(p, findings, v);
    }
}

void lint_access(program *p, json_t *findings, const site *s, value address, const value *stored, reach how) {
    check_base(p, findings, s, address, how);
    const object *o = address.object;
    if (!o) return;
    check_offset(p, findings, s, address);
    if (!stored || how.varies || address.varies || (o->space != __CK_LOCAL && o->space != __CK_GLOBAL)) return;
    if (!stored->per_item && (s->access != A_UPDATE || o->space != __CK_LOCAL)) return;
    verdict v = about(p, "race", s, o);
    v.message = format(p, "every work-item of a group %s the same element of '%s'",
                       s->access == A_UPDATE ? "updates" : "stores a value of its own to", o->name);
    v.fix = "index it by the work-item, use an atomic, or let one work-item do it";
    add(p, findings, v);
}

void lint_barrier(program *p, json_t *findings, const node *call, reach how) {
    if (!how.split) return;
    add(p, findings,
        (verdict){.kind = "barrier-divergence",
                  .where = place_of(call),
                  .message = format(p, "whether this %s is reached depends on the work-item", call->name),
                  .fix = "let every work-item reach it, and put the condition around the work instead",
                  .related = place_of(how.split),
                  .remark = "this condition depends on the work-item's id"});
}

void lint_operand(program *p, json_t *findings, const node *n, value known) {
    hazard h;
    double real;
    if (!find_hazard(p, n, &h)) return;
    verdict v = {
        .kind = clpad_hazard_finding(h.kind), .where = place_of(n), .fix = clpad_hazard_advice(h.kind), .remark = ""};
    if (h.kind == CLPAD_CONVERSION) {
        if (h.at->kind == N_ASSIGN || h.rounding || !real_value(n, &real)) return;
        v.message = format(p, CLPAD_CONVERSION_MESSAGE, real, h.name);
    } else if (!is_constant(known) || !is_harmful(&h, known.bits)) {
        return;
    } else if (h.kind == CLPAD_SUBSCRIPT) {
        v.message = format(p, CLPAD_SUBSCRIPT_MESSAGE, (long long)known.bits, h.name, (unsigned long long)h.count);
    } else {
        v.message = format(p, CLPAD_DIVISOR_MESSAGE, h.kind == CLPAD_DIVISOR ? "division" : "remainder");
    }
    add(p, findings, v);
}

void lint_unset_variables(program *p, json_t *findings) {
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        error_list warnings = unset_variables_in(p, f->unit, f->body->begin, f->body->end);
        for (size_t k = 0; k < warnings.count; k++)
            add(p, findings,
                (verdict){.kind = "uninitialized",
                          .where = place_at(f->unit, warnings.at[k].offset),
                          .message = warnings.at[k].message,
                          .fix = "give it a value where it is declared",
                          .remark = ""});
    }
}
