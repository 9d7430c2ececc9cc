/* PoCL. On a CPU it optimises a kernel, and only then turns what lies between its barriers into loops over the
 * work-items. Checks change what the optimiser makes of a kernel, and PoCL does not take all that it can make. */
#include "cl/drivers/driver.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_NOT_COUNTING = 4, LAST_NOT_COUNTING = 6, OLDEST_FORMAT = 9, NEWEST_FORMAT = 11 };

/* A binary opens with a header. Later it has a record for each kernel: a start, the name, counts, and the size of each
 * __local variable. All numbers are little-endian. */
typedef struct __attribute__((packed)) {
    char magic[8];
    uint64_t device;
    uint32_t format;
} binary_header;

typedef struct __attribute__((packed)) {
    uint64_t record_bytes, code_bytes;
    uint32_t argument_bytes, name_length;
} record_start;

typedef struct __attribute__((packed)) {
    uint32_t arguments, locals;
    uint64_t required_size[3];
} record_counts;

/* `record` has room for a start. Returns 0 if these bytes are no record with a name of that length. */
static uint64_t local_bytes_in_record(const char *record, size_t room, size_t name_length) {
    record_start start;
    record_counts counts;
    memcpy(&start, record, sizeof start);
    uint64_t length = le64toh(start.record_bytes), at = sizeof start + name_length + sizeof counts, total = 0;
    if (le32toh(start.name_length) != name_length || length > room || length < at || le64toh(start.code_bytes) > length)
        return 0;
    memcpy(&counts, record + at - sizeof counts, sizeof counts);
    for (uint32_t i = 0; i < le32toh(counts.locals) && at + sizeof total <= length; i++, at += sizeof total) {
        uint64_t bytes;
        memcpy(&bytes, record + at, sizeof bytes);
        total += le64toh(bytes);
    }
    return total;
}

static uint64_t local_bytes_in_binary(cl_program program, cl_device_id device, const char *kernel) {
    size_t size = 0, length = strlen(kernel);
    char *binary = clpad_program_binary(program, device, &size);
    binary_header header = {0};
    if (binary && size >= sizeof header + sizeof(record_start)) memcpy(&header, binary, sizeof header);
    uint64_t bytes = 0;
    if (!memcmp(header.magic, "poclbin", sizeof header.magic) && le32toh(header.format) >= OLDEST_FORMAT &&
        le32toh(header.format) <= NEWEST_FORMAT) {
        const char *end = binary + size, *name = binary + sizeof header + sizeof(record_start);
        for (; !bytes && (name = memmem(name, (size_t)(end - name), kernel, length)); name++) {
            const char *record = name - sizeof(record_start);
            bytes = local_bytes_in_record(record, (size_t)(end - record), length);
        }
    }
    free(binary);
    return bytes;
}

bool clpad_describe_pocl(cl_device_id device, clpad_driver *driver) {
    char *platform = clpad_device_platform_string(device, CL_PLATFORM_NAME);
    bool is_own = platform && strstr(platform, "Portable Computing Language");
    free(platform);
    if (!is_own) return false;

    clpad_facts *facts = &driver->facts;
    driver->name = "PoCL";
    driver->added_options = getenv("POCL_EXTRA_BUILD_FLAGS");
    facts->has_slow_cache = true;
    if (!facts->is_cpu) return true;

    char *version = clpad_device_string(device, CL_DRIVER_VERSION);
    long major = version ? strtol(version, NULL, 10) : 0;
    free(version);
    if (major >= FIRST_NOT_COUNTING && major <= LAST_NOT_COUNTING)
        driver->uncounted_local_bytes = local_bytes_in_binary;

    char *name = clpad_device_string(device, CL_DEVICE_NAME);
    facts->runs_on_caller = name && (clpad_starts_with(name, "basic") || clpad_starts_with(name, "cpu-minimal"));
    free(name);
    facts->runs_items_in_turn = true;
    facts->keeps_groups_on_stack = true;
    facts->copies_code_at_barriers = true;
    facts->misreads_conditions = true;
    facts->inlines_id_users = true;
    facts->folds_local_addresses = true;
    facts->aligns_wide_halves = true;
    facts->joins_sub_groups = true;
    return true;
}
