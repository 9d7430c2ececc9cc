/* The arguments that a twin takes after the application's. */
#ifndef CLPAD_PROTOCOL_ARGUMENTS_H
#define CLPAD_PROTOCOL_ARGUMENTS_H

#include <stddef.h>

/* EXTRA(NAME, declaration), in order. The last is there only if the launch has local memory for it, so the macro that
 * declares it brings its own comma. */
#define CLPAD_EXTRAS(EXTRA)                                                                                            \
    EXTRA(LOG, "__global uint *__ck_log")          /* zeros, for this launch alone */                                  \
    EXTRA(WORDS, ", __ck_words __ck_launch")       /* by value; see below */                                           \
    EXTRA(SVM, ", __global const ulong *__ck_svm") /* NULL, or a count, then each allocation's address and size */     \
    EXTRA(LEDGER, ", __global uint *__ck_ledger") /* NULL, or zeros for this launch alone, which it leaves as zeros */ \
    EXTRA(SCRATCH, ", __global uint *__ck_scratch") /* NULL, or anything, for this launch alone */                     \
    EXTRA(STAMPS, ", __global uchar *__ck_stamps")  /* NULL, or for this launch alone: zeros, then anything */         \
    EXTRA(SHADOW, " __CK_SHADOW_PARAMETER")

#define CLPAD_EXTRA_NAME(name, declaration) CLPAD_EXTRA_##name,
typedef enum { CLPAD_EXTRAS(CLPAD_EXTRA_NAME) CLPAD_EXTRA_COUNT } clpad_extra;

/* If the plan has `home_bytes`, the home follows those. This kernel of the twin's program takes a new one, and fills
 * it. */
#define CLPAD_HOME_KERNEL "clpad_fill_home"

/* The words are ulongs. Each pointer argument has two: the size of its memory, and the bytes of that which lie before
 * the pointer. Those that the checks have named follow, and then __CK_MORE_WORDS, if a variant
 * defines that. */
typedef enum { CLPAD_WORD_SIZE, CLPAD_WORD_BEFORE, CLPAD_POINTER_WORDS } clpad_pointer_word;

typedef enum {
#define WORD(name) CLPAD_WORD_##name,
#include "protocol/checks.def"
    CLPAD_NAMED_WORDS
} clpad_named_word;

enum { CLPAD_MAX_WORDS = 512 };

/* `pointer` counts only the pointer arguments, from 0. */
static inline size_t clpad_pointer_word_at(size_t pointer, clpad_pointer_word word) {
    return pointer * CLPAD_POINTER_WORDS + word;
}

static inline size_t clpad_named_word_at(size_t pointer_count, clpad_named_word word) {
    return pointer_count * CLPAD_POINTER_WORDS + word;
}

#endif
