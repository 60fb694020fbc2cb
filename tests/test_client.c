/* The agent's side of the protocol, against a scripted server. */
#include "agent/players/client.h"
#include "common/game/nineboard.h"
#include "common/protocol/net.h"
#include "common/protocol/reply.h"
#include "support/socket.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

/* A search that would take days. */
#define ENDLESS "--player minimax -d 40 -t 1000000 1000000"

static void expect_exit(Run *agent, int status, const char *err) {
    run_finish(agent);
    assert_contains(agent->err, err);
    assert_int_equal(agent->status, status);
    assert_string_equal(agent->out, "");
    run_free(agent);
}

static void test_lines_may_be_split_merged_or_end_in_crlf(void **state) {
    (void)state;
    Run agent;
    int server = socket_serve_agent(&agent, "-d 2");
    socket_send(server, "init.\r\nnews(none).\n\nstart(x).\r\nnth_mo");
    usleep(20000);
    socket_send(server, "ve(5,9,5,8,5).\r\n");
    socket_expect(server, "7\n");
    socket_send(server, "win(triple).\nstart(o).\nnth_move(1,5,9,5,8,5).\n");
    socket_expect(server, "7\n");
    socket_send(server, "win(triple).\nend.\n");
    socket_expect_last(server, "");
    expect_exit(&agent, 0, "");
}

static void test_the_agent_leaves_in_the_middle_of_a_search(void **state) {
    (void)state;
    const char *const players[] = {ENDLESS, "-t 1000000 1000000"};
    for (int i = 0; i < 4; i++) {
        Run agent;
        int server = socket_serve_agent(&agent, players[i / 2]);
        socket_send(server, "init.\nstart(o).\nsecond_move(2,8).\n");
        usleep(20000);
        if (i % 2 == 0) {
            socket_send(server, "end.\n");
            expect_exit(&agent, 0, "");
            close(server);
        } else {
            close(server);
            expect_exit(&agent, 0, "");
        }
    }
}

static void test_a_reply_is_withheld_once_the_game_is_lost(void **state) {
    (void)state;
    Run agent;
    int server = socket_serve_agent(&agent, ENDLESS);
    socket_send(server, "init.\nstart(o).\nsecond_move(2,8).\nloss(timeout).\n");
    socket_expect(server, REPLY_WITHHELD_TEXT);
    close(server);
    expect_exit(&agent, 0, "");
}

static void test_impossible_messages_are_errors(void **state) {
    (void)state;
    const char *const cases[][2] = {{"start(x).\nthird_move(5,5,5).\n", "board 5 is taken"},
                                    {"start(o).\nsecond_move(5,0).\n", "digit from 1 to 9"},
                                    {"start(x).\nsecond_move(5,1).\n", "not X's turn"},
                                    {"start(x).\nfirst_move.\n", "impossible in nineboard"},
                                    {"start(o).\nnext_move(5,1).\n", "does not fit"},
                                    {"start(o).\nsecond_move(5,1\n", "malformed"},
                                    {"start(o).\nnth_move(5,9,5,8,5,7).\n", "finished game"},
                                    {"start(\033).\n", "start(\\x1b)"},
                                    {"next_move(5).\n", "no game has started"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Run agent;
        int server = socket_serve_agent(&agent, "--player random");
        socket_send(server, cases[i][0]);
        expect_exit(&agent, 1, cases[i][1]);
        close(server);
    }
}

static void test_a_refused_connection_is_retried(void **state) {
    (void)state;
    Listener listener;
    assert_true(net_listen(&listener, NULL, 0, NULL));
    int port = listener.port;
    net_stop_listening(&listener);
    Error error;
    assert_int_equal(net_connect(NULL, port, 0.02, &error), -1);
    assert_contains(error.text, "refused");

    Run agent = run_start("exec \"$AGENT\" --player random -h localhost -p %d", port);
    usleep(50000);
    assert_true(net_listen(&listener, NULL, port, NULL));
    close(net_accept(&listener, WAIT_FOREVER));
    net_stop_listening(&listener);
    expect_exit(&agent, 0, "");
}

static void test_a_bad_host_or_variable_is_named(void **state) {
    (void)state;
    Run agent = run_start("\"$AGENT\" -h 'no..such host'"); /* too malformed to look up */
    expect_exit(&agent, 1, "unknown host 'no..such host'");
    agent = run_start("SERVT_CLOCK=30 \"$AGENT\"");
    expect_exit(&agent, 1, "SERVT_CLOCK takes two times");
}

typedef struct {
    Player player;
    int games;
    int turns;
    double seconds_left[3];
} Recorder;

static Move choose_slowly(Player *player, const Turn *turn) {
    Recorder *recorder = (Recorder *)player;
    recorder->seconds_left[recorder->turns++] = turn->seconds_left;
    usleep(10000);
    return 0;
}

static void count_game(Player *player) {
    ((Recorder *)player)->games++;
}

static void keep(Player *player) {
    (void)player;
}

static Player *create_slowly(void *context, Error *error) {
    (void)error;
    usleep(50000);
    return context;
}

static void *run_client(void *settings) {
    return client_run(settings, NULL) ? settings : NULL;
}

static void test_the_clock_is_never_thought_fuller_than_it_is(void **state) {
    (void)state;
    Recorder recorder = {.player = {choose_slowly, count_game, keep}};
    Listener listener;
    assert_true(net_listen(&listener, NULL, 0, NULL));
    ClientSettings settings = {NULL, listener.port, &NINEBOARD, {500, 7}, create_slowly, &recorder};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_client, &settings), 0);
    int server = net_accept(&listener, WAIT_FOREVER);
    const char *const requests[] = {"start(o).\nsecond_move(5,9).\n", "next_move(2).\n",
                                    "win(timeout).\nstart(o).\nsecond_move(5,9).\n"};
    for (int i = 0; i < 3; i++) {
        socket_send(server, requests[i]);
        socket_expect(server, "1\n");
    }
    close(server);
    net_stop_listening(&listener);
    void *result;
    pthread_join(thread, &result);
    assert_non_null(result);
    assert_int_equal(recorder.games, 2);
    assert_true(recorder.seconds_left[0] == 500 && recorder.seconds_left[2] == 500);
    assert_true(recorder.seconds_left[1] < 507 - 0.011 && recorder.seconds_left[1] > 500 - 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lines_may_be_split_merged_or_end_in_crlf),
        cmocka_unit_test(test_the_agent_leaves_in_the_middle_of_a_search),
        cmocka_unit_test(test_a_reply_is_withheld_once_the_game_is_lost),
        cmocka_unit_test(test_impossible_messages_are_errors),
        cmocka_unit_test(test_a_refused_connection_is_retried),
        cmocka_unit_test(test_a_bad_host_or_variable_is_named),
        cmocka_unit_test(test_the_clock_is_never_thought_fuller_than_it_is),
    };
    return cmocka_run_group_tests_name("client", tests, NULL, NULL);
}
