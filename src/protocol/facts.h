/* The facts of a driver, which the host learns (cl/driver.h) and sends to the front end. */
#ifndef CLPAD_PROTOCOL_FACTS_H
#define CLPAD_PROTOCOL_FACTS_H

#include <stddef.h>

typedef struct {
#define FACT(name, meaning) unsigned name;
#include "protocol/facts.def"
#undef FACT
} clpad_facts;

typedef struct {
    const char *name, *meaning;
    size_t offset;
} clpad_fact;

/* Ends with a NULL name. */
extern const clpad_fact clpad_fact_list[];

unsigned clpad_fact_get(const clpad_facts *facts, const clpad_fact *fact);
void clpad_fact_set(clpad_facts *facts, const clpad_fact *fact, unsigned value);

/* Names a list such as "warps_drift=0,has_slow_cache=1", which overrides what clpad knows of every driver. */
#define CLPAD_FACTS_VARIABLE "CLPAD_DRIVER_FACTS"

/* Applies such a list. Returns NULL, or the first item that is not understood. */
const char *clpad_facts_override(clpad_facts *facts, const char *list);

#endif
