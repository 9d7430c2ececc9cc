/* Only the assembler knows a kernel's registers, so the program's PTX is assembled once more, with a verbose log. */
#include "layer/registers.h"

#include "base/cache.h"
#include "layer/source.h"
#include "plan/layout.h"
#include "runtime/probe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SECTION "registers"

/* Registers are handed out to four warps at a time, eight to a work-item. */
enum { ITEM_STEP = 128, REGISTER_STEP = 8, MOST_REGISTERS = 255 };

static uint64_t share_of_registers(const clpad_station *station, uint64_t among, uint64_t step) {
    return clpad_device_number(station->device, CL_DEVICE_REGISTERS_PER_BLOCK_NV) / among / step * step;
}

unsigned clpad_register_cap(const clpad_station *station, size_t group_size) {
    uint64_t cap = share_of_registers(station, clpad_align_up(group_size, ITEM_STEP), REGISTER_STEP);
    return cap < MOST_REGISTERS ? (unsigned)cap : 0;
}

static char *program_ptx(cl_program program, cl_device_id device) {
    size_t count, index = 0;
    cl_device_id *devices = clpad_program_devices(program, &count);
    while (index < count && devices[index] != device) index++;
    free(devices);
    if (index == count) return NULL;
    size_t *sizes = calloc(count, sizeof *sizes);
    char **binaries = calloc(count, sizeof *binaries), *ptx = NULL;
    if (sizes && binaries &&
        !clpad_next.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL))
        ptx = binaries[index] = calloc(sizes[index] + 1, 1);
    if (ptx && clpad_next.clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *binaries, binaries, NULL)) {
        free(ptx);
        ptx = NULL;
    }
    free(binaries);
    free(sizes);
    return ptx;
}

/* Those of the program's options that reach the assembler, and the one that makes it talk. */
static char *assembler_options(cl_program program, cl_device_id device) {
    size_t size = 0;
    clpad_next.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, 0, NULL, &size);
    char *all = calloc(size + 1, 1), *rest = all;
    if (!all) return NULL;
    clpad_next.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, size, all, NULL);
    clpad_text options = {0};
    clpad_text_puts(&options, "-cl-nv-verbose");
    bool kept = false;
    for (const char *word; (word = strsep(&rest, " \t\n"));) {
        kept = clpad_starts_with(word, "-cl-") || (kept && !word[strspn(word, "0123456789")]);
        if (kept) clpad_text_printf(&options, " %s", word);
    }
    free(all);
    return clpad_text_take(&options);
}

static char *assemble(const clpad_station *station, const char *ptx, const char *options) {
    /* What comes from the driver's own cache has no log. */
    char *unique = clpad_format("%s\n// %" PRId64 "\n", ptx, clpad_source_now()), *log = NULL;
    if (!unique) return NULL;
    cl_program program = clpad_next.clCreateProgramWithBinary(station->context->handle, 1, &station->device,
                                                              &(size_t){strlen(unique) + 1},
                                                              (const unsigned char **)&unique, NULL, NULL);
    if (program && !clpad_next.clBuildProgram(program, 1, &station->device, options, NULL, NULL))
        log = clpad_program_log(program, station->device);
    if (program) clpad_next.clReleaseProgram(program);
    free(unique);
    return log;
}

static char *assembler_log(const clpad_station *station, const char *ptx, const char *options) {
    clpad_key key = {0};
    clpad_key_add_device(&key, station->device);
    clpad_key_add_string(&key, ptx);
    clpad_key_add_string(&key, options);
    clpad_text known = {0};
    if (clpad_cache_get(SECTION, key, &known)) return clpad_text_take(&known);
    char *log = assemble(station, ptx, options);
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

size_t clpad_true_group_limit(const clpad_station *station, cl_program program, const char *kernel) {
    char *ptx = program_ptx(program, station->device), *options = assembler_options(program, station->device);
    char *log = ptx && strstr(ptx, ".entry") && options ? assembler_log(station, ptx, options) : NULL;
    uint64_t registers = log ? registers_in_log(log, kernel) : 0;
    free(ptx);
    free(options);
    free(log);
    return registers && registers <= MOST_REGISTERS
               ? share_of_registers(station, clpad_align_up(registers, REGISTER_STEP), ITEM_STEP)
               : 0;
}
