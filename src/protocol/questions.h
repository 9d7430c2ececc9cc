/* What source can ask its compiler besides its macros. Between the front end and the layer, each question travels as a
 * macro: __has_builtin(f) is __ck_ask__has_builtin_f, which a probe defines as the device's answer. */
#ifndef CLPAD_PROTOCOL_QUESTIONS_H
#define CLPAD_PROTOCOL_QUESTIONS_H

#include "base/text.h"

#include <string.h>

#define CLPAD_QUESTION_PREFIX "__ck_ask"

static const char *const clpad_questions[] = {
    "__has_builtin",   "__has_attribute",  "__has_c_attribute",  "__has_feature",  "__has_extension",
    "__is_identifier", "__is_target_arch", "__is_target_vendor", "__is_target_os", "__is_target_environment"};

/* If `name` stands for a question, appends that as source asks it. */
static inline bool clpad_write_question(clpad_text *text, const char *name) {
    if (!clpad_starts_with(name, CLPAD_QUESTION_PREFIX)) return false;
    name += strlen(CLPAD_QUESTION_PREFIX);
    for (size_t i = 0; i < CLPAD_COUNT_OF(clpad_questions); i++) {
        size_t length = strlen(clpad_questions[i]);
        if (!clpad_starts_with(name, clpad_questions[i]) || name[length] != '_') continue;
        clpad_text_printf(text, "%s(%s)", clpad_questions[i], name + length + 1);
        return true;
    }
    return false;
}

#endif
