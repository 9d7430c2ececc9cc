#ifndef CLPAD_CLI_SELFTEST_JUDGE_H
#define CLPAD_CLI_SELFTEST_JUDGE_H

#include <stdbool.h>

/* Tries clpad and libclpad on the device with this number, and prints a line for each test. False if any fails. */
bool clpad_self_test(unsigned device);

#endif
