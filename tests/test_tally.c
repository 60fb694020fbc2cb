/* Games become pairs, totals and standings, in whatever order they come. */
#include "common/base/random.h"
#include "common/game/registry.h"
#include "servt/stats/standings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

enum { PAIRS = 290 };

/* A game that ends in a forfeit, or a draw, after the first moves that `variety` spells. */
static void add_game(Tally *tally, const char *x, const char *o, Outcome outcome, long pair,
                     int variety) {
    Position position;
    position_start(&position, registry_default());
    for (int i = 0; i < 5; i++) {
        Move moves[GAME_MAX_MOVES];
        int count = position.game->legal_moves(&position.state, moves);
        position_play(&position, moves[i < 2 ? 0 : variety % count]);
        variety /= i < 2 ? 1 : count;
    }
    ResultRow row = {.names = {x, o},
                     .outcome = outcome,
                     .cause = outcome == OUTCOME_DRAW ? CAUSE_FULL_BOARD : CAUSE_TIMEOUT,
                     .position = &position,
                     .match = "m",
                     .pair = pair,
                     .opening_length = 2};
    assert_true(tally_add(tally, &row, NULL));
}

/* One game of a pair from which `a` takes `half_points`. */
static void add_half(Tally *tally, const char *a, const char *b, int half_points, long pair,
                     int variety, bool a_is_x) {
    static const Outcome BY_X_HALF_POINTS[] = {OUTCOME_O_WINS, OUTCOME_DRAW, OUTCOME_X_WINS};
    int as_x = half_points < 2 ? half_points : 2;
    Outcome outcome = BY_X_HALF_POINTS[a_is_x ? as_x : 2 - (half_points - as_x)];
    add_game(tally, a_is_x ? a : b, a_is_x ? b : a, outcome, pair, variety);
}

static void add_pairs(Tally *tally, const char *a, const char *b, int half_points, int count) {
    for (int i = 0; i < 2 * count; i++) {
        long pair = 1 + tally->pairing.pairs;
        add_half(tally, a, b, half_points, pair, (int)pair, i % 2 == 0);
    }
}

static void shuffled_games_find_their_partners(void **state) {
    (void)state;
    int order[2 * PAIRS] = {0};
    Random random = {3};
    for (int i = 0; i < 2 * PAIRS; i++) {
        int other = random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    Tally tally = {0};
    for (int i = 0; i < 2 * PAIRS; i++) {
        int pair = order[i] / 2;
        int half_points = (pair >= 34) + (pair >= 88) + (pair >= 151) + (pair >= 215);
        add_half(&tally, "a", "b", half_points, pair + 1, pair, order[i] % 2 == 0);
    }
    Meeting meeting =
        tally_meeting(&tally, tally_find_player(&tally, "a"), tally_find_player(&tally, "b"));
    PairCounts expected = {.count = {34, 54, 63, 64, 75}};
    assert_memory_equal(&meeting.pairs, &expected, sizeof expected);
    assert_int_equal(2 * score_points(meeting.score), 54 + 2 * 63 + 3 * 64 + 4 * 75);
    assert_int_equal(tally_unpaired(&tally), 0);
    assert_int_equal(tally.pairing.waiting.count, 0);
    tally_free(&tally);
}

static void a_repeat_is_a_pair_but_not_a_distinct_one(void **state) {
    (void)state;
    Tally tally = {0};
    for (int pair = 1; pair <= 50; pair++) {
        add_half(&tally, "a", "b", 4, pair, pair % 2, pair % 3 == 0);
        add_half(&tally, "a", "b", 4, pair, pair % 2, pair % 3 != 0);
    }
    add_half(&tally, "a", "c", 4, 51, 0, true); /* the same moves, by other players */
    add_half(&tally, "a", "c", 4, 51, 0, false);
    Meeting meeting = tally_meeting(&tally, tally_find_player(&tally, "a"), 0);
    assert_int_equal(meeting.score.wins, 100);
    assert_int_equal(meeting.pairs.count[4], 50);
    assert_int_equal(pair_counts_distinct(&meeting.pairs), 2);
    assert_int_equal(tally.pairing.repeats, 48);
    tally_free(&tally);
}

static void games_without_numbers_pair_by_opening_and_colour(void **state) {
    (void)state;
    Tally tally = {0};
    for (int i = 0; i < 13; i++) {
        add_half(&tally, "a", "b", 2, 0, i, i < 8);
    }
    assert_int_equal(tally_meeting(&tally, 0, 1).pairs.count[2], 5);
    assert_int_equal(tally_unpaired(&tally), 3);
    tally_free(&tally);
}

static void equal_points_share_a_rank(void **state) {
    (void)state;
    Tally tally = {0};
    add_pairs(&tally, "c", "b", 2, 3);
    add_pairs(&tally, "a", "b", 1, 3);
    add_pairs(&tally, "a", "c", 1, 3);
    Standings standings;
    assert_true(standings_compute(&standings, &tally, NULL, NULL));
    assert_false(standings.ranked_by_elo);
    assert_string_equal(standings.rows[0].player->name, "b");
    assert_int_equal(standings.rows[1].rank, 1);
    assert_int_equal(standings.rows[2].rank, 3);
    tally_free(&tally);
}

static void a_gauntlet_is_ranked_by_elo(void **state) {
    (void)state;
    Tally tally = {0};
    add_pairs(&tally, "hero", "weak", 4, 30);
    add_pairs(&tally, "hero", "strong", 2, 20);
    add_pairs(&tally, "hero", "strong", 1, 10);
    Standings standings;
    assert_true(standings_compute(&standings, &tally, NULL, NULL));
    assert_string_equal(standings.rows[0].player->name, "strong");
    assert_true(score_share(player_score(standings.rows[0].player)) <
                score_share(player_score(standings.rows[1].player)));
    tally_free(&tally);
}

/* Against c, b loses the same pair 60 times. That must weigh as 60 pairs. */
static void elo_follows_the_score_in_spite_of_repeats(void **state) {
    (void)state;
    Tally tally = {0};
    add_pairs(&tally, "b", "a", 3, 60);
    add_pairs(&tally, "a", "c", 3, 60);
    for (int game = 0; game < 120; game++) {
        add_half(&tally, "b", "c", 0, 1000 + game / 2, 0, game % 2 == 0);
    }
    Standings standings;
    assert_true(standings_compute(&standings, &tally, NULL, NULL));
    assert_string_equal(standings.rows[2].player->name, "b");
    for (int i = 0; i < 3; i++) {
        Rating rating = standings.rows[i].rating;
        assert_true(rating.low < rating.elo && rating.elo < rating.high);
        assert_true(i == 0 || rating.elo < standings.rows[i - 1].rating.elo);
    }
    tally_free(&tally);
}

static void each_group_is_rated_as_if_alone(void **state) {
    (void)state;
    Tally tallies[2] = {0};
    add_pairs(&tallies[0], "y", "z", 4, 9);
    for (int i = 0; i < 2; i++) {
        add_pairs(&tallies[i], "a", "b", 3, 5);
        add_pairs(&tallies[i], "b", "c", 1, 7);
    }
    static Standings together;
    static Standings alone;
    assert_true(standings_compute(&together, &tallies[0], NULL, NULL));
    assert_true(standings_compute(&alone, &tallies[1], NULL, NULL));
    assert_int_equal(together.group_count, 2);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(together.rows[i].player->name, alone.rows[i].player->name);
        assert_float_equal(together.rows[i].rating.elo, alone.rows[i].rating.elo, 0.01);
    }
    assert_true(isnan(together.rows[2].superiority));
    assert_string_equal(together.rows[3].player->name, "y");
    assert_int_equal(together.rows[3].rank, 1);
    assert_int_equal(together.rows[3].group, 2);
    tally_free(&tallies[0]);
    tally_free(&tallies[1]);
}

static void each_hop_of_a_chain_is_charged_to_the_hopper(void **state) {
    (void)state;
    Position position;
    assert_true(
        position_parse(&position, registry_find("moxie", NULL), "a1 c2 d4 b1 a1xc1 c1xc3", NULL));
    ResultRow row = {.names = {"a", "b"},
                     .outcome = OUTCOME_X_WINS,
                     .cause = CAUSE_TIMEOUT,
                     .position = &position,
                     .match = "",
                     .opening_length = 1,
                     .time_count = 5,
                     .seconds = (const double[]){1, 2, 4, 16, 8}};
    Tally tally = {0};
    assert_true(tally_add(&tally, &row, NULL));
    assert_int_equal(tally.players[0].time.seconds, 2 + 16 + 8);
    assert_int_equal(tally.players[0].time.moves, 3);
    assert_int_equal(tally.players[0].time.longest_move, 16);
    assert_int_equal(tally.players[1].time.seconds, 1 + 4);
    assert_int_equal(tally.players[0].forfeits[CAUSE_TIMEOUT], 0);
    assert_int_equal(tally.players[1].forfeits[CAUSE_TIMEOUT], 1);
    tally_free(&tally);
}

static void the_key_map_agrees_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 200 };
    uint64_t expected[KEYS] = {0};
    KeyMap map = {0};
    Random random = {4};
    for (int step = 0; step < 50000; step++) {
        int key = random_below(&random, KEYS);
        assert_int_equal(keymap_get(&map, (uint64_t)key), expected[key]);
        expected[key] = (uint64_t)random_below(&random, 4);
        if (expected[key] == 0) {
            keymap_remove(&map, (uint64_t)key);
        } else {
            assert_true(keymap_put(&map, (uint64_t)key, expected[key]));
        }
    }
    assert_in_range(map.capacity, 1, 256);
    keymap_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffled_games_find_their_partners),
        cmocka_unit_test(a_repeat_is_a_pair_but_not_a_distinct_one),
        cmocka_unit_test(games_without_numbers_pair_by_opening_and_colour),
        cmocka_unit_test(equal_points_share_a_rank),
        cmocka_unit_test(a_gauntlet_is_ranked_by_elo),
        cmocka_unit_test(elo_follows_the_score_in_spite_of_repeats),
        cmocka_unit_test(each_group_is_rated_as_if_alone),
        cmocka_unit_test(each_hop_of_a_chain_is_charged_to_the_hopper),
        cmocka_unit_test(the_key_map_agrees_with_an_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
