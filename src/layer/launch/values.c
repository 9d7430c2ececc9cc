#include "layer/launch/values.h"

#include "layer/state/memory.h"
#include "layer/state/svm.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void take_memory(clpad_kept_argument *value, const clpad_launch *l, const clpad_argument_record *argument) {
    void *pointer = clpad_argument_pointer(argument);
    clpad_allocation_record svm;
    clpad_memory_record m;
    value->form = pointer ? CLPAD_IS_OTHER : CLPAD_IS_NULL;
    if (pointer && argument->form == CLPAD_SVM &&
        clpad_svm_record(l->kernel->program->context->handle, pointer, &svm)) {
        *value = (clpad_kept_argument){CLPAD_IS_SVM, svm.size, svm.creation,
                                       .offset = (uintptr_t)pointer - (uintptr_t)svm.tracked.handle};
    } else if (pointer && clpad_copy_record(CLPAD_MEMORY, pointer, &m, sizeof m)) {
        *value = (clpad_kept_argument){m.pixel ? CLPAD_IS_IMAGE : CLPAD_IS_BUFFER, m.size - m.spare, m.creation,
                                       .pixels = {m.sizes[0], m.sizes[1], m.sizes[2]}};
    }
}

void clpad_value_take(clpad_kept_argument *value, const clpad_launch *launch, const clpad_object *parameter,
                      size_t index) {
    const clpad_argument_record *argument = &launch->kernel->arguments[index];
    if (argument->form == CLPAD_UNSET) return;
    value->size = argument->size;
    if (argument->form == CLPAD_FOREIGN || launch->kernel->forgotten) {
        value->form = CLPAD_IS_OTHER;
    } else if (parameter ? parameter->space == CLPAD_SPACE_LOCAL : argument->form == CLPAD_NO_BYTES) {
        value->form = CLPAD_IS_LOCAL;
    } else if (argument->form != CLPAD_BYTES ||
               (parameter ? parameter->space || parameter->opaque : argument->referent.handle != NULL)) {
        take_memory(value, launch, argument);
    } else {
        value->form = CLPAD_IS_VALUE;
        if (argument->size)
            memcpy(value->bytes, argument->bytes,
                   argument->size < sizeof value->bytes ? argument->size : sizeof value->bytes);
    }
}

static double real_of(uint64_t bits, unsigned bytes) {
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } as = {bits};
    if (bytes != 2) return bytes == sizeof as.wide ? as.wide : as.narrow;
    unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                                 : (exponent ? 1024 + fraction : 2 * fraction) * (double)(1u << exponent) / (1 << 25);
    return bits >> 15 ? -size : size;
}

/* What JSON has no number for becomes a string. */
static void write_lane(clpad_text *json, clpad_text *words, const clpad_object *parameter, const unsigned char *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, parameter->lane_bytes);
    unsigned spare = 64 - 8 * parameter->lane_bytes;
    char number[32];
    bool fits = true;
    if (parameter->number == CLPAD_A_FLOAT) {
        double real = real_of(bits, parameter->lane_bytes);
        /* The fewest digits that give the same number back. */
        for (int digits = 6; digits <= 17; digits++) {
            snprintf(number, sizeof number, "%.*g", digits, real);
            double back = strtod(number, NULL);
            if (parameter->lane_bytes == sizeof real ? back == real : (float)back == (float)real) break;
        }
        if (strchr(number, ',')) *strchr(number, ',') = '.'; /* the application's locale */
        fits = isfinite(real);
    } else if (parameter->number == CLPAD_AN_INT) {
        snprintf(number, sizeof number, "%" PRId64, (int64_t)(bits << spare) >> spare);
    } else {
        snprintf(number, sizeof number, "%" PRIu64, bits);
        fits = bits <= INT64_MAX;
    }
    clpad_text_printf(json, fits ? "%s" : "\"%s\"", number);
    clpad_text_puts(words, number);
}

static void write_value(clpad_text *json, clpad_text *words, const clpad_kept_argument *value,
                        const clpad_object *parameter) {
    if (!parameter || !parameter->number || !parameter->lane_bytes || value->size != parameter->size ||
        (uint64_t)parameter->lanes * parameter->lane_bytes > value->size) {
        clpad_text_printf(json, "{\"bytes\":%" PRIu64 ",\"hex\":\"", value->size);
        for (size_t i = 0; i < value->size && i < sizeof value->bytes; i++)
            clpad_text_printf(json, "%02x", value->bytes[i]);
        clpad_text_puts(json, "\"}");
        clpad_text_printf(words, " = {%" PRIu64 " bytes}", value->size);
        return;
    }
    bool is_vector = parameter->lanes > 1;
    clpad_text_puts(json, is_vector ? "[" : ""), clpad_text_puts(words, is_vector ? " = (" : " = ");
    for (size_t i = 0; i < parameter->lanes; i++) {
        if (i) clpad_text_puts(json, ","), clpad_text_puts(words, ", ");
        write_lane(json, words, parameter, value->bytes + i * parameter->lane_bytes);
    }
    if (is_vector) clpad_text_puts(json, "]"), clpad_text_puts(words, ")");
}

static void write_argument(clpad_text *json, clpad_text *words, const clpad_kept_argument *value,
                           const clpad_object *parameter) {
    const uint64_t size = value->size, *pixels = value->pixels;
    switch (value->form) {
    case CLPAD_IS_VALUE: write_value(json, words, value, parameter); break;
    case CLPAD_IS_UNSET: clpad_text_puts(json, "{\"unset\":true}"), clpad_text_puts(words, " not set"); break;
    case CLPAD_IS_NULL: clpad_text_puts(json, "null"), clpad_text_puts(words, " = NULL"); break;
    case CLPAD_IS_OTHER: clpad_text_puts(json, "{}"); break;
    case CLPAD_IS_LOCAL:
    case CLPAD_IS_BUFFER:
        clpad_text_printf(json, "{\"bytes\":%" PRIu64 "%s}", size,
                          value->form == CLPAD_IS_LOCAL ? ",\"local\":true" : "");
        clpad_text_printf(words, " of %" PRIu64 " bytes", size);
        break;
    case CLPAD_IS_SVM:
        clpad_text_printf(json, "{\"bytes\":%" PRIu64 ",\"offset\":%" PRIu64 "}", size, value->offset);
        clpad_text_printf(words, " at %" PRIu64 " of %" PRIu64 " bytes", value->offset, size);
        break;
    case CLPAD_IS_IMAGE:
        clpad_text_printf(json, "{\"bytes\":%" PRIu64 ",\"pixels\":[%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]}", size,
                          pixels[0], pixels[1], pixels[2]);
        clpad_text_printf(words, " of %" PRIu64 "x%" PRIu64 "x%" PRIu64 " pixels", pixels[0], pixels[1], pixels[2]);
    }
}

static const char *keep(clpad_arena *arena, clpad_text *text) { return clpad_arena_take(arena, clpad_text_take(text)); }

bool clpad_value_describe(const clpad_kept_argument *value, const clpad_object *parameter, size_t index,
                          clpad_arena *arena, clpad_given *given) {
    clpad_text name = {0}, json = {0}, words = {0};
    if (parameter && *parameter->name)
        clpad_text_puts(&name, parameter->name);
    else
        clpad_text_printf(&name, "argument %zu", index);
    clpad_text_puts(&words, clpad_text_string(&name));
    write_argument(&json, &words, value, parameter);
    *given = (clpad_given){keep(arena, &name), keep(arena, &json), keep(arena, &words)};
    return given->name && given->value && given->words;
}
