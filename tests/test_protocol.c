/* Messages, replies and clocks, without a second program. */
#include "common/game/moxie.h"
#include "common/game/nineboard.h"
#include "common/game/tictactoe.h"
#include "common/protocol/net.h"
#include "common/protocol/reply.h"
#include "servt/referee/referee.h"
#include "support/socket.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cmocka.h>

static void test_the_clock_follows_the_courses_arithmetic(void **state) {
    (void)state;
    Clock clock = clock_start(CLOCK_COURSE);
    clock_credit(&clock);
    assert_int_equal(clock.balance, 30000000);
    clock_charge(&clock, 0);
    clock_charge(&clock, 1999);
    clock_credit(&clock);
    assert_int_equal(clock.balance, 31997000);
}

static void tell(AgentView *view, char *message) {
    Error error;
    message[strlen(message) - 1] = '\0';
    if (!message_apply(view, message, &error)) {
        fail_msg("%s", error.text);
    }
}

static Move random_move(const Position *position, Random *random) {
    Move moves[GAME_MAX_MOVES];
    return moves[random_below(random, position->game->legal_moves(&position->state, moves))];
}

static Cause follow_random_game(const Game *game, int opening_length, Random *random) {
    static Position position;
    static AgentView views[2];
    static char message[MESSAGE_TEXT];
    position_start(&position, game);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        views[side].position.game = game;
        message_write_start(message, side);
        tell(&views[side], message);
    }
    while (position.state.outcome == OUTCOME_NONE) {
        Move move = random_move(&position, random);
        AgentView *mover = &views[position.state.side];
        if (position.length >= opening_length) {
            message_write_request(message, &position, mover->position.length);
            tell(mover, message);
            position_play(&mover->position, move);
        }
        position_play(&position, move);
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        message_write_last_move(message, &position, views[side].position.length);
        tell(&views[side], message);
        assert_int_equal(views[side].position.length, position.length);
        assert_memory_equal(views[side].position.moves, position.moves,
                            sizeof(Move) * (size_t)position.length);
    }
    return cause_of_ending(&position);
}

static void test_agents_can_follow_any_game_from_any_opening(void **state) {
    (void)state;
    const Game *const games[] = {&NINEBOARD, &TICTACTOE, &MOXIE};
    Random random = {1};
    int causes[3][CAUSE_COUNT] = {0};
    for (int i = 0; i < 3000; i++) {
        const Game *game = games[i % 3];
        int opening_length = game->dealt_moves + random_below(&random, 6);
        causes[i % 3][follow_random_game(game, opening_length, &random)]++;
    }
    assert_true(causes[1][CAUSE_FULL_BOARD] > 0);
    assert_true(causes[2][CAUSE_CAPTURES] > 0 && causes[2][CAUSE_TRIPLE] > 0);
    assert_int_equal(causes[0][CAUSE_CAPTURES] + causes[2][CAUSE_FULL_BOARD], 0);
}

/* Sends each text before a read that does not wait; the last must give cell 3. */
static void expect_recovery(const char *const texts[], int count) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    Replies replies = {0};
    channel_open(&replies.channel, ends[0]);
    Position position;
    assert_true(position_parse(&position, &NINEBOARD, "59", NULL));
    Move move = NO_MOVE;
    for (int i = 0; i < count; i++) {
        socket_send(ends[1], texts[i]);
        assert_int_equal(reply_read(&replies, &position, WAIT_NOT_AT_ALL, &move, NULL),
                         i < count - 1 ? REPLY_MISSING : REPLY_MOVE);
    }
    assert_int_equal(move, 2);
    assert_false(reply_find_extra(&replies, NULL));
    close(ends[0]);
    close(ends[1]);
}

static void test_late_replies_are_dropped_and_the_next_one_counts(void **state) {
    (void)state;
    expect_recovery((const char *[]){"", "5\n3\n"}, 2);
    expect_recovery((const char *[]){"", "", "5\n6\n3\n"}, 3);
    expect_recovery((const char *[]){"", "5\n", "6\n3\n"}, 3);
    expect_recovery((const char *[]){"5", "\n3\n"}, 2);
    expect_recovery((const char *[]){"", REPLY_WITHHELD_TEXT "3\n"}, 2);
}

static void test_a_peer_that_never_reads_is_cut_off(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    Channel channel;
    channel_open(&channel, ends[0]);
    for (int i = 0; i < 10000000 && !channel.ended; i++) {
        channel_send(&channel, MESSAGE_INIT_TEXT);
    }
    assert_int_equal(channel_fill(&channel, WAIT_NOT_AT_ALL), CHANNEL_ENDED);
    close(ends[0]);
    close(ends[1]);
}

static void servt_listens_wherever_the_machine_may_name_itself(void **state) {
    (void)state;
    Listener listener;
    assert_true(net_listen(&listener, NULL, 0, NULL));
#ifdef __linux__ /* Elsewhere, only the first exists. */
    const char *const hosts[] = {"127.0.0.1", "127.0.1.1", "127.0.0.2"};
#else
    const char *const hosts[] = {"127.0.0.1"};
#endif
    for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++) {
        int descriptor = net_connect(hosts[i], listener.port, 0, NULL);
        assert_true(descriptor >= 0);
        close(descriptor);
    }
    net_stop_listening(&listener);
}

static void a_port_is_not_shared_with_a_server_on_every_address(void **state) {
    (void)state;
    Listener course, ours;
    Error error;
    assert_true(net_listen(&course, "0.0.0.0", 0, NULL));
    assert_true(net_port_is_taken(course.port));
    assert_false(net_listen(&ours, NULL, course.port, &error));
    assert_contains(error.text, "in use");
    net_stop_listening(&course);
    assert_false(net_port_is_taken(course.port));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_clock_follows_the_courses_arithmetic),
        cmocka_unit_test(test_agents_can_follow_any_game_from_any_opening),
        cmocka_unit_test(test_late_replies_are_dropped_and_the_next_one_counts),
        cmocka_unit_test(test_a_peer_that_never_reads_is_cut_off),
        cmocka_unit_test(servt_listens_wherever_the_machine_may_name_itself),
        cmocka_unit_test(a_port_is_not_shared_with_a_server_on_every_address),
    };
    return cmocka_run_group_tests_name("protocol", tests, NULL, NULL);
}
