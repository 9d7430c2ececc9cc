/* The front end's replies as they travel to the layer and lie in the cache. Twins' sources are most of a reply, and
 * slow to parse as JSON. So the document goes without them, and each follows it after a zero. */
#ifndef CLPAD_PROTOCOL_REPLIES_H
#define CLPAD_PROTOCOL_REPLIES_H

#include "base/hash.h"
#include "base/json.h"

void clpad_reply_write(clpad_text *text, const json_t *reply);

/* NULL if it is malformed, or memory runs out. */
json_t *clpad_reply_load(const clpad_text *text);

/* Names a request to the program at this path as it is now. The order of an object's members does not count. */
clpad_key clpad_reply_key(const char *program, const json_t *request);

/* Whether the request alone decides it. Otherwise it may have a "digest" of the files that were read, and the front
 * end, once it has read them again, says whether they are "unchanged". */
bool clpad_reply_is_lasting(const json_t *reply);

/* Caches one that is lasting or has a digest. */
void clpad_reply_keep(clpad_key key, const json_t *reply);

/* From the cache; NULL if it is not there. */
json_t *clpad_reply_find(clpad_key key);

#endif
