/* The application that the self-test runs, with and without checks. */
#ifndef CLPAD_CLI_SELFTEST_SUBJECT_H
#define CLPAD_CLI_SELFTEST_SUBJECT_H

extern const char clpad_self_test_kernels[];

/* The name of the kernel that runs through libclpad. All others are in that source. */
#define CLPAD_POOL_TEST "pool"

/* The exit statuses of the command CLPAD_SUBJECT, beside 0. They differ from those of `clpad run`. */
enum { CLPAD_SUBJECT_WRONG = 10, CLPAD_SUBJECT_FAILED, CLPAD_SUBJECT_LACKS_KERNEL };

#endif
