/* The rungs. Their strength was measured, so a change in their play is a fault. */
#include "common/protocol/rung.h"
#include "support/games.h"
#include "support/run.h"

#include <string.h>

static Player *create_rung(int depth, uint64_t seed) {
    return games_create_player(PLAYER_RUNG,
                               (PlayerSettings){.game = &NINEBOARD, .rung = depth, .seed = seed});
}

/* The game of a rung against itself. */
static const char *self_play(int depth, uint64_t seed, char text[POSITION_TEXT]) {
    Player *player = create_rung(depth, seed);
    Position position = games_parse(&NINEBOARD, "28");
    games_play_out(&position, player, player);
    player->destroy(player);
    position_text(&position, "", text);
    return text;
}

static void every_rung_plays_as_when_it_was_measured(void **unused) {
    (void)unused;
    static const char *const GAMES[RUNG_COUNT] = {
        "283517648979533261585214938743423925567116631886819",
        "283517911382754639924364885765598184212231",
        "2855399177631442568187336235297413489827",
        "2815579139638472461278544936862583316718",
        "283557911369847246586392154937817714297416",
        "28351793614546789969571394425921248638418875829727",
        "28351764895673196542723694982991218753415",
        "2835176489567965321826619499237397468112415",
    };
    char text[POSITION_TEXT];
    for (int rung = 0; rung < RUNG_COUNT; rung++) {
        assert_string_equal(self_play(rung_depth(rung), 1, text), GAMES[rung]);
    }
}

static void another_seed_gives_another_game(void **unused) {
    (void)unused;
    char one[POSITION_TEXT], other[POSITION_TEXT];
    for (int depth = RUNG_STEP; depth <= 12; depth += RUNG_STEP) {
        assert_string_not_equal(self_play(depth, 1, one), self_play(depth, 2, other));
    }
}

static void the_clock_changes_no_move(void **unused) {
    (void)unused;
    Player *calm = create_rung(12, 7);
    Player *hurried = create_rung(12, 7);
    Random random = {8};
    for (int i = 0; i < 100; i++) {
        Position position = games_random_position(&NINEBOARD, 2 + i % 50, &random);
        Turn no_time = {.position = &position};
        assert_int_equal(games_ask_turn(hurried, &no_time), games_ask(calm, &position));
    }
    calm->destroy(calm);
    hurried->destroy(hurried);
}

static void rungs_are_entrants_and_bad_ones_are_named(void **unused) {
    (void)unused;
    run_expect(0, "2 games", "\"$SERVT\" match rung:2 rung:8 --shard 1/15");
    static const char *const BAD[] = {"rung", "rung:", "rung:0", "rung:5", "rung:18", "rung:4x"};
    for (size_t i = 0; i < sizeof BAD / sizeof BAD[0]; i++) {
        run_expect(1, "the rungs are rung:2, rung:4", "\"$SERVT\" match random %s", BAD[i]);
        run_expect(1, "the rungs are rung:2, rung:4", "\"$AGENT\" --player %s", BAD[i]);
    }
    run_expect(1, "fixed strength", "\"$AGENT\" --player rung:4 -d 9");
    run_expect(1, "only nineboard", "\"$SERVT\" match random rung:4 --game moxie");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rung_plays_as_when_it_was_measured),
        cmocka_unit_test(another_seed_gives_another_game),
        cmocka_unit_test(the_clock_changes_no_move),
        cmocka_unit_test(rungs_are_entrants_and_bad_ones_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
