/* Perfect play in tic-tac-toe and Moxie. */
#include "agent/analysis/analyst.h"
#include "agent/players/textbook.h"
#include "agent/small_games/small_draw.h"
#include "support/games.h"

#include <math.h>
#include <stdlib.h>

static const Budget UNLIMITED = {.deadline = INFINITY};

static int minimax_score(const GameState *state) {
    Meter meter = meter_until(INFINITY);
    return textbook_any_game(&TICTACTOE, state, TEXTBOOK_ALPHABETA, 9, &meter).score;
}

/* Tries every move of the opponent. Returns the number of games. */
static int face_every_line(Player *player, Side side, Position *position, bool must_win) {
    GameState state = position->state;
    if (state.outcome != OUTCOME_NONE) {
        assert_true(state.outcome == outcome_win_for(side) ||
                    (state.outcome == OUTCOME_DRAW && !must_win));
        return 1;
    }
    Move moves[GAME_MAX_MOVES];
    int count = TICTACTOE.legal_moves(&state, moves);
    int score = state.side == side ? minimax_score(&state) : 0;
    if (state.side == side) {
        moves[0] = games_ask(player, position);
        count = 1;
    }
    int games = 0;
    for (int i = 0; i < count; i++) {
        position_play(position, moves[i]);
        assert_true(score != TEXTBOOK_WIN - 1 || position->state.outcome != OUTCOME_NONE);
        games += face_every_line(player, side, position, must_win || score > 0);
        position->state = state;
        position->length--;
    }
    return games;
}

static void tictactoe_is_never_lost_and_every_win_is_taken(void **unused) {
    (void)unused;
    Player *player = games_create_player(PLAYER_ENGINE, (PlayerSettings){.game = &TICTACTOE});
    Position position = games_parse(&TICTACTOE, "start");
    assert_true(face_every_line(player, SIDE_X, &position, false) > 50);
    assert_true(face_every_line(player, SIDE_O, &position, false) > 400);
    player->destroy(player);
}

static Analyst *create_analyst(const Game *game, int hash_mb) {
    Analyst *analyst = analyst_create(game, &(EngineSettings){.hash_mb = hash_mb}, NULL);
    assert_non_null(analyst);
    return analyst;
}

static void tictactoe_values_and_lengths_agree_with_minimax(void **unused) {
    (void)unused;
    Analyst *analyst = create_analyst(&TICTACTOE, 1);
    Random random = {9};
    for (int i = 0; i < 2000; i++) {
        GameState state = games_random_position(&TICTACTOE, 1 + i % 8, &random).state;
        int score = minimax_score(&state);
        Verdict verdict = analyst_solve(analyst, &state, &UNLIMITED);
        assert_int_equal(verdict.proven, VALUE_DRAW + (score > 0) - (score < 0));
        assert_int_equal(verdict.turns_to_end, score == 0 ? 0 : TEXTBOOK_WIN - abs(score));
    }
    analyst->destroy(analyst);
}

/* Plain recursion over turns, with no table: whether `side` can force a win in so many. */
static bool forces_win(const GameState *state, Side side, int turns) {
    if (state->outcome != OUTCOME_NONE || turns == 0) {
        return state->outcome == outcome_win_for(side);
    }
    Move moves[GAME_MAX_MOVES];
    for (int i = MOXIE.legal_moves(state, moves) - 1; i >= 0; i--) {
        GameState child = *state;
        MOXIE.play(&child, moves[i]);
        bool wins = forces_win(&child, side, turns - (child.turns - state->turns));
        if (wins == (state->side == side)) {
            return wins;
        }
    }
    return state->side != side;
}

static void moxie_proofs_agree_with_a_search_without_a_table(void **unused) {
    (void)unused;
    enum { TURNS = 6 };
    Analyst *analyst = create_analyst(&MOXIE, 1);
    Random random = {10};
    int long_wins = 0;
    for (int i = 0; i < 300; i++) {
        GameState state = games_random_position(&MOXIE, 5 + i % 20, &random).state;
        Verdict verdict = analyst->estimate(analyst, &state,
                                            &(EstimateLimits){.budget = UNLIMITED, .depth = TURNS});
        int turns = verdict.turns_to_end;
        if (verdict.proven == VALUE_UNKNOWN || turns > TURNS) {
            assert_false(forces_win(&state, SIDE_X, TURNS) || forces_win(&state, SIDE_O, TURNS));
            continue;
        }
        Side winner = verdict.proven == VALUE_WIN ? state.side : side_other(state.side);
        assert_true(forces_win(&state, winner, turns));
        assert_false(forces_win(&state, winner, turns - 1));
        long_wins += turns > 3;
    }
    assert_true(long_wins > 20);
    analyst->destroy(analyst);
}

static void moxie_is_won_by_the_first_player_in_23_turns(void **unused) {
    (void)unused;
    PlayerSettings settings = {.game = &MOXIE, .nodes = 5000, .seed = 11};
    Player *engine = games_create_player(PLAYER_ENGINE, (PlayerSettings){.game = &MOXIE});
    Position position = games_parse(&MOXIE, "start");
    assert_int_equal(games_play_out(&position, engine, engine), OUTCOME_X_WINS);
    assert_int_equal(position.state.turns, 23);
    for (PlayerKind kind = PLAYER_RANDOM; kind <= PLAYER_MCTS; kind++) {
        Player *opponent = games_create_player(kind, settings);
        position_start(&position, &MOXIE);
        assert_int_equal(games_play_out(&position, engine, opponent), OUTCOME_X_WINS);
        assert_in_range(position.state.turns, 5, 23);
        opponent->destroy(opponent);
    }
    engine->destroy(engine);
}

static void a_moxie_draw_is_proven_and_held(void **unused) {
    (void)unused;
    Position position = games_parse(&MOXIE, GAMES_MOXIE_DRAW);
    Analyst *analyst = create_analyst(&MOXIE, 4);
    Verdict verdict = analyst_solve(analyst, &position.state, &UNLIMITED);
    assert_int_equal(verdict.proven, VALUE_DRAW);
    analyst->destroy(analyst);

    position_play(&position, verdict.line[0]);
    position.state.turns = MOXIE_TURN_LIMIT - 60;
    Player *engine = games_create_player(PLAYER_ENGINE, (PlayerSettings){.game = &MOXIE});
    assert_int_equal(games_play_out(&position, engine, engine), OUTCOME_DRAW);
    engine->destroy(engine);
}

static void a_decided_position_is_not_taken_for_a_draw(void **unused) {
    (void)unused;
    SmallSearch *search = small_search_create(&TICTACTOE, 1, NULL);
    Meter meter = meter_until(INFINITY);
    const char *const positions[] = {"e b", "e b a", "e a"}; /* won, lost, drawn */
    for (int i = 0; i < 3; i++) {
        GameState state = games_parse(&TICTACTOE, positions[i]).state;
        assert_int_equal(small_draw_prove(search, &TICTACTOE, &state, &meter) != NO_MOVE, i == 2);
    }
    small_search_destroy(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tictactoe_is_never_lost_and_every_win_is_taken),
        cmocka_unit_test(tictactoe_values_and_lengths_agree_with_minimax),
        cmocka_unit_test(moxie_proofs_agree_with_a_search_without_a_table),
        cmocka_unit_test(moxie_is_won_by_the_first_player_in_23_turns),
        cmocka_unit_test(a_moxie_draw_is_proven_and_held),
        cmocka_unit_test(a_decided_position_is_not_taken_for_a_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
