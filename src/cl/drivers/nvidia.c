/* NVIDIA's driver. A kernel's registers limit its group, and the driver does not say how: it gives a work-group limit
 * of 256 for kernels that launch with 1,024 work-items, and for kernels that do not. Only the assembler knows the
 * registers, so the program's PTX is assembled once more, with a verbose log. */
#include "base/cache.h"
#include "base/clock.h"
#include "base/words.h"
#include "cl/drivers/driver.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SECTION "registers"

enum { CAPABILITY_MAJOR = 0x4000, CAPABILITY_MINOR = 0x4001, REGISTERS_PER_BLOCK = 0x4002 }; /* queries */
enum { VOLTA = 70 };

/* Registers are handed out to four warps at a time, eight to a work-item. */
enum { ITEM_STEP = 128, REGISTER_STEP = 8, MOST_REGISTERS = 255 };

static uint64_t share_of_registers(cl_device_id device, uint64_t among, uint64_t among_step, uint64_t step) {
    return clpad_device_number(device, REGISTERS_PER_BLOCK) / ((among + among_step - 1) / among_step * among_step) /
           step * step;
}

static void cap_registers(cl_device_id device, size_t items, clpad_text *options) {
    uint64_t cap = share_of_registers(device, items, ITEM_STEP, REGISTER_STEP);
    if (cap && cap < MOST_REGISTERS) clpad_text_printf(options, " -cl-nv-maxrregcount=%" PRIu64, cap);
}

/* Those of the program's options that reach the assembler, and the one that makes it talk. */
static char *assembler_options(cl_program program, cl_device_id device) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, 0, NULL, &size);
    char *all = calloc(size + 1, 1);
    if (!all) return NULL;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, size, all, NULL);
    clpad_text options = {0};
    clpad_text_puts(&options, "-cl-nv-verbose");
    bool kept = false;
    const char *at = all;
    for (clpad_word word; (word = clpad_next_word(&at, false)).length;) {
        kept = clpad_starts_with(word.start, "-cl-") || (kept && strspn(word.start, "0123456789") == word.length);
        if (kept) clpad_text_printf(&options, " %.*s", (int)word.length, word.start);
    }
    free(all);
    return clpad_text_take(&options);
}

static char *assemble(cl_program original, cl_device_id device, const char *ptx, const char *options) {
    cl_context context;
    if (clGetProgramInfo(original, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL)) return NULL;
    /* What comes from the driver's own cache has no log. */
    char *unique = clpad_format("%s\n// %" PRId64 "\n", ptx, clpad_now()), *log = NULL;
    if (!unique) return NULL;
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &(size_t){strlen(unique) + 1},
                                                   (const unsigned char **)&unique, NULL, NULL);
    if (program && !clBuildProgram(program, 1, &device, options, NULL, NULL)) log = clpad_program_log(program, device);
    if (program) clReleaseProgram(program);
    free(unique);
    return log;
}

static char *assembler_log(cl_program program, cl_device_id device, const char *ptx, const char *options) {
    clpad_key key = {0};
    clpad_key_add_device(&key, device);
    clpad_key_add_string(&key, ptx);
    clpad_key_add_string(&key, options);
    clpad_text known = {0};
    if (clpad_cache_get(SECTION, key, &known)) return clpad_text_take(&known);
    char *log = assemble(program, device, ptx, options);
    if (log) clpad_cache_put(SECTION, key, log, strlen(log));
    return log;
}

/* "Compiling entry function 'k' for 'sm_90'", and some lines on, "Used 31 registers". */
static uint64_t registers_in_log(const char *log, const char *kernel) {
    char *heading = clpad_format("entry function '%s'", kernel);
    const char *entry = heading ? strstr(log, heading) : NULL, *used = entry ? strstr(entry, ": Used ") : NULL;
    free(heading);
    return used ? strtoull(used + strlen(": Used "), NULL, 10) : 0;
}

static size_t true_group_limit(cl_program program, cl_device_id device, const char *kernel) {
    char *ptx = clpad_program_binary(program, device, &(size_t){0}), *options = assembler_options(program, device);
    char *log = ptx && strstr(ptx, ".entry") && options ? assembler_log(program, device, ptx, options) : NULL;
    uint64_t registers = log ? registers_in_log(log, kernel) : 0;
    free(ptx);
    free(options);
    free(log);
    return registers && registers <= MOST_REGISTERS ? share_of_registers(device, registers, REGISTER_STEP, ITEM_STEP)
                                                    : 0;
}

/* The most shared memory that NVIDIA documents for a block. */
static unsigned likely_static_limit(unsigned capability) {
    if (capability >= 90 && capability < 120) return 227 << 10;
    if (capability == 80 || capability == 87) return 163 << 10;
    if (capability > 80) return 99 << 10;
    if (capability == 75) return 64 << 10;
    return capability >= 70 ? 96 << 10 : 0;
}

/* One from CL_MEM_ALLOC_HOST_PTR would move to the device with its first launch. */
static cl_mem make_host_buffer(cl_context context, cl_device_id device, size_t size) {
    enum { LOCATION_HOST = 1 }; /* of cl_nv_create_buffer */
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    cl_mem (*create)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clCreateBufferNV");
    return create ? create(context, CL_MEM_READ_WRITE, LOCATION_HOST, size, NULL, &(cl_int){0}) : NULL;
}

/* Threads would not do: the driver runs one build at a time in a process, and holds its launches up meanwhile. Each
 * process takes some hundred MiB of the device's memory. */
static unsigned count_builders(cl_device_id device) {
    enum { MOST_BUILDERS = 12, GIB_FOR_EACH = 7 };
    const char *no_cache = secure_getenv("CUDA_CACHE_DISABLE");
    uint64_t count = (clpad_device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE) >> 30) / GIB_FOR_EACH;
    return no_cache && *no_cache == '1' ? 0 : count < MOST_BUILDERS ? (unsigned)count : MOST_BUILDERS;
}

bool clpad_describe_nvidia(cl_device_id device, clpad_driver *driver) {
    char *extensions = clpad_device_string(device, CL_DEVICE_EXTENSIONS);
    char *vendor = clpad_device_platform_string(device, CL_PLATFORM_VENDOR);
    bool is_own =
        extensions && vendor && strstr(extensions, "cl_nv_device_attribute_query") && strstr(vendor, "NVIDIA");
    free(extensions);
    free(vendor);
    if (!is_own) return false;

    unsigned capability =
        (unsigned)(10 * clpad_device_number(device, CAPABILITY_MAJOR) + clpad_device_number(device, CAPABILITY_MINOR));
    *driver = (clpad_driver){.name = "NVIDIA",
                             .facts = {.resident_items = 2048,
                                       .writes_to_host = true,
                                       .ptx_capability = capability,
                                       .needs_ptx_fence = true,
                                       .keeps_local_order = true,
                                       .warps_drift = capability >= VOLTA,
                                       .loses_merged_vectors = true,
                                       .nominal_group_limit = 256,
                                       .static_limit_is_soft = true,
                                       .likely_static_limit = likely_static_limit(capability),
                                       .log_ignores_line = true,
                                       .builders = count_builders(device)},
                             .make_host_buffer = make_host_buffer,
                             .true_group_limit = true_group_limit,
                             .make_room_for_group = cap_registers};
    return true;
}
