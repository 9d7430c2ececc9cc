/* Calls images.cl before each read and write of an image. */
#ifndef CLPAD_CHECKS_HOST_IMAGES_H
#define CLPAD_CHECKS_HOST_IMAGES_H

#include "frontend/emit/hooks.h"

typedef struct {
    bool has_accesses;
    unsigned *slots; /* by variable: from 1, a helper's parameter's place in the context's `given` */
    unsigned slot_count;
} imaging;

imaging plan_images(program *p);

/* An expression that tells a helper of the images and samplers that a call passes; NULL if it passes none. */
const char *pass_images(emitter *e, const imaging *all, const node *call);
void put_image_checks(emitter *e, const imaging *all, const node *call, const char *coordinates);

#endif
