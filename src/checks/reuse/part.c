#include "checks/reuse/part.h"

static const clpad_schema argument =
    CLPAD_SCHEMA(clpad_steering_argument, CLPAD_NUMBER(clpad_steering_argument, argument));

const clpad_schema clpad_reuse_schema = CLPAD_SCHEMA(
    clpad_reuse_part, CLPAD_FLAG(clpad_reuse_part, can_be_proved), CLPAD_FLAG(clpad_reuse_part, minds_groups),
    CLPAD_FLAG(clpad_reuse_part, tests_operands), CLPAD_FLAG(clpad_reuse_part, has_unset),
    CLPAD_FLAG(clpad_reuse_part, can_repeat), CLPAD_FLAG(clpad_reuse_part, minds_addresses),
    CLPAD_FLAG(clpad_reuse_part, has_fixed_flow), CLPAD_NUMBER(clpad_reuse_part, inputs),
    CLPAD_NUMBER(clpad_reuse_part, read_only), CLPAD_LIST_OF(clpad_reuse_part, arguments, argument_count, argument),
    CLPAD_LIST_OF(clpad_reuse_part, term_arguments, term_argument_count, argument));
