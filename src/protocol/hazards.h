/* What the check `undefined` and `clpad check` both look for, and say. */
#ifndef CLPAD_PROTOCOL_HAZARDS_H
#define CLPAD_PROTOCOL_HAZARDS_H

typedef enum { CLPAD_SUBSCRIPT, CLPAD_DIVISOR, CLPAD_MODULUS, CLPAD_CONVERSION } clpad_hazard_kind;

static inline const char *clpad_hazard_finding(clpad_hazard_kind kind) {
    return kind == CLPAD_SUBSCRIPT ? "out-of-bounds" : "arithmetic";
}

static inline const char *clpad_hazard_advice(clpad_hazard_kind kind) {
    return kind == CLPAD_SUBSCRIPT ? "keep the subscript in range; to walk across rows or members, use a pointer"
           : kind == CLPAD_CONVERSION
               ? "clamp the value, or use convert_<type>_sat; devices give different results here"
               : "test the divisor first; devices give different results here";
}

/* They take the subscript, name and count; the operation; and the value and type. */
#define CLPAD_SUBSCRIPT_MESSAGE "subscript %lld leaves '%s', which has %llu elements"
#define CLPAD_DIVISOR_MESSAGE "integer %s by zero"
#define CLPAD_CONVERSION_MESSAGE "%.10g is converted to '%s', which cannot hold it"

#endif
