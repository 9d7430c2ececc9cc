#include "layer/host/failures.h"

#include "layer/host/failed_makers.h"
#include "layer/state/kernel.h"
#include "layer/state/memory.h"
#include "layer/state/source.h"
#include "layer/tell.h"

#include <stdlib.h>
#include <string.h>

static bool is_bad_object(cl_int error) {
    return error == CL_INVALID_CONTEXT || error == CL_INVALID_COMMAND_QUEUE || error == CL_INVALID_MEM_OBJECT ||
           error == CL_INVALID_SAMPLER || error == CL_INVALID_PROGRAM || error == CL_INVALID_KERNEL ||
           error == CL_INVALID_EVENT;
}

/* What a sound program may meet on some device, and then do in another way. */
static bool may_be_handled(const clpad_call *call) {
    cl_int error = call->error;
    return error > CL_INVALID_VALUE || error == CL_INVALID_BINARY || error == CL_INVALID_QUEUE_PROPERTIES ||
           error == CL_INVALID_BUILD_OPTIONS || clpad_starts_with(call->signature->name, "clGet") ||
           clpad_starts_with(call->signature->name, "clCreateContext") ||
           clpad_starts_with(call->signature->name, "clCreateSubDevices");
}

/* Asks again for the size alone. That fails too if the driver does not know the question, which is what probes find
 * out. */
static bool lacks_room(const clpad_call *call, clpad_text *cause) {
    const char *answer = strchr(call->signature->types, 'v');
    if (!answer || call->error != CL_INVALID_VALUE) return false;
    size_t at = (size_t)(answer - call->signature->types), needed = 0, room = call->words[at - 1].number;
    clpad_call again = *call;
    again.words[at - 1].number = again.words[at].number = 0;
    again.words[at + 1].pointer = &needed;
    if ((cl_int)call->signature->invoke(again.words).number || needed <= room) return false;
    clpad_text_printf(cause, "with room for %zu bytes, where the answer has %zu", room, needed);
    return true;
}

/* With the size needed, a query that lacks room is a way to learn it. */
static bool is_probe(const clpad_call *call, clpad_text *cause) {
    if (call->error == CL_DEVICE_NOT_FOUND) return true;
    if (!clpad_starts_with(call->signature->name, "clGet") || is_bad_object(call->error)) return false;
    return clpad_call_word(call, "size_ret").pointer || !lacks_room(call, cause);
}

static void put_value(clpad_text *text, char type, clpad_call_value word) {
    enum { LONGEST = 200 };
    const size_t *three = word.pointer;
    const char *string = word.pointer;
    clpad_memory_record m;
    if (type == 'z')
        clpad_text_printf(text, "%zu", word.number);
    else if (type == 'u')
        clpad_text_printf(text, "%u", (cl_uint)word.number);
    else if (type == 'i')
        clpad_text_printf(text, "%d", (cl_int)word.number);
    else if (type == 'x')
        clpad_text_printf(text, "0x%zX", word.number);
    else if (type == 'n')
        clpad_text_printf(text, "0x%X", (cl_uint)word.number);
    else if (!word.pointer)
        clpad_text_puts(text, "NULL");
    else if (type == '3')
        clpad_text_printf(text, "(%zu,%zu,%zu)", three[0], three[1], three[2]);
    else if (type == 's')
        clpad_text_printf(text, "'%.*s'", LONGEST, string);
    else if (type == 'M' && clpad_copy_record(CLPAD_MEMORY, word.pointer, &m, sizeof m))
        clpad_text_printf(text, "%s of %zu bytes", m.pixel ? "an image" : "a buffer", m.size);
    else
        clpad_text_puts(text, "set");
}

/* Addresses would differ from run to run, and handles that are there say nothing. */
static void list_arguments(clpad_text *text, const clpad_call *call) {
    const char *types = call->signature->types;
    for (size_t i = 0; types[i]; i++) {
        if (strchr("OR", types[i]) || (strchr("CQEPKS", types[i]) && call->words[i].pointer)) continue;
        int length;
        const char *name = clpad_call_parameter(call, i, &length);
        clpad_text_printf(text, "%s%.*s: ", text->length ? ", " : "", length, name);
        put_value(text, types[i], call->words[i]);
    }
}

static void explain_null_object(const clpad_call *call, clpad_text *cause) {
    const char *types = call->signature->types;
    for (size_t i = 0; types[i] && !cause->length && is_bad_object(call->error); i++) {
        int length;
        const char *name = clpad_call_parameter(call, i, &length);
        if (strchr("CQEMPKS", types[i]) && !call->words[i].pointer)
            clpad_text_printf(cause, "with NULL for its %.*s", length, name);
    }
}

static const char *advise(cl_int error) {
    switch (error) {
    case CL_INVALID_COMMAND_QUEUE:
    case CL_OUT_OF_RESOURCES: return "a fault in an earlier kernel can cause this; look at what is reported before it";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: return "a command or user event that it waits for has failed";
    case CL_IMAGE_FORMAT_NOT_SUPPORTED: return "clGetSupportedImageFormats lists the formats that the device has";
    default: return "test what the call returns, as it has done nothing";
    }
}

static void tell(const clpad_call *call, const char *kernel, const char *cause) {
    const char *name = call->signature->name, *error = call->error ? clpad_opencl_error_name(call->error) : "NULL";
    clpad_text message = {0}, detail = {0};
    clpad_text_printf(&message, "%s%s%s returned %s", name, *cause ? " " : "", cause, error);
    if (call->error) clpad_text_printf(&message, " (%d)", call->error);
    list_arguments(&detail, call);
    char *site = clpad_format("%s %d", name, call->error);
    clpad_tell(&(clpad_finding){.kind = "api-misuse",
                                .severity = may_be_handled(call) ? CLPAD_WARNING : CLPAD_ERROR,
                                .kernel = kernel,
                                .message = message.failed ? NULL : message.data,
                                .detail = detail.data,
                                .site = site,
                                .fix = advise(call->error),
                                .fields = {{"call", name, 0}, {"status", NULL, call->error}},
                                .field_count = 2});
    clpad_text_free(&message);
    clpad_text_free(&detail);
    free(site);
}

/* A kernel that the user has left out is left alone, as are libclpad's probes and trials. */
void clpad_report_failure(const clpad_call *call, const char *cause) {
    if (call->error == CL_BUILD_PROGRAM_FAILURE && call->signature->types[0] == 'P' &&
        clpad_source_is_trial(call->words[0].pointer))
        return;
    const char *kernel_at = strchr(call->signature->types, 'K');
    clpad_kernel_record *kernel =
        kernel_at ? clpad_find(CLPAD_KERNEL, call->words[kernel_at - call->signature->types].pointer) : NULL;
    clpad_text own = {0};
    if ((!kernel || kernel->wanted) && !is_probe(call, &own)) {
        explain_null_object(call, &own);
        if (!own.length) clpad_explain_maker(call, &own);
        tell(call, kernel ? kernel->name : NULL, cause ? cause : clpad_text_string(&own));
    }
    clpad_text_free(&own);
    clpad_drop(kernel);
}
