/* The reference players: what they compute, and that they stop when they must. */
#include "agent/players/textbook.h"
#include "common/base/system.h"
#include "common/protocol/clock.h"
#include "support/games.h"

#include <math.h>

static void check_same_answer(TextbookResult first, TextbookResult second) {
    assert_int_equal(first.move, second.move);
    assert_int_equal(first.score, second.score);
}

static void pruning_saves_nodes_and_changes_nothing(void **unused) {
    (void)unused;
    Random random = {3};
    for (int i = 0; i < 60; i++) {
        const Game *game = GAMES_ALL[i % GAMES_COUNT];
        GameState state = games_random_position(game, 2 + i % 5, &random).state;
        Meter full = meter_until(INFINITY);
        Meter pruned = full;
        check_same_answer(textbook_any_game(game, &state, TEXTBOOK_MINIMAX, 4, &full),
                          textbook_any_game(game, &state, TEXTBOOK_ALPHABETA, 4, &pruned));
        assert_true(game == &NINEBOARD ? pruned.nodes < full.nodes : pruned.nodes <= full.nodes);
    }
}

static void arrays_agree_with_the_game_interface(void **unused) {
    (void)unused;
    Random random = {4};
    for (int i = 0; i < 200; i++) {
        GameState state = games_random_position(&NINEBOARD, 2 + i % 55, &random).state;
        TextbookMethod method = i % 2 == 0 ? TEXTBOOK_MINIMAX : TEXTBOOK_ALPHABETA;
        Meter meter = meter_until(INFINITY);
        check_same_answer(textbook_nineboard(&NINEBOARD, &state, method, 1 + i % 5, &meter),
                          textbook_any_game(&NINEBOARD, &state, method, 1 + i % 5, &meter));
    }
}

static void minimax_visits_every_node(void **unused) {
    (void)unused;
    GameState state = games_parse(&NINEBOARD, "55").state;
    Meter meter = meter_until(INFINITY);
    textbook_nineboard(&NINEBOARD, &state, TEXTBOOK_MINIMAX, 3, &meter);
    assert_int_equal(meter.nodes, 1 + 8 + 72 + 624);
}

/* The player's points out of `games` against the random player, with alternating colours. */
static double score_against_random(const Game *game, PlayerKind kind, int games) {
    PlayerSettings settings = {.game = game, .depth = 3, .nodes = 2000, .seed = 5};
    Player *player = games_create_player(kind, settings);
    Player *opponent = games_create_player(PLAYER_RANDOM, settings);
    Random random = {6};
    double points = 0;
    for (int i = 0; i < games; i++) {
        Position position = games_random_position(game, game->dealt_moves, &random);
        Side side = i % 2 == 0 ? SIDE_X : SIDE_O;
        Outcome outcome = side == SIDE_X ? games_play_out(&position, player, opponent)
                                         : games_play_out(&position, opponent, player);
        points += outcome == OUTCOME_DRAW ? 0.5 : outcome == outcome_win_for(side);
    }
    player->destroy(player);
    opponent->destroy(opponent);
    return points;
}

static void searching_players_beat_random_at_every_game(void **unused) {
    (void)unused;
    for (int i = 0; i < GAMES_COUNT; i++) {
        for (PlayerKind kind = PLAYER_MINIMAX; kind <= PLAYER_MCTS; kind++) {
            assert_true(score_against_random(GAMES_ALL[i], kind, 10) >= 8);
        }
    }
}

static uint64_t fingerprint_of_game(PlayerKind kind, uint64_t seed) {
    PlayerSettings settings = {.game = &NINEBOARD, .nodes = 100, .seed = seed};
    Player *player = games_create_player(kind, settings);
    Position position = games_parse(&NINEBOARD, "55");
    games_play_out(&position, player, player);
    player->destroy(player);
    return NINEBOARD.canonical_hash(&position.state);
}

static void the_seed_decides_the_game(void **unused) {
    (void)unused;
    const PlayerKind kinds[] = {PLAYER_RANDOM, PLAYER_MCTS};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(fingerprint_of_game(kinds[i], 7), fingerprint_of_game(kinds[i], 7));
        assert_int_not_equal(fingerprint_of_game(kinds[i], 7), fingerprint_of_game(kinds[i], 8));
    }
}

static bool always(void *context) {
    (void)context;
    return true;
}

/* No machine could reach these limits, so an answer shows that the player stopped by itself. */
static void players_answer_when_time_is_up_or_the_referee_is_gone(void **unused) {
    (void)unused;
    Position position = games_parse(&NINEBOARD, "55");
    PlayerSettings settings = {.game = &NINEBOARD, .depth = 60, .nodes = 1ULL << 60};
    for (PlayerKind kind = PLAYER_RANDOM; kind <= PLAYER_MCTS; kind++) {
        Player *player = games_create_player(kind, settings);
        games_ask_turn(player, &(Turn){.position = &position, .asked_at = system_seconds()});
        games_ask_turn(player, &(Turn){.position = &position,
                                       .asked_at = system_seconds(),
                                       .seconds_left = 1e9,
                                       .abandoned = always});
        player->destroy(player);
    }
}

/* Even a player that uses all it is allowed on every move of the longest nine-board game. */
static void the_clock_lasts_the_whole_game(void **unused) {
    (void)unused;
    const TimeControl controls[] = {{30, 2}, {1, 0.05}, {0.1, 0.01}, {1, 0}, {0.1, 0}};
    for (size_t i = 0; i < 2 * sizeof controls / sizeof *controls; i++) {
        PlayerSettings settings = {.move_seconds = i % 2 == 0 ? 0 : 1000};
        Position position = games_parse(&NINEBOARD, "55");
        Turn turn = {.position = &position, .increment = controls[i / 2].increment};
        Clock clock = clock_start(controls[i / 2]);
        for (; position.state.turns < 81; position.state.turns += 2) {
            clock_credit(&clock);
            turn.seconds_left = clock_seconds_left(&clock);
            double seconds = player_meter(&settings, &turn, 0.25).budget.deadline;
            clock_charge(&clock, (int64_t)(seconds * 1e6));
            assert_true(clock_seconds_left(&clock) > 0.04);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pruning_saves_nodes_and_changes_nothing),
        cmocka_unit_test(arrays_agree_with_the_game_interface),
        cmocka_unit_test(minimax_visits_every_node),
        cmocka_unit_test(searching_players_beat_random_at_every_game),
        cmocka_unit_test(the_seed_decides_the_game),
        cmocka_unit_test(players_answer_when_time_is_up_or_the_referee_is_gone),
        cmocka_unit_test(the_clock_lasts_the_whole_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
