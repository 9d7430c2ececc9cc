/* The probes agree with what the device does when it is tried directly, and are run only once. */
#include "base/cache.h"
#include "cl/driver.h"
#include "cl/probe.h"
#include "support.h"

#include <glob.h>
#include <stdlib.h>

static size_t stored_answers(void) {
    char *folder = clpad_cache_folder("devices"), *pattern = clpad_format("%s/*", folder);
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) ? 0 : found.gl_pathc;
    globfree(&found);
    free(folder);
    free(pattern);
    return count;
}

static void answers_are_kept_and_failures_are_not(void **state) {
    (void)state;
    uint64_t limit, again;
    calls_until_failure = 1;
    assert_int_not_equal(clpad_probe_static_limit(device, &limit), CL_SUCCESS);
    assert_int_equal(stored_answers(), 0);
    OK(clpad_probe_static_limit(device, &limit));
    assert_int_equal(stored_answers(), 1);
    long before = builds;
    OK(clpad_probe_static_limit(device, &again));
    assert_int_equal(builds, before);
    assert_int_equal(again, limit);

    uint64_t reported = clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    assert_in_range(limit, reported - 1024, clpad_driver_of(device).facts.static_limit_is_soft ? 256 << 10 : reported);
    clpad_argument_facts facts;
    OK(clpad_probe_arguments(device, &facts));
    assert_in_range(facts.reserved, 0, 1024);
    assert_int_equal(128 % facts.alignment, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(answers_are_kept_and_failures_are_not),

    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
