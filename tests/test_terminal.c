/* Playing servt on a real pseudo-terminal. */
#include "common/base/system.h"
#include "common/protocol/wait.h"
#include "support/socket.h"

#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

typedef struct {
    Run run;
    int keys;        /* our end of the terminal */
    int held;        /* its end, kept open so that no output is lost when it exits */
    char text[8192]; /* what has come since the last thing typed */
    size_t length;
} Screen;

static void open_screen(Screen *screen, const char *environment, const char *options) {
    *screen = (Screen){.keys = posix_openpt(O_RDWR | O_NOCTTY)};
    assert_true(screen->keys >= 0 && grantpt(screen->keys) == 0 && unlockpt(screen->keys) == 0);
    const char *name = ptsname(screen->keys);
    screen->held = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
    fcntl(screen->keys, F_SETFD, FD_CLOEXEC);
    screen->run = run_start("exec env TERM=xterm NO_COLOR= LC_ALL=C %s \"$SERVT\" %s <%s >%s",
                            environment, options, name, name);
}

static void await(Screen *screen, const char *text) {
    while (strstr(screen->text, text) == NULL) {
        if (wait_for_input(&screen->keys, 1, system_seconds() + RUN_PATIENCE_SECONDS) != 0) {
            fail_msg("\"%s\" never came after:\n%s", text, screen->text);
        }
        char byte;
        assert_int_equal(read(screen->keys, &byte, 1), 1);
        assert_true(screen->length + 1 < sizeof screen->text);
        if (byte != '\r') {
            screen->text[screen->length++] = byte;
            screen->text[screen->length] = '\0';
        }
    }
}

static void type(Screen *screen, const char *keys, const char *awaited) {
    screen->length = 0;
    screen->text[0] = '\0';
    socket_send(screen->keys, keys);
    await(screen, awaited);
}

static void close_screen(Screen *screen, int status) {
    run_finish(&screen->run);
    assert_int_equal(screen->run.status, status);
    run_free(&screen->run);
    close(screen->keys);
    close(screen->held);
}

static void test_a_game_can_be_followed_without_colour(void **state) {
    (void)state;
    Screen screen;
    open_screen(&screen, "NO_COLOR=1", "-x -o -m 5 9");
    await(&screen, "next move for O ? ");
    assert_null(strchr(screen.text, '\033'));
    assert_contains(screen.text, "| .  . [X]|");
    assert_contains(screen.text, "+-8-------+ #=9=======#\n");
    assert_contains(screen.text, "# 4  5  6 #\n");
    type(&screen, "5\n", "next move for X ? ");
    assert_contains(screen.text, "# 7  8  X #");
    assert_contains(screen.text, "X plays in board 5.");
    type(&screen, "9\n", "Not allowed: cell 9 of board 5 is taken.\nnext move for X ? ");
    type(&screen, "q\n", "Not allowed: a move is a digit from 1 to 9.\nnext move for X ? ");
    type(&screen, "8\n", "next move for O ? ");
    type(&screen, "5\n", "next move for X ? ");
    type(&screen, "7\n", " review 595857\n");
    assert_contains(screen.text, "|[X](X)(X)|");
    assert_contains(screen.text, "Player X wins (triple)\n");
    close_screen(&screen, 0);
}

static void test_a_level_is_played_in_colour_without_a_port(void **state) {
    (void)state;
    Screen screen;
    open_screen(&screen, "LC_ALL=C.UTF-8", "-o --x-player beginner -m 5 9");
    await(&screen, "next move for O ? ");
    assert_null(strstr(screen.text, "port"));
    assert_contains(screen.text, "\033[1;31m[X]\033[0m");
    assert_contains(screen.text, "\033[32m┏━9━━━━━━━┓");
    type(&screen, "5\n", "next move for O ? ");
    assert_contains(screen.text, " is thinking...");
    type(&screen, "\004", "servt -o --x-player beginner --opening 595");
    close_screen(&screen, 1);
}

static void test_the_small_games_have_boards_of_their_own(void **state) {
    (void)state;
    Screen screen;
    open_screen(&screen, "TERM=dumb", "-x -o --game tictactoe --opening 'e a b d'");
    await(&screen, "next move for X ? ");
    assert_contains(screen.text, "|  O    X    c  |");
    type(&screen, "8\n", " review --game tictactoe 'e a b d h'\n");
    close_screen(&screen, 0);

    open_screen(&screen, "TERM=dumb", "-x -o --game moxie --opening 'a1 b2'");
    await(&screen, "next move for X ? ");
    assert_contains(screen.text, " 1 |  X    .    .    .  |");
    assert_contains(screen.text, "\n      a    b    c    d\n   in hand:  X 7  O 7\n");
    assert_contains(screen.text, "X must play a1xc3.");
    type(&screen, "d4\n", "Not allowed: a capture is compulsory: a1xc3.\n");
    type(&screen, "\004", "--game moxie --opening 'a1 b2'\n");
    close_screen(&screen, 1);
}

static void test_a_board_may_be_typed_before_the_cell(void **state) {
    (void)state;
    Screen screen;
    open_screen(&screen, "", "-x -o -m 5 9");
    await(&screen, "Type a move, or hint, undo, help or quit.\n");
    type(&screen, "17\n", "that is cell 7 of board 1, and O must play in board 9.\n");
    type(&screen, "923\n", "a move is a digit from 1 to 9.\n");
    type(&screen, "90\n", "a move is a digit from 1 to 9.\n");
    type(&screen, "not 3\n", "a move is a digit from 1 to 9.\n");
    type(&screen, "9 2\n", " plays in board 2.\n");
    type(&screen, "25\n", " plays in board 5.\n");
    type(&screen, "5,9\n", "cell 9 of board 5 is taken.\n");
    type(&screen, "Help\n", "take back your last move");
    type(&screen, "quit\n", "servt -x -o --opening 5925\n");
    close_screen(&screen, 0);
}

static void test_hint_and_undo_against_a_level(void **state) {
    (void)state;
    Screen screen;
    open_screen(&screen, "", "-x --o-player easy --opening 59585");
    await(&screen, "next move for X ? ");
    type(&screen, "1\n", "next move for X ? ");
    type(&screen, "undo\n", " plays in board 5.\n");
    type(&screen, "hint\n", "Hint: 7 wins, which is proven.\n");
    type(&screen, "undo\n", "next move for X ? ");
    type(&screen, "undo\n", "There is no move to take back.\n");
    type(&screen, "1\n", " played ");
    type(&screen, "quit\n", " --opening 5951");
    close_screen(&screen, 0);
}

static void test_undo_against_an_unknown_agent_warns_first(void **state) {
    (void)state;
    Screen screen;
    open_screen(&screen, "", "-x --o-player \"$AGENT -d 1\" --opening 59585 -t 90 0.5 -n 2");
    type(&screen, "undo\n", "Type undo again to go ahead.\n");
    type(&screen, "undo\n1\n", " is thinking...");
    await(&screen, "thinking...\n\n");
    kill(screen.run.pid, SIGINT);
    await(&screen, " -d 1' -t 90 0.5 -n 2 --opening 5951");
    close_screen(&screen, 128 + SIGINT);
}

static void test_piped_input_knows_no_commands(void **state) {
    (void)state;
    Run run =
        run_shell("printf 'hint\\nundo\\nquit\\n51\\n8 2\\n5\\n7\\n' | \"$SERVT\" -x -o -m 5 9");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "next move for O ? next move for O ? next move for O ? next move");
    assert_contains(run.out, "Player X wins (triple)\n");
    assert_null(strstr(run.out, "hint"));
    run_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_game_can_be_followed_without_colour),
        cmocka_unit_test(test_a_level_is_played_in_colour_without_a_port),
        cmocka_unit_test(test_the_small_games_have_boards_of_their_own),
        cmocka_unit_test(test_a_board_may_be_typed_before_the_cell),
        cmocka_unit_test(test_hint_and_undo_against_a_level),
        cmocka_unit_test(test_undo_against_an_unknown_agent_warns_first),
        cmocka_unit_test(test_piped_input_knows_no_commands),
    };
    return cmocka_run_group_tests_name("terminal", tests, NULL, NULL);
}
