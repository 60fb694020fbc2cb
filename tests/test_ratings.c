/* Elo, its intervals and the SPRT: published figures, degenerate results, and coverage. */
#include "common/base/random.h"
#include "servt/stats/bradley_terry.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_within(value, expected, tolerance)                                                  \
    assert_true(fabs((value) - (expected)) <= (tolerance))
#define assert_to_one_percent(value, expected) assert_within(value, expected, fabs(expected) / 100)

static double margin_of(Rating rating) {
    return (rating.high - rating.low) / 2;
}

static void figures_agree_with_fastchess(void **state) {
    (void)state;
    Rating ahead = elo_from_pairs(&(PairCounts){{34, 54, 63, 64, 75}});
    assert_to_one_percent(ahead.elo, 55.58);
    assert_to_one_percent(margin_of(ahead), 27.65);

    PairCounts close = {{332, 433, 498, 333, 334}};
    assert_to_one_percent(elo_from_pairs(&close).elo, -8.64);
    assert_to_one_percent(margin_of(elo_from_pairs(&close)), 10.33);
    assert_to_one_percent(elo_superiority(&close), 0.0505);

    SprtState sprt =
        elo_sprt(&(PairCounts){{223, 9863, 21279, 10037, 246}}, (SprtBounds){0.5, 2.5});
    assert_to_one_percent(sprt.llr, -3.07);
    assert_int_equal(sprt.verdict, SPRT_ACCEPTS_H0);
}

static void zero_variance_leaves_an_interval(void **state) {
    (void)state;
    PairCounts few = {{0, 0, 15, 0, 0}};
    Rating rating = elo_from_pairs(&few);
    assert_within(rating.elo, 0, 1e-9);
    /* 15 even pairs in a row have a chance of 5% when 18.1% of all pairs are sweeps. */
    assert_to_one_percent(rating.high, 63.6);
    assert_to_one_percent(rating.low, -63.6);
    assert_within(elo_superiority(&few), 0.5, 1e-9);
    assert_int_equal(elo_sprt(&few, (SprtBounds){0, 10}).verdict, SPRT_UNDECIDED);

    PairCounts many = {{0, 0, 1500, 0, 0}};
    assert_within(margin_of(elo_from_pairs(&many)), 0.69, 0.01);
    assert_int_equal(elo_sprt(&many, (SprtBounds){0, 10}).verdict, SPRT_ACCEPTS_H0);
}

static void a_sweep_gives_a_bound(void **state) {
    (void)state;
    PairCounts sweep = {{0, 0, 0, 0, 15}};
    Rating winner = elo_from_pairs(&sweep);
    assert_to_one_percent(winner.low, 262.2);
    assert_true(winner.elo == INFINITY && winner.high == INFINITY);
    assert_within(elo_superiority(&sweep), 1, 0.001);

    PairCounts swept = pair_counts_reversed(&sweep);
    assert_to_one_percent(elo_from_pairs(&swept).high, -262.2);
    assert_int_equal(elo_sprt(&sweep, (SprtBounds){0, 100}).verdict, SPRT_ACCEPTS_H1);
    assert_int_equal(elo_sprt(&swept, (SprtBounds){0, 100}).verdict, SPRT_ACCEPTS_H0);
}

static void one_pair_decides_nothing(void **state) {
    (void)state;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        PairCounts one = {0};
        one.count[result] = 1;
        assert_true(elo_from_pairs(&one).low < 0 && elo_from_pairs(&one).high > 0);
        assert_within(elo_sprt(&one, (SprtBounds){0, 10}).llr, 0, 0.1);
    }
}

/* The opening decides two pairs in five, whoever plays, as it does between strong agents. */
static void play_pair(PairCounts *pairs, double elo, Random *random) {
    double score = 1 / (1 + pow(10, -elo / 400));
    double chance = (score - 0.2) / 0.6;
    int wins = random_fraction(random) < chance;
    wins += random_fraction(random) < chance;
    pairs->count[random_fraction(random) < 0.4 ? 2 : 2 * wins]++;
}

static void the_sprt_errs_about_once_in_twenty(void **state) {
    (void)state;
    Random random = {1};
    int errors = 0;
    for (int trial = 0; trial < 400; trial++) {
        bool stronger = trial % 2 == 1;
        PairCounts pairs = {0};
        SprtVerdict verdict = SPRT_UNDECIDED;
        while (verdict == SPRT_UNDECIDED) {
            play_pair(&pairs, stronger ? 40 : 0, &random);
            verdict = elo_sprt(&pairs, (SprtBounds){0, 40}).verdict;
        }
        errors += stronger != (verdict == SPRT_ACCEPTS_H1);
    }
    assert_in_range(errors, 6, 32);
}

static void the_fit_covers_the_truth_nineteen_times_in_twenty(void **state) {
    (void)state;
    static const double TRUTH[] = {90, 20, -40, -70};
    Random random = {2};
    int covered = 0;
    for (int trial = 0; trial < 500; trial++) {
        Meeting meetings[6] = {0};
        Meeting *meeting = meetings;
        for (int a = 0; a < 4; a++) {
            for (int b = a + 1; b < 4; b++, meeting++) {
                *meeting = (Meeting){.first = b, .second = a};
                for (int pair = 0; pair < 45; pair++) {
                    play_pair(&meeting->pairs, TRUTH[b] - TRUTH[a], &random);
                }
            }
        }
        Rating ratings[4];
        assert_true(bradley_terry_fit(meetings, 6, 4, ratings));
        for (int a = 0; a < 4; a++) {
            covered += ratings[a].low < TRUTH[a] && TRUTH[a] < ratings[a].high;
        }
    }
    assert_in_range(covered, 0.93 * 2000, 0.97 * 2000);
}

static void a_fit_of_two_halves_their_difference(void **state) {
    (void)state;
    Meeting meeting = {.first = 0, .second = 2, .pairs = {{34, 54, 63, 64, 75}}};
    Rating ratings[3];
    assert_true(bradley_terry_fit(&meeting, 1, 3, ratings));
    assert_to_one_percent(ratings[0].elo, 55.58 / 2);
    assert_to_one_percent(ratings[2].elo, -55.58 / 2);
    assert_to_one_percent(margin_of(ratings[0]), 27.65 / 2);
    assert_true(isnan(ratings[1].elo));
}

static void a_ladder_of_sweeps_stays_finite_and_in_order(void **state) {
    (void)state;
    enum { PLAYERS = 30 };
    Meeting meetings[PLAYERS * PLAYERS / 2];
    int count = 0;
    for (int a = 0; a < PLAYERS; a++) {
        for (int b = a + 1; b < PLAYERS; b++) {
            meetings[count++] = (Meeting){.first = a, .second = b, .pairs = {{0, 0, 0, 0, 1000}}};
        }
    }
    Rating ratings[PLAYERS];
    assert_true(bradley_terry_fit(meetings, count, PLAYERS, ratings));
    for (int a = 0; a + 1 < PLAYERS; a++) {
        assert_true(ratings[a].elo > ratings[a + 1].elo + 100);
        assert_true(isfinite(ratings[a].low) && ratings[a].low < ratings[a].elo - 50);
        assert_true(isfinite(ratings[a + 1].high));
    }
    assert_within(ratings[0].elo, -ratings[PLAYERS - 1].elo, 0.1);
    assert_true(ratings[0].high == INFINITY && ratings[PLAYERS - 1].low == -INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_agree_with_fastchess),
        cmocka_unit_test(zero_variance_leaves_an_interval),
        cmocka_unit_test(a_sweep_gives_a_bound),
        cmocka_unit_test(one_pair_decides_nothing),
        cmocka_unit_test(the_sprt_errs_about_once_in_twenty),
        cmocka_unit_test(the_fit_covers_the_truth_nineteen_times_in_twenty),
        cmocka_unit_test(a_fit_of_two_halves_their_difference),
        cmocka_unit_test(a_ladder_of_sweeps_stays_finite_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
