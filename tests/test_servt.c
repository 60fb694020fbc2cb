/* Plain servt over real sockets: the course's behaviour, and each of its faults that we mend. */
#include "common/protocol/net.h"
#include "support/socket.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define EMPTY_ROW " . . . | . . . | . . .\n"
#define EMPTY_BAND EMPTY_ROW EMPTY_ROW EMPTY_ROW
#define RULE " ------+-------+------\n"
#define OPENING_BOARD                                                                              \
    EMPTY_BAND RULE EMPTY_ROW EMPTY_ROW " . . . | . . x | . . .\n" RULE EMPTY_BAND "\n"
#define FINAL_BOARD                                                                                \
    EMPTY_BAND RULE EMPTY_ROW EMPTY_ROW " . . . | x X X | . . .\n" RULE EMPTY_ROW                  \
                                        " . . . | . O . | . O .\n" EMPTY_ROW "\n"

typedef struct {
    Run servt;
    int port;
    int x;
    int o;
} Table;

/* Up to O's first request. */
static Table sit_down(const char *options) {
    Table table = {.servt = run_start("exec \"$SERVT\" -p 0 -m 5 9 %s", options)};
    table.port = socket_port_of(&table.servt);
    table.x = socket_connect(table.port);
    table.o = socket_connect(table.port);
    socket_expect(table.x, "init.\nstart(x).\n");
    socket_expect(table.o, "init.\nstart(o).\nsecond_move(5,9).\n");
    return table;
}

/* From O's first reply, 5, to X's win. */
static void play_on(const Table *table) {
    socket_expect(table->x, "third_move(5,9,5).\n");
    socket_send(table->x, "8\n");
    socket_expect(table->o, "next_move(8).\n");
    socket_send(table->o, "5\n");
    socket_expect(table->x, "next_move(5).\n");
    socket_send(table->x, "7\n");
    socket_expect(table->x, "win(triple).\n");
    socket_expect(table->o, "last_move(7).\nloss(triple).\n");
}

static void finish(Run *servt, int status, const char *out, const char *err) {
    run_finish(servt);
    assert_contains(servt->err, err);
    assert_contains(servt->out, out);
    assert_int_equal(servt->status, status);
    run_free(servt);
}

static void expect_forfeit_by_o(Table *table, const char *why, const char *out, const char *err) {
    char text[64];
    snprintf(text, sizeof text, "win(%s).\nend.\n", why);
    socket_expect_last(table->x, text);
    snprintf(text, sizeof text, "loss(%s).\nend.\n", why);
    socket_expect_last(table->o, text);
    finish(&table->servt, 0, out, err);
}

static void test_a_game_gives_the_courses_messages_and_output(void **state) {
    (void)state;
    Table table = sit_down("");
    socket_send(table.o, "5\n");
    play_on(&table);
    socket_expect_last(table.x, "end.\n");
    socket_expect_last(table.o, "end.\n");
    run_finish(&table.servt);
    char expected[1024];
    snprintf(expected, sizeof expected,
             "Connecting to port %d\n\n" FINAL_BOARD "Player X wins (triple)\n\n", table.port);
    assert_string_equal(table.servt.out, expected);
    assert_string_equal(table.servt.err, "");
    assert_int_equal(table.servt.status, 0);
    run_free(&table.servt);

    /* The same port works again at once. */
    Run again = run_start("exec \"$SERVT\" -n 0 -x -p %d", table.port);
    socket_expect_last(socket_connect(socket_port_of(&again)), "init.\nend.\n");
    finish(&again, 0, "", "");
}

static void test_every_form_of_reply_is_accepted(void **state) {
    (void)state;
    const char *const replies[][2] = {{"\n5\n\n", ""}, {"5\r\n", ""}, {" 5 \n", ""}, {"5 ", ""},
                                      {"+5\n", ""},    {"05\n", ""},  {"5", "\n"}};
    for (size_t i = 0; i < sizeof replies / sizeof replies[0]; i++) {
        Table table = sit_down("");
        socket_send(table.o, replies[i][0]);
        usleep(replies[i][1][0] != '\0' ? 20000 : 0);
        socket_send(table.o, replies[i][1]);
        play_on(&table);
        close(table.x);
        close(table.o);
        finish(&table.servt, 0, "Player X wins (triple)", "");
    }
}

static void test_bad_replies_are_illegal_and_leave_the_board_alone(void **state) {
    (void)state;
    const char *const replies[][2] = {{"0\n", "'0'"},
                                      {"10\n", "'10'"},
                                      {"-1\n", "'-1'"},
                                      {"15\n", "'15'"},
                                      {"99999999\n", "'9999999"},
                                      {"4294967301\n", "'4294967301'"},
                                      {"abc\n", "'abc'"},
                                      {"5.", "'5.'"},
                                      {"\033[2J\n", "'\\x1b[2J'"}};
    for (size_t i = 0; i < sizeof replies / sizeof replies[0]; i++) {
        Table table = sit_down("");
        socket_send(table.o, replies[i][0]);
        expect_forfeit_by_o(&table, "illegal_move",
                            "\n\n" OPENING_BOARD "Player X wins (illegal_move)\n\n", replies[i][1]);
    }
}

static void test_a_taken_cell_and_an_extra_move_are_illegal(void **state) {
    (void)state;
    for (int extra = 0; extra <= 1; extra++) {
        Table table = sit_down("");
        socket_send(table.o, extra ? "5\n3\n" : "5\n");
        socket_expect(table.x, "third_move(5,9,5).\n");
        socket_send(table.x, "5\n");
        if (!extra) {
            socket_expect(table.o, "next_move(5).\n");
            socket_send(table.o, "9\n");
        }
        expect_forfeit_by_o(&table, "illegal_move", " . . . | . x . | . . .\n",
                            extra ? "O sent an extra move, '3'" : "cell 9 of board 5 is taken");
    }
}

/* Each waits out a second, so they run together. */
static void test_unfinished_and_late_replies_time_out(void **state) {
    (void)state;
    Table bare = sit_down("-t 0.9 0");
    socket_send(bare.o, "5");
    Table blank = sit_down("-t 0.9 0");
    socket_send(blank.o, " \n");
    Run flood = run_start("\"$SERVT\" -x -t 0.01 0 --o-player '\"$QUIRKY\" flood-space'");
    Table late = sit_down("-t 0.01 0 -n 2");

    expect_forfeit_by_o(&bare, "timeout", OPENING_BOARD "Player X wins (timeout)\n",
                        "O sent '5' without a newline");
    expect_forfeit_by_o(&blank, "timeout", "Player X wins (timeout)\n", "only white space");
    finish(&flood, 0, "Player X wins (timeout)\n", "only white space");

    /* Were this reply to count in the second game, it would be an illegal move. */
    socket_expect(late.o, "loss(timeout).\nstart(o).\n");
    socket_line(late.o);
    socket_send(late.o, "0\n");
    socket_expect(late.x, "win(timeout).\nstart(x).\n");
    expect_forfeit_by_o(&late, "timeout", "Player X wins (timeout)\n", "did not reply in time");
}

/* The first move has a millisecond, and costs at least that. */
static void test_a_late_reply_stands_only_if_it_ends_the_game(void **state) {
    (void)state;
    for (int wins = 0; wins <= 1; wins++) {
        Run servt = run_start("exec \"$SERVT\" -p 0 -o -t 0.001 9 --opening 59585");
        int x = socket_connect(socket_port_of(&servt));
        socket_expect(x, "init.\nstart(x).\nnth_move(5,9,5,8,5).\n");
        usleep(2000);
        socket_send(x, wins ? "7\n" : "4\n");
        socket_expect_last(x, wins ? "win(triple).\nend.\n" : "loss(timeout).\nend.\n");
        finish(&servt, 0, wins ? FINAL_BOARD : " . . . | x . . | . . .\n", wins ? "" : "X took");
    }
}

static void test_a_disconnection_ends_the_series(void **state) {
    (void)state;
    Table table = sit_down("-n 3");
    close(table.o);
    socket_expect_last(table.x, "win(illegal_move).\nend.\n");
    finish(&table.servt, 1, "\n\n" OPENING_BOARD "Player X wins (illegal_move)\n\n",
           "O disconnected, so only 1 of 3 games was played");
}

static void test_leaving_between_games_invents_none(void **state) {
    (void)state;
    Table table = sit_down("-n 3");
    socket_send(table.o, "5\n");
    play_on(&table);
    socket_expect(table.o, "start(o).\n");
    close(table.o);
    socket_expect_last(table.x, "start(x).\nwin(illegal_move).\nend.\n");
    run_finish(&table.servt);
    assert_string_equal(strstr(table.servt.out, "Player"), "Player X wins (triple)\n\n");
    assert_contains(table.servt.err, "only 1 of 3 games");
    run_free(&table.servt);
}

static void test_a_draw_is_told_to_both(void **state) {
    (void)state;
    Run servt = run_start("exec \"$SERVT\" -p 0 --opening "
                          "8826671316945238925597296346214181287848398685");
    int port = socket_port_of(&servt);
    int x = socket_connect(port);
    int o = socket_connect(port);
    socket_expect(o, "init.\nstart(o).\n");
    assert_contains(socket_line(o), "nth_move(8,8,2,6,6,7,");
    socket_send(o, "8\n");
    socket_expect_last(o, "draw(full_board).\nend.\n");
    socket_expect(x, "init.\nstart(x).\n");
    assert_contains(socket_line(x), "8).\n");
    socket_expect_last(x, "draw(full_board).\nend.\n");
    finish(&servt, 0, "\n\ndraw (full_board)\n\n", "");
}

static void test_humans_are_asked_again_and_may_stop(void **state) {
    (void)state;
    Run run = run_start("printf 'no\\n0 cell 57\\n9\\n8\\r\\n5\\n7' | \"$SERVT\" -x -o -m 5 9");
    run_finish(&run);
    const char opening[] = OPENING_BOARD "next move for O ? next move for O ? " EMPTY_ROW;
    assert_memory_equal(run.out, opening, strlen(opening));
    assert_contains(run.out, "next move for X ? next move for X ? ");
    assert_contains(run.out, "next move for X ? " FINAL_BOARD "Player X wins (triple)\n\n");
    assert_string_equal(run.err, "");
    run_free(&run);

    run = run_start("exec \"$SERVT\" -o -p 0");
    socket_expect_last(socket_connect(socket_port_of(&run)), "init.\nstart(x).\nend.\n");
    run_finish(&run);
    assert_null(strstr(run.out, "wins"));
    assert_contains(run.err, "the input ended");
    assert_int_equal(run.status, 1);
    run_free(&run);
}

/* Linux answers at all of 127/8, so there 127.0.0.9 stands for any other interface. */
static void test_only_the_bound_addresses_answer(void **state) {
    (void)state;
#ifndef __linux__
    skip();
#endif
    for (int bound = 0; bound <= 1; bound++) {
        Run servt = run_start("exec \"$SERVT\" -x -n 0 -p 0 %s", bound ? "--bind 127.0.0.9" : "");
        int port = socket_port_of(&servt);
        assert_int_equal(net_connect(bound ? "127.0.0.1" : "127.0.0.9", port, 0, NULL), -1);
        Run rival = run_start("\"$SERVT\" -p %d %s", port, bound ? "--bind 127.0.0.9" : "");
        finish(&rival, 1, "", strerror(EADDRINUSE));
        socket_expect_last(net_connect(bound ? "127.0.0.9" : "localhost", port, 0, NULL),
                           "init.\nend.\n");
        finish(&servt, 0, "", "");
    }
}

static void test_a_capture_chain_is_asked_hop_by_hop(void **state) {
    (void)state;
    Run servt = run_start("exec \"$SERVT\" -p 0 --game moxie");
    int port = socket_port_of(&servt);
    int x = socket_connect(port);
    int o = socket_connect(port);
    const struct {
        int socket;
        const char *request;
        const char *reply;
    } script[] = {{x, "init.\nstart(x).\nfirst_move.\n", "a1\n"},
                  {o, "init.\nstart(o).\nsecond_move(a1).\n", "c2\n"},
                  {x, "next_move(c2).\n", "a4\n"},
                  {o, "next_move(a4).\n", "b2\n"},
                  {x, "next_move(b2).\n", "a1xc3\n"},
                  {x, "move_again.\n", "c3xc1\n"},
                  {o, "next_move(a1xc3,c3xc1).\n", "z9\n"}};
    for (size_t i = 0; i < sizeof script / sizeof script[0]; i++) {
        socket_expect(script[i].socket, script[i].request);
        socket_send(script[i].socket, script[i].reply);
    }
    socket_expect_last(x, "win(illegal_move).\nend.\n");
    close(o);
    finish(&servt, 0, "Player X wins (illegal_move)", "O sent 'z9'");
}

static void test_humans_play_the_small_games(void **state) {
    (void)state;
    Run run =
        run_start("printf '(mark e)\\n5\\na\\n2\\nd\\nH\\n' | \"$SERVT\" -x -o --game tictactoe");
    finish(&run, 0, "Player X wins (triple)\n\n", "cell e is taken");
    run = run_start("printf '%%s\\n' a1 b2 d4 | \"$SERVT\" -x -o --game moxie");
    finish(&run, 1, "next move for X ? next move for X ? ", "a capture is compulsory: a1xc3");
}

static void test_bad_options_are_named(void **state) {
    (void)state;
    const char *const cases[][2] = {{"--bnid x", "unknown option '--bnid'\nusage: servt"},
                                    {"-m 5 0", "-m takes"},
                                    {"-t 0 1", "-t takes"},
                                    {"-p", "-p lacks a value"},
                                    {"mtach", "unknown subcommand 'mtach'"},
                                    {"-x --x-player random", "both take the same side"},
                                    {"--game moxie -m 1 1", "no random first move"},
                                    {"--opening 555", "cell 5 of board 5 is taken"},
                                    {"--opening 595857", "already over"},
                                    {"--o-player ./no-such-agent", "no-such-agent"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Run run = run_start("\"$SERVT\" %s", cases[i][0]);
        finish(&run, 1, "", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_game_gives_the_courses_messages_and_output),
        cmocka_unit_test(test_every_form_of_reply_is_accepted),
        cmocka_unit_test(test_bad_replies_are_illegal_and_leave_the_board_alone),
        cmocka_unit_test(test_a_taken_cell_and_an_extra_move_are_illegal),
        cmocka_unit_test(test_unfinished_and_late_replies_time_out),
        cmocka_unit_test(test_a_late_reply_stands_only_if_it_ends_the_game),
        cmocka_unit_test(test_a_disconnection_ends_the_series),
        cmocka_unit_test(test_leaving_between_games_invents_none),
        cmocka_unit_test(test_a_draw_is_told_to_both),
        cmocka_unit_test(test_humans_are_asked_again_and_may_stop),
        cmocka_unit_test(test_only_the_bound_addresses_answer),
        cmocka_unit_test(test_a_capture_chain_is_asked_hop_by_hop),
        cmocka_unit_test(test_humans_play_the_small_games),
        cmocka_unit_test(test_bad_options_are_named),
    };
    return cmocka_run_group_tests_name("servt", tests, NULL, NULL);
}
