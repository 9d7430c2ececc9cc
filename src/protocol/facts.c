#include "protocol/facts.h"

#include <stdlib.h>
#include <string.h>

const clpad_fact clpad_fact_list[] = {
#define FACT(name, meaning) {#name, meaning, offsetof(clpad_facts, name)},
#include "protocol/facts.def"
#undef FACT
    {0}};

unsigned clpad_fact_get(const clpad_facts *facts, const clpad_fact *fact) {
    return *(const unsigned *)(const void *)((const char *)facts + fact->offset);
}

void clpad_fact_set(clpad_facts *facts, const clpad_fact *fact, unsigned value) {
    *(unsigned *)(void *)((char *)facts + fact->offset) = value;
}

const char *clpad_facts_override(clpad_facts *facts, const char *list) {
    enum { MOST_DIGITS = 9 };
    for (const char *at = list ? list : ""; *at; at += *at == ',') {
        size_t length = strcspn(at, "=,");
        const clpad_fact *fact = clpad_fact_list;
        while (fact->name && (strlen(fact->name) != length || memcmp(fact->name, at, length) != 0)) fact++;
        if (!fact->name || at[length] != '=') return at;
        const char *number = at + length + 1;
        size_t digits = strspn(number, "0123456789");
        if (!digits || digits > MOST_DIGITS || digits != strcspn(number, ",")) return at;
        clpad_fact_set(facts, fact, (unsigned)strtoul(number, NULL, 10));
        at = number + digits;
    }
    return NULL;
}
