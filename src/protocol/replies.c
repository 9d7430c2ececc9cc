#include "protocol/replies.h"

#include "base/cache.h"

#include <string.h>
#include <sys/stat.h>

static json_t *without_sources(const json_t *reply) {
    const json_t *units = json_object_get(reply, "units");
    json_t *bare = json_copy((json_t *)reply), *list = units ? json_array() : NULL;
    bool failed = units && json_object_set_new(bare, "units", list);
    for (size_t i = 0; !failed && i < json_array_size(units); i++) {
        json_t *unit = json_copy(json_array_get(units, i));
        json_object_del(unit, "source");
        failed = json_array_append_new(list, unit);
    }
    return failed ? json_decref(bare), NULL : bare;
}

void clpad_reply_write(clpad_text *text, const json_t *reply) {
    clpad_json_write(text, without_sources(reply), JSON_COMPACT);
    const json_t *units = json_object_get(reply, "units");
    for (size_t i = 0; i < json_array_size(units); i++) {
        const char *source = json_string_value(json_object_get(json_array_get(units, i), "source"));
        clpad_text_append(text, "", 1);
        clpad_text_puts(text, source ? source : "");
    }
}

json_t *clpad_reply_load(const clpad_text *text) {
    const char *at = clpad_text_string(text), *end = at + text->length;
    json_t *reply = clpad_json_load(at, strlen(at), JSON_ALLOW_NUL);
    const json_t *units = json_object_get(reply, "units");
    for (size_t i = 0; i < json_array_size(units); i++) {
        at += strlen(at) + 1;
        if (at > end || json_object_set_new(json_array_get(units, i), "source", json_string_nocheck(at)))
            return json_decref(reply), NULL;
    }
    return reply;
}

static clpad_key key_of(const json_t *value) {
    clpad_key key = {value ? json_typeof(value) : JSON_NULL, (uint64_t)json_integer_value(value)};
    if (json_is_string(value)) clpad_key_add(&key, json_string_value(value), json_string_length(value));
    if (json_is_real(value)) clpad_key_add(&key, &(double){json_real_value(value)}, sizeof(double));
    for (size_t i = 0; i < json_array_size(value); i++) {
        clpad_key item = key_of(json_array_get(value, i));
        clpad_key_add(&key, &item, sizeof item);
    }
    const char *name;
    json_t *member;
    json_object_foreach((json_t *)value, name, member) {
        clpad_key own = key_of(member);
        clpad_key_add_string(&own, name);
        key.low += own.low, key.high += own.high;
    }
    return key;
}

clpad_key clpad_reply_key(const char *program, const json_t *request) {
    struct stat file = {0};
    stat(program, &file);
    const int64_t identity[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec,
                                file.st_ctim.tv_nsec};
    clpad_key key = key_of(request);
    clpad_key_add_string(&key, program);
    clpad_key_add(&key, identity, sizeof identity);
    return key;
}

bool clpad_reply_is_lasting(const json_t *reply) { return json_is_true(json_object_get(reply, "self_contained")); }

void clpad_reply_keep(clpad_key key, const json_t *reply) {
    if (!clpad_reply_is_lasting(reply) && !json_is_string(json_object_get(reply, "digest"))) return;
    clpad_text entry = {0};
    clpad_reply_write(&entry, reply);
    if (!entry.failed) clpad_cache_put(CLPAD_CACHE_REPLIES, key, entry.data, entry.length);
    clpad_text_free(&entry);
}

json_t *clpad_reply_find(clpad_key key) {
    clpad_text entry = {0};
    json_t *reply = clpad_cache_get(CLPAD_CACHE_REPLIES, key, &entry) ? clpad_reply_load(&entry) : NULL;
    clpad_text_free(&entry);
    return reply;
}
