#include "protocol/device_code.h"

#include <string.h>

#define MEMBERS_MARK "/* The checks' members. */"

extern const char base_device_code[];
#define CHECK(folder, name, additions) extern const char folder##_device_code[], folder##_members[];
#include "protocol/checks.def"

void clpad_put_device_code(clpad_text *text) {
    clpad_text_puts(text, "typedef ulong __ck_u64;\n");
#define RECORD(name, number) clpad_text_puts(text, "enum { __CK_" #name " = " #number " };\n");
#include "protocol/checks.def"
    const char *mark = strstr(base_device_code, MEMBERS_MARK);
    clpad_text_append(text, base_device_code, (size_t)(mark - base_device_code));
    clpad_text_puts(text, "\n");
#define CHECK(folder, name, additions) clpad_text_puts(text, folder##_members);
#include "protocol/checks.def"
    clpad_text_puts(text, mark);
#define CHECK(folder, name, additions) clpad_text_puts(text, folder##_device_code);
#include "protocol/checks.def"
}

char *clpad_with_device_code(const char *source) {
    clpad_text whole = {0};
    const char *mark = strstr(source, CLPAD_DEVICE_CODE_MARK);
    if (mark) {
        clpad_text_append(&whole, source, (size_t)(mark - source) + 1);
        clpad_put_device_code(&whole);
    }
    clpad_text_puts(&whole, mark ? mark + strlen(CLPAD_DEVICE_CODE_MARK) : source);
    return clpad_text_take(&whole);
}
