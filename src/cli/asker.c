#include "cli/asker.h"

#include "base/files.h"
#include "report/causes.h"

#include <unistd.h>

static void end_string(clpad_text *text) { clpad_text_append(text, "", 1); }

static bool say(clpad_text *text) {
    bool said = !text->failed && clpad_write_all(STDOUT_FILENO, text->data, text->length);
    clpad_text_free(text);
    return said;
}

bool clpad_asker_greet(char *const *environment) {
    clpad_text text = {0};
    for (; *environment; environment++) clpad_text_puts(&text, *environment), end_string(&text);
    end_string(&text);
    return say(&text);
}

bool clpad_asker_listen(clpad_text *name) {
    char letter;
    while (read(STDIN_FILENO, &letter, 1) == 1) {
        if (!letter) return true;
        clpad_text_append(name, &letter, 1);
    }
    return false;
}

bool clpad_asker_answer(clpad_report *report, const clpad_entry *told) {
    clpad_report round = {
        .first = told ? told->next : report->first, .launches = report->launches, .failure = report->failure};
    clpad_link_causes(&round);
    clpad_text text = {0};
    clpad_write_json(&text, &round);
    end_string(&text);
    for (const clpad_entry *entry = round.first; entry; entry = entry->next) {
        if (!entry->finding.count || entry->suppressor) continue;
        if (!entry->cause)
            clpad_write_finding(&text, entry, false);
        else if (!entry->is_held_back)
            clpad_write_other_site(&text, entry, false);
        end_string(&text);
    }
    return say(&text);
}
