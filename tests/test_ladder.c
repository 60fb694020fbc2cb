/* `servt match --ladder`: its estimate against agents of known strength, and the command itself. */
#include "servt/match/ladder.h"
#include "support/games.h"
#include "support/run.h"

#include <math.h>

#define LADDER "cd \"$SCRATCH\" && \"$SERVT\" match --jobs 1 --ladder "

/* Climbs with an agent whose results are drawn by chance from its Elo. */
static Placing simulate(double elo, Random *random, long *games) {
    static Match match = {.openings.count = 81};
    assert_true(schedule_start(&match.schedule, ladder_shape(match.openings.count), NULL));
    Ladder ladder = {.match = &match};
    MatchObserver observer = ladder_observer(&ladder);
    Position position = games_parse(&NINEBOARD, "5512");
    Fixture fixture;
    while (observer.next_game(&ladder, &fixture)) {
        Side side = fixture.entrants[SIDE_X] == 0 ? SIDE_X : SIDE_O;
        double lead = elo - RUNG_ELO[fixture.entrants[side_other(side)] - 1];
        bool wins = random_fraction(random) < 1 / (1 + pow(10, -lead / 400));
        ResultRow row = {.outcome = outcome_win_for(wins ? side : side_other(side)),
                         .position = &position,
                         .game = fixture.game};
        assert_true(schedule_mark_done(&match.schedule, fixture.game));
        assert_true(observer.add_game(&ladder, &row, NULL));
    }
    ladder_end(&ladder);
    schedule_free(&match.schedule);
    assert_true(ladder_is_finished(&ladder));
    assert_int_equal(ladder.games % 2, 0);
    *games += ladder.games;
    return placing_estimate(ladder.scores);
}

static void the_interval_holds_the_truth_after_few_games(void **unused) {
    (void)unused;
    enum { CLIMBS = 280 };
    Random random = {1};
    long games = 0;
    int held = 0;
    for (int i = 0; i < CLIMBS; i++) {
        int rung = i % (RUNG_COUNT - 1);
        double share = random_fraction(&random);
        double elo = RUNG_ELO[rung] + share * (RUNG_ELO[rung + 1] - RUNG_ELO[rung]);
        long depth = lround(rung_depth(rung) + share * RUNG_STEP);
        Placing placing = simulate(elo, &random, &games);
        assert_true(placing_is_narrow(placing));
        held += placing.low <= depth && depth <= placing.high;
    }
    assert_in_range(held, CLIMBS * 95 / 100, CLIMBS);
    assert_in_range(games / CLIMBS, LADDER_LEAST_GAMES, 40);
}

static void expect_text(int rung, RungScore score, const char *expected) {
    RungScore scores[RUNG_COUNT] = {0};
    scores[rung] = score;
    char text[PLACING_TEXT];
    assert_string_equal(placing_text(placing_estimate(scores), text), expected);
}

static void the_sentence_claims_no_more_than_the_games_show(void **unused) {
    (void)unused;
    expect_text(2, (RungScore){20, 0, 20}, "about as strong as lookt -d 6 (between 4 and 8)");
    expect_text(2, (RungScore){0, 5000, 0}, "about as strong as lookt -d 6 (between 5 and 8)");
    expect_text(0, (RungScore){0, 0, 16}, "weaker than lookt -d 2, the lowest rung");
    expect_text(7, (RungScore){16, 0, 0}, "stronger than lookt -d 16, the highest rung");
    expect_text(0, (RungScore){10, 0, 10},
                "about as strong as lookt -d 2 (at most 4, and perhaps below 2)");
    expect_text(7, (RungScore){10, 0, 10},
                "about as strong as lookt -d 16 (at least 14, and perhaps above 16)");
}

static void a_climb_finds_a_rung_and_can_be_extended(void **unused) {
    (void)unused;
    run_expect(0, "After 160 games, me is about as strong as lookt -d 6 (between",
               LADDER "me=rung:6 --games 160 --out climb.csv");
    run_expect(0, "\"games\": 180, \"forfeits\": 0, \"finished\": true, \"depth\": 6,",
               LADDER "me=rung:6 --games 180 --out climb.csv --json");
    run_expect(0, "from 90 distinct pairs", "\"$SERVT\" report \"$SCRATCH/climb.csv\"");
    run_expect(0, "After 180 games", LADDER "me=rung:6 --out climb.csv");
}

static void several_jobs_play_the_games_asked_for(void **unused) {
    (void)unused;
    run_expect(0, "After 20 games, random is weaker than lookt -d 2",
               LADDER "random --jobs 3 --games 20");
}

static void forfeits_are_pointed_out(void **unused) {
    (void)unused;
    run_expect(1, "made no move in 4 games", LADDER "'\"$QUIRKY\" crash'");
    run_expect(0, "It forfeited", LADDER "'\"$QUIRKY\" double'");
}

static void options_that_do_not_fit_are_refused(void **unused) {
    (void)unused;
    run_expect(1, "one entrant, not 0", LADDER);
    run_expect(1, "whole command in quotes", LADDER "python3 agent.py");
    run_expect(1, "chooses its own games", LADDER "random --rounds 3");
    run_expect(1, "only nineboard", LADDER "random --game moxie");
    run_expect(1, "--games is for --ladder", "\"$SERVT\" match random random --games 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_holds_the_truth_after_few_games),
        cmocka_unit_test(the_sentence_claims_no_more_than_the_games_show),
        cmocka_unit_test(a_climb_finds_a_rung_and_can_be_extended),
        cmocka_unit_test(several_jobs_play_the_games_asked_for),
        cmocka_unit_test(forfeits_are_pointed_out),
        cmocka_unit_test(options_that_do_not_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
