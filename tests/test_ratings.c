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
    Rating ahead = elo_from_pairs(&(PairCounts){.count = {34, 54, 63, 64, 75}});
    assert_to_one_percent(ahead.elo, 55.58);
    assert_to_one_percent(margin_of(ahead), 27.65);

    PairCounts close = {.count = {332, 433, 498, 333, 334}};
    assert_to_one_percent(elo_from_pairs(&close).elo, -8.64);
    assert_to_one_percent(margin_of(elo_from_pairs(&close)), 10.33);
    assert_to_one_percent(elo_superiority(&close), 0.0505);

    SprtState sprt =
        elo_sprt(&(PairCounts){.count = {223, 9863, 21279, 10037, 246}}, (SprtBounds){0.5, 2.5});
    assert_to_one_percent(sprt.llr, -3.07);
    assert_int_equal(sprt.verdict, SPRT_ACCEPTS_H0);
}

static void zero_variance_leaves_an_interval(void **state) {
    (void)state;
    PairCounts few = {.count = {0, 0, 15, 0, 0}};
    Rating rating = elo_from_pairs(&few);
    assert_within(rating.elo, 0, 1e-9);
    /* 15 even pairs in a row have a chance of 5% when 18.1% of all pairs are sweeps. */
    assert_to_one_percent(rating.high, 63.6);
    assert_to_one_percent(rating.low, -63.6);
    assert_within(elo_superiority(&few), 0.5, 1e-9);
    assert_int_equal(elo_sprt(&few, (SprtBounds){0, 10}).verdict, SPRT_UNDECIDED);

    PairCounts many = {.count = {0, 0, 1500, 0, 0}};
    assert_within(margin_of(elo_from_pairs(&many)), 0.69, 0.01);
    assert_int_equal(elo_sprt(&many, (SprtBounds){0, 10}).verdict, SPRT_ACCEPTS_H0);
}

static void a_sweep_gives_a_bound(void **state) {
    (void)state;
    PairCounts sweep = {.count = {0, 0, 0, 0, 15}};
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

/* Pairs of games, of which the opening decides a share whoever plays. Of the rest, a share is swept
 * by one player or the other; the others are two independent games, of which a share is drawn. */
typedef struct {
    double decided_by_opening, swept, drawn;
} Style;

static const Style STYLES[] = {{0, 0, 0}, {0.4, 0, 0}, {0.8, 0, 0}, {0, 0, 0.5}, {0.2, 0.7, 0}};

enum { STYLE_COUNT = sizeof STYLES / sizeof *STYLES };

/* `edge`, from -1 to 1, is how far the first player is towards the best score that the style
 * allows. */
static void play_styled_pair(PairCounts *pairs, Style style, double edge, Random *random) {
    int half_points[2];
    for (int game = 0; game < 2; game++) {
        bool won = random_fraction(random) < (1 + edge) / 2;
        half_points[game] = random_fraction(random) < style.drawn ? 1 : 2 * won;
    }
    int result = half_points[0] + half_points[random_fraction(random) < style.swept ? 0 : 1];
    pairs->count[random_fraction(random) < style.decided_by_opening ? 2 : result]++;
}

static double true_elo(Style style, double edge) {
    double score = 0.5 + edge / 2 * (1 - style.decided_by_opening) * (1 - style.drawn);
    return 400 * log10(score / (1 - score));
}

static void fifteen_pairs_cover_the_truth_at_every_strength(void **state) {
    (void)state;
    enum { TRIALS = 4000, EDGES = 20 };
    Random random = {5};
    int least = TRIALS;
    int all = 0;
    for (int style = 0; style < STYLE_COUNT; style++) {
        for (int step = 0; step < EDGES; step++) {
            double edge = (double)step / EDGES;
            double truth = true_elo(STYLES[style], edge);
            int covered = 0;
            for (int trial = 0; trial < TRIALS; trial++) {
                PairCounts pairs = {0};
                for (int pair = 0; pair < 15; pair++) {
                    play_styled_pair(&pairs, STYLES[style], edge, &random);
                }
                Rating rating = elo_from_pairs(&pairs);
                covered += rating.low <= truth && truth <= rating.high;
            }
            least = covered < least ? covered : least;
            all += covered;
        }
    }
    double mean = (double)all / TRIALS / EDGES / STYLE_COUNT;
    print_message("coverage: least %.1f%%, mean %.1f%%\n", 100.0 * least / TRIALS, 100 * mean);
    assert_in_range(least, 0.94 * TRIALS, 0.975 * TRIALS);
}

static void repeats_move_the_estimate_and_narrow_nothing(void **state) {
    (void)state;
    PairCounts once = {.count = {2, 0, 6, 0, 7}};
    PairCounts tenfold = {.count = {20, 0, 60, 0, 70}, .repeats = 135};
    assert_within(elo_from_pairs(&tenfold).low, elo_from_pairs(&once).low, 1e-9);
    assert_within(elo_superiority(&tenfold), elo_superiority(&once), 1e-9);
    SprtBounds bounds = {0, 50};
    assert_within(elo_sprt(&tenfold, bounds).llr, elo_sprt(&once, bounds).llr, 1e-9);

    /* The 40 lost pairs are one forfeit, over and over. The score is 70 to 130. */
    PairCounts flaky = {.count = {40, 0, 50, 0, 10}, .repeats = 39};
    assert_to_one_percent(elo_from_pairs(&flaky).elo, -107.5);
    assert_true(elo_from_pairs(&flaky).high < 0);
    assert_int_equal(elo_sprt(&flaky, bounds).verdict, SPRT_ACCEPTS_H0);
}

static void unpaired_games_move_the_estimate_and_narrow_nothing(void **state) {
    (void)state;
    PairCounts pairs = {.count = {5, 0, 10, 0, 5}};
    Rating before = elo_from_pairs(&pairs);
    pairs.unpaired_games = 40;
    pairs.unpaired_half_points = 80;
    Rating after = elo_from_pairs(&pairs);
    assert_to_one_percent(after.elo, 190.8);
    assert_true(after.low == before.low && after.high > after.elo);
    assert_within(elo_superiority(&pairs), 0.5, 1e-9);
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

static void rate(const Meeting meetings[], int meeting_count, int player_count, Rating ratings[]) {
    BradleyTerry *fit = bradley_terry_fit(meetings, meeting_count, player_count);
    assert_non_null(fit);
    for (int player = 0; player < player_count; player++) {
        ratings[player] = bradley_terry_rating(fit, player);
    }
    bradley_terry_free(fit);
}

/* Players are `gap` Elo apart, and each two play 15 pairs: or in a gauntlet, only player 0 meets
 * the others. Returns the share of intervals that hold the truth. */
static double coverage_of_fit(int players, double gap, bool gauntlet, Random *random) {
    enum { TRIALS = 600, MOST_PLAYERS = 5 };
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Meeting meetings[MOST_PLAYERS * MOST_PLAYERS / 2];
        int count = 0;
        for (int a = 0; a < (gauntlet ? 1 : players); a++) {
            for (int b = a + 1; b < players; b++, count++) {
                meetings[count] = (Meeting){.first = b, .second = a};
                double edge = 2 / (1 + pow(10, -gap * (b - a) / 400)) - 1;
                Style style = {.decided_by_opening = 0.4 * (1 - edge)};
                for (int pair = 0; pair < 15; pair++) {
                    play_styled_pair(&meetings[count].pairs, style,
                                     edge / (1 - style.decided_by_opening), random);
                }
            }
        }
        Rating ratings[MOST_PLAYERS];
        rate(meetings, count, players, ratings);
        for (int a = 0; a < players; a++) {
            double truth = gap * (a - (players - 1) / 2.0);
            covered += ratings[a].low < truth && truth < ratings[a].high;
        }
    }
    return (double)covered / TRIALS / players;
}

static void the_fit_covers_the_truth_with_fifteen_pairs(void **state) {
    (void)state;
    Random random = {2};
    double least = 1;
    for (int gap = 0; gap <= 200; gap += 50) {
        for (int shape = 0; shape < 4; shape++) {
            double coverage = coverage_of_fit(shape < 2 ? 3 : 5, gap, shape % 2 == 1, &random);
            least = fmin(least, coverage);
        }
    }
    print_message("coverage: least %.1f%%\n", 100 * least);
    assert_within(least, 0.96, 0.02);
}

static void a_fit_of_two_halves_their_difference(void **state) {
    (void)state;
    Meeting meeting = {.first = 0, .second = 1, .pairs = {.count = {34, 54, 63, 64, 75}}};
    Rating ratings[2];
    rate(&meeting, 1, 2, ratings);
    assert_to_one_percent(ratings[0].elo, 55.58 / 2);
    assert_to_one_percent(ratings[1].elo, -55.58 / 2);
    assert_to_one_percent(margin_of(ratings[0]), 27.65 / 2);
}

/* A player whom both others sweep blurs the average, and with it every interval. */
static void the_fit_tells_neighbours_apart_though_their_intervals_overlap(void **state) {
    (void)state;
    Meeting meetings[] = {{.first = 0, .second = 1, .pairs = {.count = {5, 0, 40, 0, 36}}},
                          {.first = 0, .second = 2, .pairs = {.count = {0, 0, 0, 0, 81}}},
                          {.first = 1, .second = 2, .pairs = {.count = {0, 0, 0, 0, 81}}}};
    BradleyTerry *fit = bradley_terry_fit(meetings, 3, 3);
    assert_true(bradley_terry_rating(fit, 0).low < bradley_terry_rating(fit, 1).elo);
    assert_true(bradley_terry_superiority(fit, 0, 1) > 0.9999);
    assert_true(bradley_terry_superiority(fit, 1, 0) < 0.0001);
    bradley_terry_free(fit);
}

static void a_ladder_of_sweeps_stays_finite_and_in_order(void **state) {
    (void)state;
    enum { PLAYERS = 30 };
    Meeting meetings[PLAYERS * PLAYERS / 2];
    int count = 0;
    for (int a = 0; a < PLAYERS; a++) {
        for (int b = a + 1; b < PLAYERS; b++) {
            meetings[count++] =
                (Meeting){.first = a, .second = b, .pairs = {.count = {0, 0, 0, 0, 1000}}};
        }
    }
    Rating ratings[PLAYERS];
    rate(meetings, count, PLAYERS, ratings);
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
        cmocka_unit_test(fifteen_pairs_cover_the_truth_at_every_strength),
        cmocka_unit_test(repeats_move_the_estimate_and_narrow_nothing),
        cmocka_unit_test(unpaired_games_move_the_estimate_and_narrow_nothing),
        cmocka_unit_test(the_fit_covers_the_truth_with_fifteen_pairs),
        cmocka_unit_test(the_fit_tells_neighbours_apart_though_their_intervals_overlap),
        cmocka_unit_test(a_fit_of_two_halves_their_difference),
        cmocka_unit_test(a_ladder_of_sweeps_stays_finite_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
