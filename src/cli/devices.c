/* `clpad devices`: what each device reports about its local memory, and what the probes find. */
#include "cl/probe.h"
#include "cli/commands.h"
#include "cli/selftest/judge.h"
#include "cli/target.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: clpad devices [--self-test]\n"
                            "Lists each OpenCL device's reported and usable local memory, the alignment of its\n"
                            "local arguments, its default dialect, and what clpad knows of its driver.\n"
                            "Probes are cached per device and driver.\n\n"
                            "  --self-test   also run a few faulty and clean kernels, and the library's pool, on each\n"
                            "                device; exit with 1 if clpad gets one wrong\n"
                            "  --help        print this\n";

static void print_string(const char *label, char *value) {
    printf("  %-26s%s\n", label, value ? value : "unknown");
    free(value);
}

/* Prints the label, and the failure if there is one. True if the value is to follow. */
static bool begin_probed(const char *label, cl_int error) {
    printf("  %-26s", label);
    if (error) printf("probe failed: %s (%d)\n", clpad_opencl_error_name(error), error);
    return !error;
}

static bool print_dialect(unsigned number) {
    clpad_target target = {0};
    json_t *unit = json_object();
    bool known = clpad_target_open(&target, number) && clpad_target_fill(&target, unit);
    const char *macro = json_string_value(json_object_get(json_object_get(unit, "macros"), "__OPENCL_C_VERSION__"));
    long version = macro ? strtol(macro, NULL, 10) : 110;
    if (begin_probed("default dialect", known ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE))
        printf("OpenCL C %ld.%ld, unqualified pointers are %s\n", version / 100, version / 10 % 10,
               json_is_true(json_object_get(unit, "generic")) ? "generic" : "private");
    json_decref(unit);
    clpad_target_close(&target);
    return known;
}

static void print_facts(cl_device_id device) {
    clpad_driver driver = clpad_driver_of(device);
    printf("  %-26s%s\n", "treated as", driver.name);
    for (const clpad_fact *fact = clpad_fact_list; fact->name; fact++) {
        unsigned value = clpad_fact_get(&driver.facts, fact);
        if (value) printf("    %-23s %u: %s\n", fact->name, value, fact->meaning);
    }
}

static bool print_device(unsigned number, cl_device_id device) {
    char *name = clpad_device_string(device, CL_DEVICE_NAME);
    printf("%sdevice %u: %s\n", number ? "\n" : "", number, name ? name : "unknown");
    free(name);
    print_string("platform", clpad_device_platform_string(device, CL_PLATFORM_NAME));
    print_string("driver", clpad_device_string(device, CL_DRIVER_VERSION));
    uint64_t reported = clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    printf("  %-26s%" PRIu64 " bytes\n", "local memory reported", reported);
    fflush(stdout);

    uint64_t static_limit;
    clpad_argument_facts arguments;

    cl_int static_error = clpad_probe_static_limit(device, &static_limit);
    cl_int argument_error = clpad_probe_arguments(device, &arguments);

    if (begin_probed("usable by static arrays", static_error)) printf("%" PRIu64 " bytes\n", static_limit);
    if (begin_probed("usable by arguments", argument_error))
        printf("%" PRIu64 " bytes (the driver keeps %" PRIu64 ")\n", reported - arguments.reserved, arguments.reserved);
    if (begin_probed("argument alignment", argument_error))
        printf("%" PRIu64 " byte%s, or that of the declared type\n", arguments.alignment,
               arguments.alignment == 1 ? "" : "s");
    bool has_dialect = print_dialect(number);
    print_facts(device);
    return !static_error && !argument_error && has_dialect;
}

int clpad_devices_command(int argc, char **argv) {
    if (argc == 2 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))) {
        fputs(usage, stdout);
        return 0;
    }
    bool tests = argc > 1 && !strcmp(argv[1], "--self-test");
    if (argc > 1 + tests) {
        fprintf(stderr, "clpad devices: unexpected argument '%s'\n%s", argv[1 + tests], usage);
        return CLPAD_EXIT_FAILURE;
    }

    cl_device_id devices[CLPAD_MOST_DEVICES];
    size_t listed = clpad_list_devices(devices);
    bool probed = true, passed = true;
    for (unsigned i = 0; i < listed; i++) {
        probed &= print_device(i, devices[i]);
        if (tests) passed &= clpad_self_test(i);
    }
    if (!listed) fputs("clpad devices: no OpenCL device found; is a driver listed in /etc/OpenCL/vendors?\n", stderr);
    return listed && probed && !fflush(stdout) ? !passed : CLPAD_EXIT_FAILURE;
}
