/* One forked worker for each connection: threads of the application can have their kernels rewritten at once. */
#include "cli/service.h"

#include "base/files.h"
#include "cli/complain.h"
#include "protocol/replies.h"
#include "protocol/session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

bool clpad_service_start(clpad_service *service, const char *folder, const clpad_frontend *frontend) {
    *service = (clpad_service){.frontend = *frontend, .lifeline = {-1, -1}};
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/" CLPAD_SESSION_SOCKET, folder);
    service->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (service->listener >= 0 && !bind(service->listener, (struct sockaddr *)&address, sizeof address) &&
        !listen(service->listener, SOMAXCONN) && !pipe2(service->lifeline, O_CLOEXEC))
        return true;
    return clpad_complain("cannot listen at '%s': %s", address.sun_path, strerror(errno));
}

static void serve(clpad_service *service, int connection) {
    close(service->listener);
    close(service->lifeline[1]);
    service->frontend.watched[0] = connection;
    service->frontend.watched[1] = service->lifeline[0];
    clpad_text received = {0}, sent = {0};
    json_t *request = clpad_read_all(connection, CLPAD_LARGEST_MESSAGE, &received)
                          ? clpad_json_load(clpad_text_string(&received), received.length, JSON_ALLOW_NUL)
                          : NULL;
    json_t *reply = request ? clpad_frontend_ask(&service->frontend, request) : NULL;
    clpad_reply_write(&sent, reply);
    if (!sent.failed) clpad_write_all(connection, sent.data, sent.length);
    json_decref(request);
    json_decref(reply);
    clpad_text_free(&received);
    clpad_text_free(&sent);
}

void clpad_service_accept(clpad_service *service) {
    int connection = accept4(service->listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection < 0) return;
    /* If there can be no worker, the layer reads an empty reply and reports that. */
    if (!fork()) {
        serve(service, connection);
        _exit(0);
    }
    close(connection);
}

void clpad_service_stop(clpad_service *service) {
    const int opened[] = {service->listener, service->lifeline[0], service->lifeline[1]};
    for (size_t i = 0; i < CLPAD_COUNT_OF(opened); i++)
        if (opened[i] >= 0) close(opened[i]);
}
