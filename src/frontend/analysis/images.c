#include "frontend/analysis/images.h"

#include "frontend/clang/types.h"

#include <string.h>

static const char *true_name(program *p, const type *t) { return spelling_of(p, canonical_type_of(p, t)); }

clpad_opaque opaque_kind_of(program *p, const type *t) {
    if (t->kind != T_OPAQUE && t->kind != T_UNKNOWN) return CLPAD_NOT_OPAQUE;
    const char *name = true_name(p, t);
    return strstr(name, "image") ? CLPAD_AN_IMAGE : strstr(name, "sampler_t") ? CLPAD_A_SAMPLER : CLPAD_OTHER_OPAQUE;
}

bool is_image_access(const node *call) {
    return call->builtin &&
           (clpad_starts_with(call->name, "read_image") || clpad_starts_with(call->name, "write_image"));
}

image_access describe_image_access(program *p, const node *call) {
    node *const *arguments = call->children.at;
    const char *shape = strstr(true_name(p, arguments[0]->type), "image");
    bool writes = *call->name == 'w', is_sampled = opaque_kind_of(p, arguments[1]->type) == CLPAD_A_SAMPLER;
    if (!shape || call->children.count != 2u + (writes || is_sampled))
        refuse(p, call, "this form of '%s' is not known; --skip-checks host would leave images alone", call->name);
    return (image_access){.image = arguments[0],
                          .sampler = is_sampled ? arguments[1] : NULL,
                          .coordinates = arguments[1 + is_sampled],
                          .dimensions = (unsigned)(shape[strlen("image")] - '0'),
                          .is_array = strstr(shape, "array"),
                          .writes = writes};
}
