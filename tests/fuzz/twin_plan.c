/* The front end's reply: a plan that is accepted can be bound to a launch, and can explain each kind of fault. */
#include "decode.h"

#include <string.h>

static void bind(const clpad_twin_plan *plan, uint64_t local_room) {
    static clpad_binding binding;
    clpad_extent *arguments = calloc(plan->argument_count + 1, sizeof *arguments);
    REQUIRE(arguments);
    for (size_t i = 0; i < plan->argument_count; i++) arguments[i] = (clpad_extent){.size = 4096, .value = 256};
    void *memory[CLPAD_CHECK_COUNT] = {0};
    clpad_launch_facts facts = {.memory = memory,
                                .inputs = 1,
                                .stamp_room = 1 << 30,
                                .arguments = arguments,
                                .local_size = {64, 1, 1},
                                .global_size = {1024, 1, 1},
                                .group_count = 16,
                                .local_room = local_room,
                                .slots = 8,
                                .number = 1};
    if (!clpad_twin_bind(plan, &facts, &binding)) {
        REQUIRE(binding.word_count <= CLPAD_MAX_WORDS && binding.shadow_bytes <= local_room);
        REQUIRE(memchr(binding.variant, '\0', sizeof binding.variant));
    }
    for (size_t i = 0; i < CLPAD_CHECK_COUNT; i++) free(memory[i]);
    free(arguments);
}

static void explain_each_kind(const clpad_twin_plan *plan, unsigned site) {
    static device_log log = {.header = {[__CK_LOG_USED] = 1, [__CK_LOG_SIZE] = 64, 1, 1, [__CK_LOG_GROUPS] = 16, 1, 1}};
    /* One at a time, since a divergence hides the rest. */
    for (unsigned kind = __CK_OUT_OF_BOUNDS; kind < 16; kind++) {
        log.records[0] = (__ck_record){
            .key = kind << __CK_KIND_SHIFT | site, .count = 1, .tag = site, .filled = 1, .offset = 70, .bytes = 4};
        decode_and_report(plan, &log, sizeof log);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_t *reply = json_loadb((const char *)data, size, JSON_ALLOW_NUL, NULL);
    clpad_twin_plan *plan = clpad_twin_plan_read(reply);
    json_decref(reply);
    if (!plan) return 0;
    REQUIRE(plan->file < plan->file_count && plan->argument_count <= plan->object_count);
    REQUIRE(plan->unit_count || plan->refusal);
    bind(plan, 0);
    bind(plan, 1 << 20);
    if (plan->site_count) explain_each_kind(plan, (unsigned)(size % plan->site_count));
    clpad_twin_plan_free(plan);
    return 0;
}
