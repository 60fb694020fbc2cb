/* A nine-board agent that plays at random and has one habit or fault: quirky HABIT -p PORT.
 *
 * It shares no code with the project. Like the course's C starter it leaves only when the server
 * closes. If $QUIRKY_PIDS names a file, each of its processes adds its id there. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char *const HABITS[] = {
    "plain",         /* none */
    "exit-1",        /* exits with status 1 after a normal game */
    "slow-start",    /* takes 0.4 s to connect */
    "absent",        /* never connects */
    "dead",          /* complains and exits before connecting */
    "crash",         /* complains, with control characters, and exits at its first request */
    "hang",          /* never replies */
    "illegal",       /* replies 0 */
    "no-newline",    /* ends no reply */
    "double",        /* replies twice */
    "answers-last",  /* replies to last_move */
    "no-nine",       /* hangs when only cell 9 is free */
    "no-reset",      /* keeps the old board at `start`, and hangs when it seems full */
    "one-game",      /* leaves at the result */
    "flood-socket",  /* sends digits without end */
    "flood-space",   /* sends white space without end */
    "flood-stdout",  /* prints megabytes at each move */
    "flood-stderr",  /* the same on stderr */
    "fork",          /* leaves two children, one in a session of its own */
    "slow",          /* takes 1.2 s a move */
    "burn",          /* uses 0.04 s of CPU time a move */
    "endless",       /* thinks for ever */
    "brood",         /* thinks for ever, and so do three children */
    "one-read",      /* takes what one read gives for one message */
    "no-nth-move",   /* ignores nth_move */
    "stops-referee", /* stops process $QUIRKY_REFEREE for 1.6 s, if it can make folder $QUIRKY_MARK
                      */
    "spin",          /* runs on after the game, deaf to signals */
};

static const char *habit;
static int server;
static bool taken[10][10];
static int board;
static unsigned dice = 1;

static bool has(const char *name) {
    return strcmp(habit, name) == 0;
}

static void note_pid(pid_t pid) {
    const char *path = getenv("QUIRKY_PIDS");
    FILE *file = path != NULL ? fopen(path, "a") : NULL;
    if (file != NULL) {
        fprintf(file, "%d\n", (int)pid);
        fclose(file);
    }
}

static void sleep_for(int milliseconds) {
    poll(NULL, 0, milliseconds);
}

static void linger(void) {
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    alarm(300); /* Even a failed test leaves nothing for long. */
    for (;;) {
        sleep_for(1000);
    }
}

static void leave_child(bool own_session) {
    pid_t child = fork();
    if (child == 0) {
        if (own_session) {
            setsid();
        }
        linger();
    }
    note_pid(child);
}

static void flood(int descriptor, char byte, int blocks) {
    char block[4096];
    memset(block, byte, sizeof block);
    while (blocks-- != 0 && write(descriptor, block, sizeof block) > 0) {
    }
}

static void mark(int cell) {
    taken[board][cell] = true;
    board = cell;
    dice = 31 * dice + (unsigned)cell;
}

static int choose_cell(void) {
    int cells[9];
    unsigned count = 0;
    for (int cell = 1; cell <= (has("no-nine") ? 8 : 9); cell++) {
        if (!taken[board][cell]) {
            cells[count++] = cell;
        }
    }
    if (count == 0 || has("hang")) {
        linger();
    }
    dice = 1664525 * dice + 1013904223;
    return cells[(dice >> 16) % count];
}

static void stop_referee(void) {
    const char *referee = getenv("QUIRKY_REFEREE");
    const char *mark = getenv("QUIRKY_MARK");
    if (referee != NULL && mark != NULL && mkdir(mark, 0700) == 0) {
        pid_t pid = (pid_t)strtol(referee, NULL, 10);
        kill(pid, SIGSTOP);
        sleep_for(1600);
        kill(pid, SIGCONT);
    }
}

static void burn(double seconds) {
    for (clock_t start = clock(); (double)(clock() - start) < seconds * CLOCKS_PER_SEC;) {
    }
}

static void reply(void) {
    for (int children = 0; has("brood") && children < 3 && fork() > 0; children++) {
    }
    burn(has("burn") ? 0.04 : has("endless") || has("brood") ? 60 : 0);
    if (has("stops-referee")) {
        stop_referee();
    }
    if (has("slow")) {
        sleep_for(1200);
    }
    if (has("crash")) {
        fputs("\033[2Jsomething broke\n", stderr);
        _exit(3);
    }
    if (has("flood-socket") || has("flood-space")) {
        flood(server, has("flood-socket") ? '5' : ' ', -1);
    }
    if (has("flood-stdout") || has("flood-stderr")) {
        flood(has("flood-stdout") ? STDOUT_FILENO : STDERR_FILENO, '#', 256);
    }
    int cell = choose_cell();
    mark(cell);
    if (has("double")) {
        dprintf(server, "%d\n%d\n", cell, cell);
    } else {
        dprintf(server, has("no-newline") ? "%d" : "%d\n", has("illegal") ? 0 : cell);
    }
}

static bool opens_with(const char *message, const char *name) {
    return strncmp(message, name, strlen(name)) == 0;
}

static void obey(const char *message) {
    const char *digits = strstr(message, "_move(");
    if (opens_with(message, "start") && !has("no-reset")) {
        memset(taken, 0, sizeof taken);
    } else if (opens_with(message, "last_move")) {
        dprintf(server, "%s", has("answers-last") ? "1\n" : "");
    } else if (digits != NULL && !(has("no-nth-move") && opens_with(message, "nth_move"))) {
        digits += strlen("_move(");
        if (!opens_with(message, "next_move")) {
            board = digits[0] - '0';
            digits += 2;
        }
        for (; digits[-1] != ')'; digits += 2) {
            mark(digits[0] - '0');
        }
        reply();
    } else if (has("one-game") && strchr(message, '(') && !opens_with(message, "start")) {
        exit(EXIT_SUCCESS);
    }
}

static void prepare(void) {
    note_pid(getpid());
    if (has("dead")) {
        fputs("cannot find my weights\n", stderr);
        exit(2);
    }
    if (has("absent")) {
        linger();
    }
    if (has("slow-start")) {
        sleep_for(400);
    }
    if (has("fork")) {
        leave_child(false);
        leave_child(true);
    }
}

static FILE *connect_to(const char *port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)strtol(port, NULL, 10)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    server = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(server, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(server, (struct sockaddr *)&address, sizeof address) != 0) {
        perror("quirky: connect");
        exit(EXIT_FAILURE);
    }
    return fdopen(server, "r");
}

static bool next_message(FILE *messages, char *message, int size) {
    if (!has("one-read")) {
        return fgets(message, size, messages) != NULL;
    }
    ssize_t length = read(server, message, (size_t)size - 1);
    message[length > 0 ? length : 0] = '\0';
    message[strcspn(message, "\n")] = '\0';
    return length > 0;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 4 && i < sizeof HABITS / sizeof HABITS[0]; i++) {
        habit = strcmp(argv[1], HABITS[i]) == 0 ? HABITS[i] : habit;
    }
    if (habit == NULL) {
        fputs("usage: quirky HABIT -p PORT\n", stderr);
        return EXIT_FAILURE;
    }
    prepare();
    FILE *messages = connect_to(argv[3]);
    char message[256];
    while (next_message(messages, message, sizeof message)) {
        obey(message);
    }
    if (has("spin")) {
        linger();
    }
    fclose(messages);
    return has("exit-1");
}
