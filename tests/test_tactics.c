/* The search for short forced wins, against the textbook's alpha-beta. */
#include "agent/analysis/tactics.h"
#include "agent/players/textbook.h"
#include "support/games.h"

#include <math.h>
#include <stdlib.h>

enum { DEPTH = 7 };

static int textbook_result(const GameState *state, Move move) {
    GameState after = *state;
    NINEBOARD.play(&after, move);
    if (after.outcome != OUTCOME_NONE) {
        return after.outcome != OUTCOME_DRAW;
    }
    Meter meter = meter_until(INFINITY);
    int score = textbook_nineboard(&NINEBOARD, &after, TEXTBOOK_ALPHABETA, DEPTH - 1, &meter).score;
    int length = TEXTBOOK_WIN - abs(score) + 1;
    return length > DEPTH ? 0 : score > 0 ? -length : length;
}

static void check_line(const GameState *state, Move move, int result) {
    Verdict verdict = tactics_verdict(state, move, result);
    assert_int_equal(verdict.line_length, abs(result));
    GameState end = *state;
    for (int i = 0; i < verdict.line_length; i++) {
        assert_int_equal(end.outcome, OUTCOME_NONE);
        NINEBOARD.play(&end, verdict.line[i]);
    }
    Side winner = result > 0 ? state->side : side_other(state->side);
    assert_int_equal(end.outcome, outcome_win_for(winner));
}

/* Random moves that neither win nor lose at once, so that threats pile up. */
static GameState tense_position(Random *random) {
    Position position = games_random_position(&NINEBOARD, NINEBOARD.dealt_moves, random);
    for (int tries = 0; tries < 45; tries++) {
        Position next = position;
        Move move = games_random_move(&position, random);
        position_play(&next, move);
        if (next.state.outcome == OUTCOME_NONE && tactics_result(&position.state, move, 2) == 0) {
            position = next;
        }
    }
    return position.state;
}

static void lengths_are_those_of_a_full_search(void **unused) {
    (void)unused;
    Random random = {1};
    int found[DEPTH + 1] = {0};
    for (int i = 0; i < 150; i++) {
        GameState state = i % 4 == 0 ? games_random_position(&NINEBOARD, 20, &random).state
                                     : tense_position(&random);
        Move moves[GAME_MAX_MOVES];
        for (int left = NINEBOARD.legal_moves(&state, moves); left > 0; left--) {
            int result = tactics_result(&state, moves[left - 1], DEPTH);
            assert_int_equal(result, textbook_result(&state, moves[left - 1]));
            found[abs(result)]++;
            if (result != 0) {
                check_line(&state, moves[left - 1], result);
            }
        }
    }
    for (int length = 0; length <= DEPTH; length++) {
        assert_true(found[length] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_those_of_a_full_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
