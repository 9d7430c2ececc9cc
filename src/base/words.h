/* The words of OpenCL's build options. White space ends a word, except between double quotes or after a backslash. */
#ifndef CLPAD_BASE_WORDS_H
#define CLPAD_BASE_WORDS_H

#include "base/text.h"

/* As it was written, with its quotes. */
typedef struct {
    const char *start;
    size_t length;
} clpad_word;

/* The word at or after `*at`, which then follows it. Its length is 0 if there is none. With `single_quotes`, a pair of
 * those holds a word together too, as for some drivers. */
clpad_word clpad_next_word(const char **at, bool single_quotes);

/* Appends the word without its double quotes, and the backslashes before quotes, spaces and quoted backslashes. */
void clpad_word_unquote(clpad_word word, clpad_text *text);

/* Appends `value` as one word, of which that gives `value` back. */
void clpad_word_quote(const char *value, clpad_text *text);

#endif
