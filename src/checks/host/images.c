/* A kernel cannot look into a sampler, nor ask an image which argument it is. Both are only ever constants or
 * parameters, so a caller leaves what it knows of them in the context. There is no recursion to overwrite it. */
#include "checks/host/images.h"

#include "checks/host/part.h"
#include "frontend/analysis/images.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"

#include <string.h>

static bool is_followed(program *p, const variable *v) {
    clpad_opaque kind = opaque_kind_of(p, v->type);
    return kind == CLPAD_AN_IMAGE || kind == CLPAD_A_SAMPLER;
}

imaging plan_images(program *p) {
    imaging all = {.slots = allocate(p, p->variable_count, sizeof *all.slots)};
    for (size_t i = 0; i < p->sites.count; i++)
        all.has_accesses |= p->sites.at[i]->access == A_CONTROL && is_image_access(p->sites.at[i]->node);
    for (size_t i = 0; all.has_accesses && i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        for (size_t k = 0; f != p->kernel && k < f->parameters.count; k++)
            if (is_followed(p, f->parameters.at[k])) all.slots[f->parameters.at[k]->id] = ++all.slot_count;
    }
    return all;
}

/* From the values that clang's header gives the CLK_ constants. */
static unsigned mode_of(int64_t sampler) {
    enum { NORMALIZED = 1, ADDRESSING = 0xE, REPEAT = 6, LINEAR = 0x20 };
    int64_t addressing = sampler & ADDRESSING;
    return (sampler & NORMALIZED ? __CK_NORMALIZES : 0) | (sampler & LINEAR ? __CK_FILTERS : 0) |
           (addressing >= REPEAT ? __CK_REPEATS
            : addressing         ? __CK_CLAMPS
                                 : 0);
}

static const char *told_by_host(emitter *e, const variable *v) {
    program *p = e->p;
    clpad_opaque kind = opaque_kind_of(p, v->type);
    size_t index = 0, rank = 0;
    for (; p->kernel->parameters.at[index] != v; index++)
        rank += opaque_kind_of(p, p->kernel->parameters.at[index]->type) == kind;
    bool is_image = kind == CLPAD_AN_IMAGE;
    unsigned bits = is_image ? __CK_IMAGE_BITS : __CK_SAMPLER_BITS;
    if ((rank + 1) * bits > 64)
        refuse(p, NULL, "the kernel takes more than %u %s", 64 / bits, is_image ? "images" : "samplers");
    return TEXT(e, "($argument | (uint)($word >> $shift) & $mask)", WITH(argument, is_image ? index << bits : 0),
                WITH(word, named_word(e, is_image ? CLPAD_WORD_IMAGES : CLPAD_WORD_SAMPLERS)), WITH(shift, rank * bits),
                WITH(mask, (1u << bits) - 1));
}

/* An expression for an image or a sampler, as images.cl takes them. */
static const char *known_of(emitter *e, const imaging *all, const node *n) {
    const variable *v = strip(n)->variable;
    int64_t value;
    if (v && v->is_parameter && all->slots[v->id])
        return TEXT(e, "__ck->given[$slot]", WITH(slot, all->slots[v->id] - 1));
    if (v && v->is_parameter && is_followed(e->p, v)) return told_by_host(e, v);
    if (v && v->initializer && v->type->kind == T_OPAQUE && !mentions(v->initializer, v))
        return known_of(e, all, v->initializer);
    if (!sampler_value(e->p, n, &value)) refuse(e->p, n, "an image or a sampler is neither a parameter nor a constant");
    return TEXT(e, "$mode", WITH(mode, mode_of(value)));
}

const char *pass_images(emitter *e, const imaging *all, const node *call) {
    const char *text = NULL;
    for (size_t i = 0; all->slot_count && i < call->callee->parameters.count && i < call->children.count; i++) {
        unsigned slot = all->slots[call->callee->parameters.at[i]->id];
        if (!slot) continue;
        text = TEXT(e, text ? "$others, __ck->given[$slot] = $known" : "__ck->given[$slot] = $known",
                    WITH(others, text), WITH(slot, slot - 1), WITH(known, known_of(e, all, call->children.at[i])));
    }
    return text;
}

static bool takes_integers(const image_access *access) {
    const type *t = access->coordinates->type;
    return (t->kind == T_VECTOR ? t->element : t)->kind == T_INTEGER;
}

/* Declares __ck_sideN and __ck_atN, for one of the three dimensions. A sampler keeps an array's layer in range. */
static void put_dimension(emitter *e, const image_access *access, unsigned d) {
    static const char *const sizes[] = {"width", "height", "depth"};
    bool is_layer = access->is_array && d == access->dimensions;
    hole n = WITH(n, d),
         part = WITH(part, access->coordinates->type->kind == T_VECTOR ? TEXT(e, "__ck_point.s$n", n) : "__ck_point");
    if (d >= access->dimensions && !is_layer) {
        PUT(e, "int __ck_side$n = 1, __ck_at$n = 0; ", n);
        return;
    }
    PUT(e, "int __ck_side$n = get_image_$size($image), __ck_at$n = ", n, WITH(size, is_layer ? "array_size" : sizes[d]),
        WITH(image, strip(access->image)->name));
    PUT(e,
        is_layer && access->sampler ? "clamp(convert_int_sat(rint((float)$part)), 0, __ck_side$n - 1); "
        : takes_integers(access)    ? "$part; "
                                    : "__ck_pixel_of($part, __ck_side$n, __ck_sampler); ",
        part, n);
}

void put_image_checks(emitter *e, const imaging *all, const node *call, const char *coordinates) {
    image_access access = describe_image_access(e->p, call);
    const char *suffix = strstr(call->name, "image") + strlen("image");
    hole id = WITH(id, call->control->id), channels = WITH(channels, is(suffix, "i")    ? "__CK_INTS"
                                                                     : is(suffix, "ui") ? "__CK_UINTS"
                                                                                        : "__CK_FLOATS");
    PUT(e, "{ uint __ck_image = $image, __ck_sampler = $sampler; $type __ck_point = $point; ",
        WITH(image, known_of(e, all, access.image)),
        WITH(sampler, access.sampler ? known_of(e, all, access.sampler) : "0"),
        WITH(type, plain_spelling_of(e->p, access.coordinates->type)), WITH(point, coordinates));
    for (unsigned d = 0; d < 3; d++) put_dimension(e, &access, d);
    PUT(e, "__ck_check_format(__ck, $id, __ck_image, $channels); ", id, channels);
    if (access.sampler)
        PUT(e, "__ck_check_sampler(__ck, $id, __ck_image, __ck_sampler, $channels, $integers); ", id, channels,
            WITH(integers, takes_integers(&access)));
    PUT(e,
        "__ck_ok$id = __ck_check_pixel(__ck, $id, __ck_image, __ck_sampler, $use, __ck_at0, __ck_at1, __ck_at2, "
        "__ck_side0, __ck_side1, __ck_side2); } ",
        id, WITH(use, access.writes ? "__CK_WRITING" : "__CK_READING"));
}
