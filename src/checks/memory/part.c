#include "checks/memory/part.h"

const clpad_schema clpad_term_schema = CLPAD_SCHEMA(
    clpad_term, CLPAD_NUMBER_UP_TO(clpad_term, kind, TERM_KINDS - 1), CLPAD_NUMBER_UP_TO(clpad_term, bits, 64),
    CLPAD_FLAG(clpad_term, is_signed), CLPAD_NUMBER(clpad_term, a), CLPAD_NUMBER(clpad_term, b),
    CLPAD_NUMBER(clpad_term, c), CLPAD_SIGNED_NUMBER(clpad_term, number));

static const clpad_schema claim =
    CLPAD_SCHEMA(clpad_claim, CLPAD_NUMBER_UP_TO(clpad_claim, proof, CLPAD_MOST_PROOFS - 1),
                 CLPAD_NUMBER(clpad_claim, offset), CLPAD_NUMBER(clpad_claim, object), CLPAD_NUMBER(clpad_claim, site),
                 CLPAD_NUMBER(clpad_claim, reach), CLPAD_NUMBER(clpad_claim, align));

const clpad_schema clpad_memory_schema = CLPAD_SCHEMA(
    clpad_memory_part, CLPAD_LIST_OF(clpad_memory_part, terms, term_count, clpad_term_schema),
    CLPAD_LIST_OF(clpad_memory_part, claims, claim_count, claim), CLPAD_FLAG(clpad_memory_part, takes_empty_locals));
