#include "checks/flow/part.h"

static const clpad_schema place = CLPAD_SCHEMA(
    clpad_flow_place, CLPAD_NUMBER_UP_TO(clpad_flow_place, role, CLPAD_OUTPUT), CLPAD_NUMBER(clpad_flow_place, file),
    CLPAD_NUMBER(clpad_flow_place, line), CLPAD_NUMBER(clpad_flow_place, bytes), CLPAD_TEXT(clpad_flow_place, name),
    CLPAD_NUMBER(clpad_flow_place, declared_file), CLPAD_NUMBER(clpad_flow_place, declared_line));

static const clpad_schema buffer = CLPAD_SCHEMA(
    clpad_mapped_buffer, CLPAD_NUMBER(clpad_mapped_buffer, argument), CLPAD_FLAG(clpad_mapped_buffer, is_read),
    CLPAD_FLAG(clpad_mapped_buffer, is_written), CLPAD_FLAG(clpad_mapped_buffer, receives));

const clpad_schema clpad_flow_schema =
    CLPAD_SCHEMA(clpad_flow_part, CLPAD_LIST_OF(clpad_flow_part, places, place_count, place),
                 CLPAD_LIST_OF(clpad_flow_part, buffers, buffer_count, buffer));
