/* The report for people. */
#include "servt/report/report.h"

#include "common/base/text.h"
#include "servt/report/text_table.h"

#include <string.h>

enum { MAX_CROSSTABLE = 20, FIGURE_TEXT = 64 };

static const char *plural(long count) {
    return count == 1 ? "" : "s";
}

static void write_name(FILE *out, const char *name) {
    char shown[4 * RESULTS_MAX_NAME + 1];
    fputs(text_escape(shown, sizeof shown, name, strlen(name)), out);
}

/* Adding zero turns a rounded -0 into 0. */
static double whole(double elo) {
    return round(elo) + 0.0;
}

/* Bounds round outwards, so that no interval closes up. */
static const char *interval_text(Rating rating, char text[FIGURE_TEXT]) {
    double low = floor(rating.low) + 0.0;
    double high = ceil(rating.high) + 0.0;
    if (isfinite(low) && isfinite(high)) {
        snprintf(text, FIGURE_TEXT, "%+.0f to %+.0f", low, high);
    } else if (isfinite(low)) {
        snprintf(text, FIGURE_TEXT, "above %+.0f", low);
    } else if (isfinite(high)) {
        snprintf(text, FIGURE_TEXT, "below %+.0f", high);
    } else {
        snprintf(text, FIGURE_TEXT, "unknown");
    }
    return text;
}

static void figure_cell(TextTable *table, const char *format, double figure) {
    text_table_cell(table, isfinite(figure) ? format : "-", figure);
}

static void seconds_cell(TextTable *table, double seconds) {
    if (seconds < 1) {
        figure_cell(table, seconds < 0.01 ? "%.3f ms" : "%.1f ms", seconds * 1000);
    } else {
        figure_cell(table, seconds < 100 ? "%.2f s" : "%.0f s", seconds);
    }
}

/* The headings after the rank and the name end with NULL. */
static void add_headings(TextTable *table, const char *const headings[]) {
    text_table_cell(table, "#");
    text_table_name(table, "player");
    for (; *headings != NULL; headings++) {
        text_table_cell(table, "%s", *headings);
    }
}

static void start_row(TextTable *table, int number, const RankedPlayer *row) {
    text_table_end_row(table);
    text_table_cell(table, "%d", number);
    text_table_name(table, row->player->name);
}

static void fill_standings(TextTable *table, const void *context) {
    const Standings *standings = context;
    add_headings(table, (const char *[]){"games", "won", "drawn", "lost", "score", "as X", "as O",
                                         "Elo", "95% interval", NULL});
    for (const RankedPlayer *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        Score score = player_score(row->player);
        start_row(table, row->rank, row);
        text_table_cell(table, "%ld", score_games(score));
        text_table_cell(table, "%ld", score.wins);
        text_table_cell(table, "%ld", score.draws);
        text_table_cell(table, "%ld", score.losses);
        figure_cell(table, "%.1f%%", 100 * score_share(score));
        figure_cell(table, "%.1f%%", 100 * score_share(row->player->as[SIDE_X]));
        figure_cell(table, "%.1f%%", 100 * score_share(row->player->as[SIDE_O]));
        figure_cell(table, "%+.0f", whole(row->rating.elo));
        text_table_cell(table, "%s", interval_text(row->rating, (char[FIGURE_TEXT]){0}));
    }
    text_table_end_row(table);
}

static void fill_crosstable(TextTable *table, const void *context) {
    const Standings *standings = context;
    add_headings(table, (const char *[]){NULL});
    for (int j = 0; j < standings->count; j++) {
        text_table_cell(table, "%d", j + 1);
    }
    for (int i = 0; i < standings->count; i++) {
        start_row(table, i + 1, &standings->rows[i]);
        for (int j = 0; j < standings->count; j++) {
            Score score =
                tally_meeting(standings->tally, standings->rows[i].index, standings->rows[j].index)
                    .score;
            text_table_cell(table, score_games(score) > 0 ? "%.10g/%ld" : "-", score_points(score),
                            score_games(score));
        }
    }
    text_table_end_row(table);
}

static long forfeits_in(const long causes[CAUSE_COUNT]) {
    long total = 0;
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        total += causes[cause];
    }
    return total;
}

static void fill_forfeits(TextTable *table, const void *context) {
    const Standings *standings = context;
    add_headings(
        table, (const char *[]){"timeout", "illegal move", "disconnect", "never connected", NULL});
    for (const RankedPlayer *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        if (forfeits_in(row->player->forfeits) > 0) {
            start_row(table, row->rank, row);
            for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
                text_table_cell(table, "%ld", row->player->forfeits[cause]);
            }
        }
    }
    text_table_end_row(table);
}

static void fill_times(TextTable *table, const void *context) {
    const Standings *standings = context;
    add_headings(table,
                 (const char *[]){"total", "moves", "per game", "per move", "longest move", NULL});
    for (const RankedPlayer *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        TimeUsed time = row->player->time;
        if (time.moves > 0) {
            start_row(table, row->rank, row);
            seconds_cell(table, time.seconds);
            text_table_cell(table, "%ld", time.moves);
            seconds_cell(table, time.seconds / (double)time.games);
            seconds_cell(table, time.seconds / (double)time.moves);
            seconds_cell(table, time.longest_move);
        }
    }
    text_table_end_row(table);
}

static void write_notes(FILE *out, const Tally *tally) {
    long repeats = tally->pairing.repeats;
    long unpaired = tally_unpaired(tally);
    if (repeats > 0) {
        fprintf(out, "%ld exact repeat%s of a pair: counted in the standings, but not in Elo.\n",
                repeats, plural(repeats));
    }
    if (unpaired > 0) {
        fprintf(out, "%ld game%s without a partner: counted in the standings, but not in Elo.\n",
                unpaired, plural(unpaired));
    }
    if (tally->duplicates > 0) {
        fprintf(out, "%ld duplicate row%s left out.\n", tally->duplicates,
                plural(tally->duplicates));
    }
}

static void write_standings(FILE *out, const Standings *standings) {
    fprintf(out, "\nStandings%s\n", standings->ranked_by_elo ? ", in order of Elo" : "");
    text_table_print(out, fill_standings, standings);
    long pairs = standings->tally->pairing.pairs - standings->tally->pairing.repeats;
    fprintf(out, "Elo is against the %s player, from %ld distinct pair%s of games.\n",
            standings->count == 2 ? "other" : "average", pairs, plural(pairs));
    write_notes(out, standings->tally);
}

static void write_crosstable(FILE *out, const Standings *standings) {
    if (standings->count > MAX_CROSSTABLE) {
        fprintf(out, "\nCrosstable: too wide for text beyond %d players; see --html or --json.\n",
                MAX_CROSSTABLE);
    } else {
        fputs("\nCrosstable (the row's points / games)\n", out);
        text_table_print(out, fill_crosstable, standings);
    }
}

static void write_forfeits(FILE *out, const Standings *standings) {
    if (forfeits_in(standings->tally->causes) == 0) {
        fputs("\nForfeits: none\n", out);
    } else {
        fputs("\nForfeits\n", out);
        text_table_print(out, fill_forfeits, standings);
    }
}

static void write_times(FILE *out, const Standings *standings) {
    long moves = 0;
    for (int i = 0; i < standings->count; i++) {
        moves += standings->rows[i].player->time.moves;
    }
    if (moves == 0) {
        fputs("\nTime used: not recorded\n", out);
    } else {
        fputs("\nTime used\n", out);
        text_table_print(out, fill_times, standings);
    }
}

static void write_difference(FILE *out, const PairCounts *pairs) {
    Rating rating = elo_from_pairs(pairs);
    double margin = (rating.high - rating.low) / 2;
    if (isfinite(margin)) {
        fprintf(out, "  Elo %+.2f +/- %.2f (95%%)\n", rating.elo, fmax(margin, 0.01));
    } else {
        fprintf(out, "  Elo %s (95%%)\n", interval_text(rating, (char[FIGURE_TEXT]){0}));
    }
    if (pair_counts_total(pairs) > 0) {
        fprintf(out, "  Likelihood of superiority %.2f%%\n", 100 * elo_superiority(pairs));
    }
}

static void write_sprt(FILE *out, const PairCounts *pairs, SprtBounds bounds) {
    static const char *const VERDICTS[] = {"undecided", "H0 accepted", "H1 accepted"};
    SprtState state = elo_sprt(pairs, bounds);
    fprintf(out, "  SPRT of Elo %g (H0) against %g (H1): LLR %.2f (%.2f, %.2f), %s\n", bounds.elo0,
            bounds.elo1, state.llr, -state.limit, state.limit, VERDICTS[state.verdict]);
}

static void write_head_to_head(FILE *out, const Standings *standings) {
    Meeting meeting = standings_head_to_head(standings);
    fputc('\n', out);
    write_name(out, standings->tally->players[meeting.first].name);
    fputs(" against ", out);
    write_name(out, standings->tally->players[meeting.second].name);
    const long *count = meeting.pairs.count;
    fprintf(out, "\n  Pairs with 0, 0.5, 1, 1.5 and 2 points: %ld %ld %ld %ld %ld\n", count[0],
            count[1], count[2], count[3], count[4]);
    write_difference(out, &meeting.pairs);
    if (standings->sprt != NULL) {
        write_sprt(out, &meeting.pairs, *standings->sprt);
    }
}

void report_write_text(const Standings *standings, FILE *out) {
    const Tally *tally = standings->tally;
    if (tally->game == NULL) {
        fputs("No games.\n", out);
        return;
    }
    Score x = tally->score;
    fprintf(out, "%ld game%s of %s: X won %ld, O won %ld, %ld drawn\n", score_games(x),
            plural(score_games(x)), tally->game->name, x.wins, x.losses, x.draws);
    write_standings(out, standings);
    write_crosstable(out, standings);
    write_forfeits(out, standings);
    write_times(out, standings);
    if (standings->count == 2) {
        write_head_to_head(out, standings);
    }
}

bool report_print(const Tally *tally, const ReportOptions *options, FILE *out, Error *error) {
    Standings standings;
    if (!standings_compute(&standings, tally, options->sprt, error)) {
        return false;
    }
    (options->json ? report_write_json : report_write_text)(&standings, out);
    return true;
}
