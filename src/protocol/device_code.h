/* The OpenCL C that every twin has between its switches and its program: the emitter's own, and each check's. It is
 * most of a twin, so the layer has a copy, and its plans have only a line that says where it goes. */
#ifndef CLPAD_PROTOCOL_DEVICE_CODE_H
#define CLPAD_PROTOCOL_DEVICE_CODE_H

#include "base/text.h"

#define CLPAD_DEVICE_CODE_MARK "\n#error the device code belongs here\n"

void clpad_put_device_code(clpad_text *text);

/* A unit's source with the code in place of the mark, for the caller to free. NULL if memory runs out. */
char *clpad_with_device_code(const char *source);

#endif
