/* Asks the device's own compiler: a probe kernel turns each macro that is defined into a string. Each probe's answer
 * is cached on disk by device, driver and the options that choose a dialect. Only names that turn out to be defined
 * are carried over to other programs, so that their requests, and with them the cached replies, stay the same. */
#include "cl/compiler/macros.h"

#include "base/cache.h"
#include "base/json.h"
#include "base/words.h"
#include "cl/probe.h"
#include "protocol/questions.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CACHE_SECTION "macros"
#define BLANKS " \t\r\n"

enum { ANSWER_BYTES = 1 << 16, PATIENCE_MS = 20000 };

/* What a probe tells of the compiler, a byte each, ahead of the macros. */
typedef struct {
    char pointers, event_bytes;
    char pointer_bytes[4]; /* global, local, constant and private */
} traits;

extern const char clpad_macro_probe[];

static const char common_names[] =
    "__OPENCL_VERSION__ __OPENCL_C_VERSION__ __OPENCL_CPP_VERSION__ CL_VERSION_1_0 CL_VERSION_1_1 CL_VERSION_1_2 "
    "CL_VERSION_2_0 CL_VERSION_2_1 CL_VERSION_2_2 CL_VERSION_3_0 CL_VERSION_3_1 __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ "
    "__FAST_RELAXED_MATH__ __FINITE_MATH_ONLY__ __EMBEDDED_PROFILE__ __ROUNDING_MODE__ __clang__ __clang_major__ "
    "__clang_minor__ __GNUC__ __GNUC_MINOR__ __STDC__ __STDC_VERSION__ __cplusplus __NV_CL_C_VERSION __CUDA_ARCH__ "
    "__CUDACC__ __NVPTX__ __AMD__ __AMDGCN__ __SPIR__ __APPLE__ __linux__ __x86_64__ __aarch64__ _WIN32 _MSC_VER "
    "FP_FAST_FMA FP_FAST_FMAF FP_FAST_FMA_HALF cles_khr_int64 cl_amd_fp64 cl_amd_printf cl_amd_media_ops "
    "cl_amd_media_ops2 cl_intel_subgroups cl_intel_printf cl_nv_pragma_unroll cl_clang_storage_class_specifiers";
static const char khronos_names[] =
    "fp16 fp64 int64 byte_addressable_store global_int32_base_atomics global_int32_extended_atomics "
    "local_int32_base_atomics local_int32_extended_atomics int64_base_atomics int64_extended_atomics 3d_image_writes "
    "depth_images gl_msaa_sharing mipmap_image mipmap_image_writes srgb_image_writes subgroups subgroup_ballot "
    "subgroup_clustered_reduce subgroup_extended_types subgroup_named_barrier subgroup_non_uniform_arithmetic "
    "subgroup_non_uniform_vote subgroup_rotate subgroup_shuffle subgroup_shuffle_relative extended_async_copies "
    "extended_bit_ops async_work_group_copy_fence integer_dot_product work_group_uniform_arithmetic expect_assume";
static const char feature_names[] =
    "3d_image_writes atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices "
    "device_enqueue fp16 fp64 generic_address_space images int64 pipes program_scope_global_variables "
    "read_write_images subgroups work_group_collective_functions";
static const char constant_names[] = "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2";

static bool is_identifier(const char *name) {
    static const char letters[] = "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    return name && *name > '9' && !name[strspn(name, letters)];
}

static void add_names(json_t *macros, const char *prefix, const char *words, const char *suffix) {
    for (const char *at = words; *(at += strspn(at, BLANKS)); at += strcspn(at, BLANKS)) {
        char *name = clpad_format("%s%.*s%s", prefix, (int)strcspn(at, BLANKS), at, suffix);
        if (is_identifier(name)) json_object_set_new(macros, name, json_null());
        free(name);
    }
}

/* Copies the options that can change predefined macros. */
static void add_dialect(clpad_text *dialect, const json_t *unit) {
    static const char *const relevant[] = {"-cl-std=", "-cl-ext=", "-cl-fast-relaxed-math", "-cl-finite-math-only",
                                           "-cl-opt-disable"};
    char *options = clpad_json_read_string(json_object_get(unit, "options"));
    dialect->failed |= !options;
    clpad_text_puts(dialect, "-w");
    const char *at = options ? options : "";
    for (clpad_word word; (word = clpad_next_word(&at, false)).length;)
        for (size_t i = 0; i < CLPAD_COUNT_OF(relevant); i++)
            if (clpad_starts_with(word.start, relevant[i]))
                clpad_text_printf(dialect, " %.*s", (int)word.length, word.start);
    free(options);
}

static clpad_key dialect_key(const clpad_compiler *target, const clpad_text *dialect, const char *what) {
    const char *added = target->driver->added_options;
    clpad_key key = {0};
    clpad_key_add_device(&key, target->device);
    clpad_key_add_string(&key, added ? added : "");
    clpad_key_add_string(&key, clpad_text_string(dialect));
    clpad_key_add_string(&key, what);
    return key;
}

static void free_late(cl_event event, cl_int status, void *bytes) {
    (void)event, (void)status;
    free(bytes);
}

/* The device may be busy with a kernel that waits for the application, or may need this very thread, if that is in an
 * event callback. A read that is given up takes `*bytes` with it. */
static bool read_patiently(cl_command_queue queue, cl_mem buffer, char **bytes) {
    cl_event event;
    if (clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, ANSWER_BYTES, *bytes, 0, NULL, &event)) return false;
    cl_int status = CL_QUEUED;
    clFlush(queue);
    for (int waited = 0; waited < PATIENCE_MS && status > CL_COMPLETE; waited++)
        if (clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL) ||
            status > CL_COMPLETE)
            usleep(1000);
    if (status > CL_COMPLETE) {
        clSetEventCallback(event, CL_COMPLETE, free_late, *bytes);
        *bytes = NULL;
    }
    bool done = status == CL_COMPLETE && !clWaitForEvents(1, &event);
    clReleaseEvent(event);
    return done;
}

static bool run_probe(const clpad_compiler *target, const char *source, const char *options, clpad_text *answer) {
    const cl_uint room = ANSWER_BYTES;
    const size_t one = 1;
    cl_context context = target->context;
    char *bytes = calloc(room + 1, 1);
    cl_program program = bytes ? clCreateProgramWithSource(context, 1, &source, NULL, NULL) : NULL;
    bool built = program && !clBuildProgram(program, 1, &target->device, options, NULL, NULL);
    cl_kernel kernel = built ? clCreateKernel(program, CLPAD_PROBE_PREFIX "macros", NULL) : NULL;
    cl_mem out = kernel ? clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, room, bytes, NULL) : NULL;
    bool ran = out && !clSetKernelArg(kernel, 0, sizeof out, &out) && !clSetKernelArg(kernel, 1, sizeof room, &room) &&
               !clEnqueueNDRangeKernel(target->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL) &&
               read_patiently(target->queue, out, &bytes);
    if (ran && !bytes[room - 1]) clpad_text_puts(answer, bytes);
    if (out) clReleaseMemObject(out);
    if (kernel) clReleaseKernel(kernel);
    if (program) clReleaseProgram(program);
    free(bytes);
    return answer->length && !answer->failed;
}

static bool read_answer(char *lines, json_t *macros) {
    for (char *line; (line = strsep(&lines, "\n")) && *line;) {
        const char *name = strsep(&line, "=");
        size_t length = line ? strlen(line) : 0;
        if (length < 2 || json_object_set_new(macros, name, clpad_json_bytes(line + 1, length - 2))) return false;
    }
    return true;
}

/* Replaces the null of each name in `macros` that is defined. The parentheses keep a comma in an expansion from
 * splitting an argument, since OpenCL C has no variadic macros. */
static bool probe(const clpad_compiler *target, const clpad_text *dialect, json_t *macros, traits *found) {
    clpad_text source = {0}, answer = {0};
    clpad_text_puts(&source, "#define CLPAD_QUOTE(x) #x\n#define CLPAD_EXPAND(x) CLPAD_QUOTE(x)\n"
                             "__constant char clpad_answers[] = \"\"\n");
    for (void *at = json_object_iter(macros); at; at = json_object_iter_next(macros, at)) {
        const char *name = json_object_iter_key(at);
        clpad_text question = {0};
        if (clpad_write_question(&question, name))
            clpad_text_printf(&source, "\"%s=\" CLPAD_EXPAND((%s)) \"\\n\"\n", name, clpad_text_string(&question));
        else
            clpad_text_printf(&source, "#ifdef %s\n\"%s=\" CLPAD_EXPAND((%s)) \"\\n\"\n#endif\n", name, name, name);
        source.failed |= question.failed;
        clpad_text_free(&question);
    }
    clpad_text_printf(&source, ";\n%s", clpad_macro_probe);
    clpad_key key = dialect_key(target, dialect, clpad_text_string(&source));
    bool known = macros && !source.failed && !dialect->failed;
    if (known && !clpad_cache_get(CACHE_SECTION, key, &answer)) {
        known = run_probe(target, source.data, dialect->data, &answer);
        if (known) clpad_cache_put(CACHE_SECTION, key, answer.data, answer.length);
    }
    known = known && answer.length >= sizeof *found && read_answer(answer.data + sizeof *found, macros);
    if (known && found) memcpy(found, answer.data, sizeof *found);
    clpad_text_free(&source);
    clpad_text_free(&answer);
    return known;
}

bool clpad_macros_expand(const clpad_compiler *target, const clpad_text *options, json_t *macros) {
    return probe(target, options, macros, NULL);
}

static json_t *load_learnt(clpad_key key) {
    clpad_text text = {0};
    json_t *learnt = clpad_cache_get(CACHE_SECTION, key, &text) ? clpad_json_load(text.data, text.length, 0) : NULL;
    clpad_text_free(&text);
    return learnt ? learnt : json_object();
}

bool clpad_macros_fill(const clpad_compiler *target, json_t *unit) {
    clpad_text dialect = {0};
    add_dialect(&dialect, unit);
    json_t *macros = json_object(), *learnt = load_learnt(dialect_key(target, &dialect, "learnt"));
    char *extensions = clpad_device_string(target->device, CL_DEVICE_EXTENSIONS);
    add_names(macros, "", common_names, "");
    add_names(macros, "cl_khr_", khronos_names, "");
    add_names(macros, "__opencl_c_", feature_names, "");
    add_names(macros, "M_", constant_names, "");
    add_names(macros, "M_", constant_names, "_F");
    add_names(macros, "", extensions ? extensions : "", "");
    traits found;
    bool known = probe(target, &dialect, macros, &found) && !json_object_update(macros, learnt) &&
                 !json_object_set(unit, "macros", macros) && !json_object_set_new(unit, "probed", json_true()) &&
                 !json_object_set_new(unit, "generic", json_boolean(found.pointers == 'g')) &&
                 !json_object_set_new(unit, "event_bytes", json_integer(found.event_bytes - '0')) &&
                 !json_object_set_new(unit, "pointer_bytes",
                                      json_pack("[iiii]", found.pointer_bytes[0] - '0', found.pointer_bytes[1] - '0',
                                                found.pointer_bytes[2] - '0', found.pointer_bytes[3] - '0'));
    free(extensions);
    json_decref(learnt);
    json_decref(macros);
    clpad_text_free(&dialect);
    return known;
}

bool clpad_macros_learn(const clpad_compiler *target, json_t *unit, const json_t *names) {
    clpad_text dialect = {0}, text = {0};
    add_dialect(&dialect, unit);
    clpad_key key = dialect_key(target, &dialect, "learnt");
    json_t *macros = json_object_get(unit, "macros"), *asked = json_object();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (is_identifier(name) && !json_object_get(macros, name)) json_object_set_new(asked, name, json_null());
    }
    bool news = false;
    bool known = json_object_size(asked) && probe(target, &dialect, asked, NULL);
    json_t *learnt = load_learnt(key);
    for (void *at = known ? json_object_iter(asked) : NULL; at; at = json_object_iter_next(asked, at)) {
        json_t *value = json_object_iter_value(at);
        if (json_is_null(value) || json_object_set(macros, json_object_iter_key(at), value)) continue;
        json_object_set(learnt, json_object_iter_key(at), value);
        news = true;
    }
    clpad_json_write(&text, learnt, JSON_COMPACT);
    if (news && !text.failed) clpad_cache_put(CACHE_SECTION, key, text.data, text.length);
    json_decref(asked);
    clpad_text_free(&text);
    clpad_text_free(&dialect);
    return news;
}
