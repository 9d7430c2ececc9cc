/* Images and samplers, and the builtins that read and write through them. */
#ifndef CLPAD_FRONTEND_ANALYSIS_IMAGES_H
#define CLPAD_FRONTEND_ANALYSIS_IMAGES_H

#include "frontend/ir/program.h"

clpad_opaque opaque_kind_of(program *p, const type *t);

/* A call of read_imagef or one of its kin. */
typedef struct {
    const node *image, *sampler, *coordinates; /* `sampler` may be NULL */
    unsigned dimensions;                       /* without an array's layer */
    bool is_array, writes;
} image_access;

bool is_image_access(const node *call);

/* Refuses the forms that take a level of detail or a sample. */
image_access describe_image_access(program *p, const node *call);

#endif
