/* Builds the front end's request, and finds its reply in the cache or sends it through `clpad run`. The socket is open
 * only during the call. */
#include "layer/launch/inquiry.h"

#include "base/files.h"
#include "base/json.h"
#include "cl/compiler/includes.h"
#include "cl/compiler/quoting.h"
#include "layer/settings.h"
#include "protocol/replies.h"
#include "protocol/session.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Each round can uncover one more level of nested #if. */
enum { MOST_ROUNDS = 8 };

#define COMPILER(state) (&(clpad_compiler){(state)->context, (state)->device, (state)->queue, &(state)->driver})

static json_t *broken(const char *why) { return json_pack("{sssb}", "error", why, "broken", 1); }

/* Not write, whose SIGPIPE would kill the application. */
static bool send_all(int connection, const char *bytes, size_t length) {
    while (length) {
        ssize_t sent = send(connection, bytes, length, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) return false;
        bytes += sent;
        length -= (size_t)sent;
    }
    return !shutdown(connection, SHUT_WR);
}

static bool exchange(const clpad_text *request, clpad_text *reply) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/" CLPAD_SESSION_SOCKET, clpad_settings.folder);
    int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connection < 0) return false;
    bool done = !TEMP_FAILURE_RETRY(connect(connection, (struct sockaddr *)&address, sizeof address)) &&
                send_all(connection, request->data, request->length) &&
                clpad_read_all(connection, CLPAD_LARGEST_MESSAGE, reply);
    close(connection);
    return done;
}

static json_t *ask_command(json_t *request) {
    clpad_text sent = {0}, received = {0};
    clpad_json_write(&sent, json_incref(request), JSON_COMPACT);
    json_t *reply = !sent.failed && exchange(&sent, &received) ? clpad_reply_load(&received) : NULL;
    clpad_text_free(&sent);
    clpad_text_free(&received);
    return reply ? reply : broken("the application's process could not reach the front end");
}

static void ask(clpad_inquiry *inquiry) {
    json_decref(inquiry->reply);
    inquiry->reply = clpad_reply_find(clpad_reply_key(clpad_settings.frontend, inquiry->request));
    inquiry->was_cached = inquiry->reply != NULL;
    if (clpad_reply_is_lasting(inquiry->reply)) return;
    json_decref(inquiry->reply);
    inquiry->reply = ask_command(inquiry->request);
}

static json_t *describe_device(const clpad_device_state *state) {
    return json_pack("{sisI}", "address_bits", (int)state->address_bits, "max_group_size",
                     (json_int_t)state->largest_group);
}

static json_t *describe_driver(const clpad_facts *facts) {
    json_t *all = json_object();
    for (const clpad_fact *fact = clpad_fact_list; fact->name; fact++)
        if (json_object_set_new(all, fact->name, json_integer(clpad_fact_get(facts, fact))))
            return json_decref(all), NULL;
    return all;
}

/* Adds what the driver makes of a unit. Returns NULL, or why that is not known. */
static const char *complete_unit(clpad_device_state *state, json_t *unit) {
    if (!clpad_macros_fill(COMPILER(state), unit))
        return "the kernel that learns the device's macros did not build or run";
    if (!clpad_settle_quotes(COMPILER(state), unit))
        return "what the driver makes of the quotes in a -D option could not be learnt";
    if (!clpad_settle_includes(COMPILER(state), unit))
        return "where the driver looks for included files could not be learnt";
    return NULL;
}

/* Takes over `units`, which may be NULL. */
static void remember_units(clpad_device_state *state, clpad_key source, json_t *units) {
    pthread_mutex_lock(&state->mutex);
    json_decref(state->recent.units);
    state->recent.source = source, state->recent.units = units;
    pthread_mutex_unlock(&state->mutex);
}

/* All of a source's, not to be changed: a source's kernels tend to be asked for in a row, and share them. NULL if
 * there is `trouble`. */
static json_t *complete_units(clpad_device_state *state, const clpad_build_source *source, const char **trouble) {
    pthread_mutex_lock(&state->mutex);
    json_t *units = clpad_key_equal(state->recent.source, source->key) ? json_incref(state->recent.units) : NULL;
    pthread_mutex_unlock(&state->mutex);
    if (units) return units;
    units = json_deep_copy(json_object_get(source->record, "units"));
    for (size_t i = 0; i < json_array_size(units); i++)
        if ((*trouble = complete_unit(state, json_array_get(units, i)))) return json_decref(units), NULL;
    remember_units(state, source->key, json_incref(units));
    return units;
}

void clpad_inquiry_foresee(clpad_device_state *state, const clpad_build_source *source) {
    json_decref(complete_units(state, source, &(const char *){NULL}));
}

json_t *clpad_inquiry_kernel_fields(const char *kernel) {
    return json_pack("{sosb}", "kernel", clpad_json_string(kernel), "no_drop", !clpad_kernel_drops_faults(kernel));
}

static json_t *fields_for(const char *kernel, json_t *group) {
    json_t *fields =
        json_pack("{sIsIsssbsO*}", "lockstep", (json_int_t)clpad_settings.lockstep, "warp",
                  (json_int_t)clpad_settings.warp, "action", "instrument", "no_device_code", 1, "group", group);
    return json_object_update_new(fields, clpad_inquiry_kernel_fields(kernel)) ? json_decref(fields), NULL : fields;
}

void clpad_inquiry_begin(clpad_inquiry *inquiry, clpad_device_state *state, const clpad_build_source *source,
                         const char *kernel) {
    clpad_inquiry_begin_with(inquiry, state, source,
                             kernel ? fields_for(kernel, NULL) : json_pack("{ss}", "action", "describe"));
}

void clpad_inquiry_rehearse(clpad_inquiry *inquiry, clpad_device_state *state, const clpad_build_source *source,
                            const char *kernel, json_t *group) {
    clpad_inquiry_begin_with(inquiry, state, source, fields_for(kernel, group));
}

/* Takes over the fields. NULL if memory runs out, or there is `trouble`. */
static json_t *make_request(clpad_device_state *state, const clpad_build_source *source, json_t *fields,
                            const char **trouble) {
    json_t *request = json_pack("{sosososo}", "checks", json_deep_copy(clpad_settings.checks), "directory",
                                json_copy(json_object_get(source->record, "directory")), "device",
                                describe_device(state), "driver", describe_driver(&state->driver.facts));
    bool failed =
        json_object_update_new(request, fields) ||
        (clpad_settings.profile && json_object_set_new(request, "profile", json_deep_copy(clpad_settings.profile))) ||
        json_object_set_new(request, "units", complete_units(state, source, trouble));
    return failed ? json_decref(request), NULL : request;
}

json_t *clpad_inquiry_request(clpad_device_state *state, const clpad_build_source *source, const char *kernel) {
    return make_request(state, source, fields_for(kernel, NULL), &(const char *){NULL});
}

void clpad_inquiry_begin_with(clpad_inquiry *inquiry, clpad_device_state *state, const clpad_build_source *source,
                              json_t *fields) {
    const char *trouble = NULL;
    *inquiry = (clpad_inquiry){.state = state, .request = make_request(state, source, fields, &trouble)};
    if (inquiry->request)
        ask(inquiry);
    else if (trouble)
        inquiry->reply = broken(trouble);
}

bool clpad_inquiry_revise(clpad_inquiry *inquiry) {
    const json_t *assumed = json_object_get(inquiry->reply, "assumed");
    if (!json_array_size(assumed) || inquiry->rounds++ == MOST_ROUNDS) return false;
    json_t *units = json_deep_copy(json_object_get(inquiry->request, "units"));
    if (json_object_set_new(inquiry->request, "units", units)) return false;
    bool news = false;
    for (size_t i = 0; i < json_array_size(units); i++)
        news |= clpad_macros_learn(COMPILER(inquiry->state), json_array_get(units, i), assumed);
    if (!news) return false;
    remember_units(inquiry->state, (clpad_key){0}, NULL);
    ask(inquiry);
    return true;
}

void clpad_inquiry_end(clpad_inquiry *inquiry) {
    json_decref(inquiry->request);
    json_decref(inquiry->reply);
    inquiry->request = inquiry->reply = NULL;
}
