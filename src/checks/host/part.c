#include "checks/host/part.h"

static const clpad_schema use =
    CLPAD_SCHEMA(clpad_argument_use, CLPAD_NUMBER_UP_TO(clpad_argument_use, ways, __CK_READING | __CK_WRITING),
                 CLPAD_NUMBER(clpad_argument_use, plain_ways), CLPAD_NUMBER(clpad_argument_use, atomic_ways),
                 CLPAD_NUMBER(clpad_argument_use, unbounded_ways),
                 CLPAD_NUMBER_UP_TO(clpad_argument_use, shift, CLPAD_LARGEST_SHIFT),
                 CLPAD_NUMBER(clpad_argument_use, read_line), CLPAD_NUMBER(clpad_argument_use, write_line));

const clpad_schema clpad_host_schema =
    CLPAD_SCHEMA(clpad_host_part, CLPAD_LIST_OF(clpad_host_part, uses, use_count, use));
