/* Why the driver has refused to make an object. */
#ifndef CLPAD_LAYER_HOST_FAILED_MAKERS_H
#define CLPAD_LAYER_HOST_FAILED_MAKERS_H

#include "base/text.h"
#include "layer/state/call.h"

/* Appends what follows the call's name in a sentence, or nothing. */
void clpad_explain_maker(const clpad_call *call, clpad_text *cause);

#endif
