#include "protocol/routes.h"

static const clpad_schema call = CLPAD_SCHEMA(
    clpad_helper_call, CLPAD_NUMBER(clpad_helper_call, callee), CLPAD_NUMBER(clpad_helper_call, caller),
    CLPAD_NUMBER(clpad_helper_call, first_route), CLPAD_NUMBER(clpad_helper_call, route_count),
    CLPAD_TEXT(clpad_helper_call, name), CLPAD_NUMBER(clpad_helper_call, file), CLPAD_NUMBER(clpad_helper_call, line));

const clpad_schema clpad_calls_schema =
    CLPAD_SCHEMA(clpad_calls_part, CLPAD_LIST_OF(clpad_calls_part, calls, count, call));
