/* `servt sandbox`: runs once outside, to enter the sandbox, and once inside, as its warden. */
#include "servt/process/sandbox.h"
#include "servt/cli/commands.h"
#include "servt/process/handover.h"
#include "servt/process/relay.h"
#include "servt/process/warden.h"

#include <stdlib.h>

enum { MOST_SHOWN = 64 };

static const char HELP[] =
    "usage: servt sandbox [--show FOLDER]... COMMAND [ARGUMENT]...\n"
    "\n"
    "Runs a command under bubblewrap, with only the system and the current folder in sight, and\n"
    "with a network of its own that leads only to its referee. What it writes vanishes when it\n"
    "ends. With SERVT_BUILDING set, as `servt mark` does for a build, it writes to the current\n"
    "folder itself. `nineboard-sandbox` is another name for it.\n"
    "\n"
    "  --show FOLDER  also show this folder, read-only, such as a Python outside /usr\n"
    "\n"
    "Example:\n"
    "  servt check 'servt sandbox python3 agent.py'\n";

typedef struct {
    const char *shown[MOST_SHOWN + 1];
    int shown_count;
    const char *warden_seat; /* Only the sandbox itself gives this. */
    char **command;
} SandboxRequest;

static void take_shown(Args *args, void *context) {
    SandboxRequest *request = context;
    const char *path = args_text(args);
    if (path[0] != '/') {
        args_misuse(args, "--show takes a folder's whole path");
    }
    if (request->shown_count == MOST_SHOWN) {
        args_misuse(args, "--show takes %d folders at most", MOST_SHOWN);
    }
    request->shown[request->shown_count++] = path;
}

static void take_command(Args *args, void *context) {
    SandboxRequest *request = context;
    request->command = args->next;
    args_operand(args);
    while (*args->next != NULL) {
        args->next++;
    }
}

/* "CHANNEL PORT" */
static int parse_seat(const char *seat, int *port) {
    char *rest;
    int channel = (int)strtol(seat, &rest, 10);
    *port = (int)strtol(rest, NULL, 10);
    return channel;
}

static int run(Args *args) {
    SandboxRequest request = {0};
    const Option options[] = {
        option_custom("--show", take_shown, &request),
        option_text("--warden", &request.warden_seat),
        option_operands(take_command, &request),
    };
    args_parse(args, options);
    if (request.command == NULL) {
        args_misuse(args, "no command was given");
    }
    Error error;
    int port;
    if (request.warden_seat != NULL) {
        int channel = parse_seat(request.warden_seat, &port);
        int status = warden_run(request.command, channel, port, &error);
        if (status < 0) {
            args_fail(args, "%s", error.text);
        }
        return status;
    }
    const char *seat = getenv(HANDOVER_VARIABLE);
    int channel = parse_seat(seat != NULL ? seat : "-1", &port);
    if (!handover_send(channel, HANDOVER_STARTING, &(Listener){0})) {
        channel = relay_start(request.command, &port);
    }
    sandbox_enter(request.shown, request.command, channel, port, &error);
    args_fail(args, "%s", error.text);
}

const Command SERVT_SANDBOX = {.name = "sandbox", .help = HELP, .run = run};
