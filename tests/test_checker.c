/* The independent checker accepts only wins, whatever the solver's certificate says. */
#include "agent/verify/checker.h"
#include "agent/verify/verifier.h"
#include "common/base/text.h"
#include "support/games.h"
#include "support/run.h"

#include "common/game/nineboard.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* This program brings its own forcing search, which the solver is then linked with. */
#include "agent/forcing/forcing.h"
int sound_forcing_search(EndgameBoard *board, int allowance);
int sound_forcing_record(EndgameBoard *board, Tape *tape);
int sound_forcing_win(const Board *board);
#define forcing_record sound_forcing_record
#define forcing_search sound_forcing_search
#define forcing_win sound_forcing_win
#include "agent/forcing/forcing.c" /* NOLINT(bugprone-suspicious-include) */
#undef forcing_record
#undef forcing_search
#undef forcing_win

static bool forcing_is_faulty;

/* The fault: a move that leaves the defender one safe reply is taken for a win. */
static int faulty_win(const EndgameBoard *board) {
    for (Nibbles rest = endgame_safe_moves(board, ATTACKER); forcing_is_faulty && rest != 0;
         rest &= rest - 1) {
        EndgameBoard child;
        endgame_play(&child, board, ATTACKER, nibbles_first(rest));
        if (__builtin_popcountll(endgame_safe_moves(&child, DEFENDER)) == 1) {
            return nibbles_first(rest);
        }
    }
    return GRID_CELLS;
}

int forcing_search(EndgameBoard *board, int allowance) {
    int move = faulty_win(board);
    return move != GRID_CELLS ? move : sound_forcing_search(board, allowance);
}

int forcing_record(EndgameBoard *board, Tape *tape) {
    int move = faulty_win(board);
    return move != GRID_CELLS ? move : sound_forcing_record(board, tape);
}

int forcing_win(const Board *board) {
    EndgameBoard endgame = endgame_board_from(board);
    return forcing_search(&endgame, FORCING_ALLOWANCE);
}

enum { LINE_COUNT = 150, LINE_MARKS = 31, LINE_TEXT = 84 };

/* Late positions after a move of X's, with their values for O. */
static char lines[LINE_COUNT][LINE_TEXT];
static Value values[LINE_COUNT];

static SolverPool *create_pool(void) {
    static SolverPool pool;
    assert_true(solver_pool_create(&pool, &(EngineSettings){.threads = 1, .hash_mb = 1}, NULL));
    return &pool;
}

static Value solve(const SolverPool *pool, const char *line) {
    Position position = games_parse(&NINEBOARD, line);
    Board board = board_from_state(&position.state);
    return solver_solve(pool->solvers[0], &board, &(SolverLimits){.budget.deadline = INFINITY})
        .value;
}

/* The line is an end position and then the book's move. */
static bool passes(SolverPool *pool, const char *line, Error *error) {
    Position position = games_parse(&NINEBOARD, line);
    char before[LINE_TEXT];
    snprintf(before, sizeof before, "%.*s", position.length - 1, line);
    Position end = games_parse(&NINEBOARD, before);
    BookEntry entry = {book_position(&end), BOOK_END, position.moves[end.length], false};
    Verifier verifier = {.book = &(Book){.entries = &entry, .count = 1},
                         .ends = {&(int){0}, 1, 1},
                         .passed = &(bool){false}};
    return verifier_check(&verifier, pool, error) && *verifier.passed;
}

/* Random safe moves. False if they run out. */
static bool draw_line(char line[LINE_TEXT], Random *random) {
    Position position = games_parse(&NINEBOARD, "15");
    for (;;) {
        Board board = board_from_state(&position.state);
        Move safe[GRID_CELLS];
        int count = grid_list_cells(board_safe_moves(&board), safe);
        if (count == 0 || position.state.turns == LINE_MARKS) {
            for (int i = 0; i < position.length; i++) {
                line[i] = (char)('1' + position.moves[i]);
            }
            return count > 0;
        }
        position_play(&position, safe[random_below(random, count)]);
    }
}

static int solve_lines(void **state) {
    (void)state;
    SolverPool *pool = create_pool();
    Random random = {1};
    for (int i = 0; i < LINE_COUNT; i++) {
        while (!draw_line(lines[i], &random)) {
        }
        values[i] = solve(pool, lines[i]);
    }
    solver_pool_destroy(pool);
    return 0;
}

static void test_winning_moves_pass_and_wrong_ones_do_not(void **state) {
    (void)state;
    SolverPool *pool = create_pool();
    int passed = 0;
    for (int i = 0; i < LINE_COUNT; i++) {
        Error error;
        bool wins = passes(pool, lines[i], &error);
        assert_int_equal(wins, values[i] == VALUE_LOSS);
        assert_true(wins || strstr(error.text, "does not win") != NULL);
        passed += wins;
    }
    assert_in_range(passed, 10, LINE_COUNT - 10);
    solver_pool_destroy(pool);
}

/* The solver must be fooled into some false wins for X, and the checker by none. */
static void check_faulty_solver(void) {
    SolverPool *pool = create_pool();
    int false_wins = 0;
    for (int i = 0; i < LINE_COUNT; i++) {
        if (values[i] != VALUE_LOSS) {
            false_wins += solve(pool, lines[i]) == VALUE_LOSS;
            assert_false(passes(pool, lines[i], NULL));
        }
    }
    assert_true(false_wins > 0);
    solver_pool_destroy(pool);
}

static void test_a_fault_in_the_forcing_search_is_caught(void **state) {
    (void)state;
    forcing_is_faulty = true;
    check_faulty_solver();
    forcing_is_faulty = false;
}

/* The fault: O is thought never to have the last cell of a board. */
static void test_a_fault_in_the_patterns_is_caught(void **state) {
    (void)state;
    static Pattern sound[PATTERN_COUNT];
    static EndgamePattern sound_in_endgame[PATTERN_COUNT];
    memcpy(sound, patterns, sizeof sound);
    memcpy(sound_in_endgame, endgame_patterns, sizeof sound_in_endgame);
    for (int id = 0; id < PATTERN_COUNT; id++) {
        patterns[id].moves[SIDE_O] &= GRID_FULL >> 1;
        endgame_patterns[id].cells[DEFENDER] &= nibbles_one(GRID_CELLS - 1) - 1;
    }
    check_faulty_solver();
    memcpy(patterns, sound, sizeof sound);
    memcpy(endgame_patterns, sound_in_endgame, sizeof sound_in_endgame);
}

static const char *fault_of(const char *certificate, const char *known) {
    static Error error;
    char bytes[POSITION_TEXT];
    snprintf(bytes, sizeof bytes, "%s", certificate);
    return checker_passes(bytes, strlen(bytes), known, &error) ? "none" : error.text;
}

/* With `room` bytes of tape, or all if that is 0. To be freed. */
static char *certify(const SolverPool *pool, const char *line, size_t room, size_t *size) {
    Position position = games_parse(&NINEBOARD, line);
    Board board = board_from_state(&position.state);
    TextBuilder builder;
    Tape tape;
    assert_true(tape_create(&tape));
    assert_true(text_begin(&builder, NULL));
    tape.capacity = room > 0 ? room : tape.capacity;
    fprintf(builder.out, "%s\n", line);
    solver_clear(pool->solvers[0]);
    Budget untimed = {.deadline = INFINITY};
    assert_int_equal(solver_certify(pool->solvers[0], &board, untimed, &tape, builder.out).value,
                     VALUE_LOSS);
    tape_destroy(&tape);
    char *certificate = text_finish(&builder, NULL);
    *size = builder.length;
    return certificate;
}

/* X wins here, with a proof of some thousand moves. */
#define WON "55998373481867287695"

static void test_a_tape_that_overflows_loses_only_time(void **state) {
    (void)state;
    SolverPool *pool = create_pool();
    size_t size = 0;
    char *certificate = certify(pool, WON, 40, &size);
    assert_true(size > 1000);
    assert_true(checker_passes(certificate, size, "", NULL));
    free(certificate);
    solver_pool_destroy(pool);
}

static bool passes_with_byte(char *certificate, size_t size, size_t at, int byte) {
    char sound = certificate[at];
    certificate[at] = (char)byte;
    bool passed = checker_passes(certificate, size, "", NULL);
    certificate[at] = sound;
    return passed;
}

/* Another answer of X's may win as well, so the damage is to O's replies, and to the length. */
static void test_every_damaged_certificate_fails(void **state) {
    (void)state;
    SolverPool *pool = create_pool();
    size_t size = 0, start = strlen(WON "\n");
    char *certificate = certify(pool, WON, 0, &size);
    char *shorter = malloc(size);
    assert_true(checker_passes(certificate, size, "", NULL));
    for (size_t at = start; at < size; at += 1 + size / 60) {
        uint8_t byte = (uint8_t)certificate[at];
        assert_false(checker_passes(certificate, at, "", NULL));
        assert_false(passes_with_byte(certificate, size, at, CHECKER_KNOWN));
        assert_false(passes_with_byte(certificate, size, at, byte | 15));
        assert_false(passes_with_byte(certificate, size, at, (byte + 16) % (16 * GRID_CELLS)));
        memcpy(shorter, certificate, at);
        memcpy(shorter + at, certificate + at + 1, size - at - 1);
        assert_false(checker_passes(shorter, size - 1, "", NULL));
    }
    assert_false(passes_with_byte(certificate, size, start - 2, '1'));
    free(shorter);
    free(certificate);
    solver_pool_destroy(pool);
}

/* Random games that end in a draw by X's move. The solver plays no part. */
static void test_a_draw_is_no_win(void **state) {
    (void)state;
    Random random = {1};
    Position position;
    do {
        position = games_parse(&NINEBOARD, "55");
        while (position.state.outcome == OUTCOME_NONE) {
            position_play(&position, games_random_move(&position, &random));
        }
    } while (position.state.outcome != OUTCOME_DRAW || position.length % 2 != 0);
    char digits[POSITION_TEXT];
    position_text(&position, "", digits);
    assert_contains(fault_of(digits, ""), "the game is drawn");
}

static void test_false_claims_are_named(void **state) {
    (void)state;
    assert_string_equal(fault_of("152535\n", ""), "after 152535, O wins at once");
    assert_string_equal(fault_of("55\n", ""), "after 55, a reply of O's is not answered");
    assert_string_equal(fault_of("55\n\x41", ""), "after 55, a reply of O's is not answered");
    assert_string_equal(fault_of("15\n\x44", ""), "after 155, X's answer is illegal");
    assert_string_equal(fault_of("551\n", ""), "after 551, X is to move");
    assert_contains(fault_of("555\n", ""), "the next move is illegal");
    assert_contains(fault_of("595857\n", ""), "or ends the game");
    assert_contains(fault_of("\n", ""), "there is no such board");
}

static void test_only_true_mirror_images_are_known(void **state) {
    (void)state;
    Position known = games_parse(&NINEBOARD, "12");
    for (int square = 0; square < BOARD_SQUARES; square++) {
        char digits[] = {(char)('1' + square / 9), (char)('1' + square % 9), '\0'}, claim[8];
        snprintf(claim, sizeof claim, "%s\n%c", digits, CHECKER_KNOWN);
        Position opening = games_parse(&NINEBOARD, digits);
        assert_int_equal(strcmp(fault_of(claim, "12\n"), "none") == 0,
                         book_same_position(&opening.state, &known.state));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_winning_moves_pass_and_wrong_ones_do_not),
        cmocka_unit_test(test_a_fault_in_the_forcing_search_is_caught),
        cmocka_unit_test(test_a_fault_in_the_patterns_is_caught),
        cmocka_unit_test(test_a_tape_that_overflows_loses_only_time),
        cmocka_unit_test(test_every_damaged_certificate_fails),
        cmocka_unit_test(test_a_draw_is_no_win),
        cmocka_unit_test(test_false_claims_are_named),
        cmocka_unit_test(test_only_true_mirror_images_are_known),
    };
    return cmocka_run_group_tests(tests, solve_lines, NULL);
}
