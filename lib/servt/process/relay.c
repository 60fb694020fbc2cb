#include "servt/process/relay.h"

#include "common/protocol/wait.h"
#include "servt/process/handover.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

static void pass_bytes(const int ends[2]) {
    for (int from; (from = wait_for_input(ends, 2, WAIT_FOREVER)) >= 0;) {
        char bytes[4096];
        ssize_t count = read(ends[from], bytes, sizeof bytes);
        if (count <= 0 || write(ends[1 - from], bytes, (size_t)count) != count) {
            return;
        }
    }
}

static void relay(int channel, int port) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    Listener inside = {0};
    if (handover_receive(channel, &inside) != HANDOVER_READY) {
        return;
    }
    Error error;
    int agent = net_accept(&inside, WAIT_FOREVER);
    int referee = net_connect(NULL, port, 0, &error);
    if (referee < 0) {
        error_warn("%s", error.text);
    } else {
        pass_bytes((int[]){agent, referee});
    }
}

int relay_start(char **command, int *port) {
    for (; *port == 0 && command[1] != NULL; command++) {
        long number = strtol(command[1], NULL, 10);
        *port = strcmp(command[0], "-p") == 0 && number > 0 && number <= 65535 ? (int)number : 0;
    }
    int ends[2];
    if (*port == 0 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return -1;
    }
    if (fork() == 0) {
        close(ends[1]);
        relay(ends[0], *port);
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
    return ends[1];
}
