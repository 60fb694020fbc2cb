#include "support/socket.h"

#include "common/base/system.h"
#include "common/protocol/net.h"
#include "common/protocol/wait.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { MOST_TEXT = 4096 };

int socket_port_of(Run *servt) {
    static const char ANNOUNCEMENT[] = "Connecting to port ";
    return (int)strtol(run_await(servt, ANNOUNCEMENT) + strlen(ANNOUNCEMENT), NULL, 10);
}

int socket_connect(int port) {
    int socket = net_connect(NULL, port, 0, NULL);
    assert_true(socket >= 0);
    return socket;
}

int socket_serve_agent(Run *agent, const char *options) {
    Listener listener;
    assert_true(net_listen(&listener, NULL, 0, NULL));
    *agent = run_start("exec \"$AGENT\" -p %d %s", listener.port, options);
    int socket = net_accept(&listener, system_seconds() + RUN_PATIENCE_SECONDS);
    net_stop_listening(&listener);
    assert_true(socket >= 0);
    return socket;
}

void socket_send(int socket, const char *text) {
    assert_int_equal(write(socket, text, strlen(text)), strlen(text));
}

static const char *receive(int socket, size_t most, bool one_line) {
    static char text[MOST_TEXT + 1];
    size_t length = 0;
    while (length < most && !(one_line && length > 0 && text[length - 1] == '\n')) {
        assert_int_equal(wait_for_input(&socket, 1, system_seconds() + RUN_PATIENCE_SECONDS), 0);
        if (read(socket, text + length, 1) != 1) {
            break;
        }
        length++;
    }
    text[length] = '\0';
    return text;
}

void socket_expect(int socket, const char *text) {
    assert_string_equal(receive(socket, strlen(text), false), text);
}

const char *socket_line(int socket) {
    return receive(socket, MOST_TEXT, true);
}

void socket_expect_last(int socket, const char *text) {
    assert_string_equal(receive(socket, MOST_TEXT, false), text);
    close(socket);
}
