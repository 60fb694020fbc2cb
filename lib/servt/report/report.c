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

/* Commands that start alike may differ only in the middle, which must then not be cut out. */
static bool names_start_alike(const Standings *standings) {
    for (int i = 0; i < standings->count; i++) {
        for (int j = 0; j < i; j++) {
            if (strncmp(standings->rows[i].player->name, standings->rows[j].player->name,
                        TEXT_TABLE_NAME_HEAD) == 0) {
                return true;
            }
        }
    }
    return false;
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

/* The rows of one group. */
typedef struct {
    const RankedPlayer *first, *end;
} GroupRows;

static void fill_standings(TextTable *table, const void *context) {
    const GroupRows *group = context;
    add_headings(table, (const char *[]){"games", "won", "drawn", "lost", "score", "as X", "as O",
                                         "Elo", "95% interval", NULL});
    for (const RankedPlayer *row = group->first; row < group->end; row++) {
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

/* No finite match makes anything certain. */
static void likelihood_cell(TextTable *table, double likelihood) {
    if (likelihood > 0.9999 || likelihood < 0.0001) {
        text_table_cell(table, likelihood > 0.5 ? ">99.99%%" : "<0.01%%");
    } else {
        figure_cell(table, "%.2f%%", 100 * likelihood);
    }
}

static void fill_likelihoods(TextTable *table, const void *context) {
    const Standings *standings = context;
    bool has_others = standings->count > 2;
    add_headings(table, (const char *[]){NULL});
    text_table_name(table, "next player");
    text_table_cell(table, has_others ? "from all games" : "likelihood");
    text_table_cell(table, "%s", has_others ? "head to head" : "");
    for (const RankedPlayer *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        if (isnan(row->superiority)) {
            continue;
        }
        start_row(table, row->rank, row);
        text_table_name(table, row[1].player->name);
        likelihood_cell(table, row->superiority);
        if (has_others) {
            Meeting meeting = tally_meeting(standings->tally, row->index, row[1].index);
            likelihood_cell(table, elo_superiority(&meeting.pairs));
        }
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

/* Says nothing of a count of 0. */
static void write_note(FILE *out, long count, const char *noun, const char *rest) {
    if (count > 0) {
        fprintf(out, "%ld %s%s %s.\n", count, noun, plural(count), rest);
    }
}

static void write_basis(FILE *out, const Standings *standings) {
    const Tally *tally = standings->tally;
    if (isnan(standings->rows[0].rating.elo) && standings->group_count == 1) {
        fputs("There is no Elo, since no game was really played.\n", out);
        return;
    }
    const char *measure =
        standings->count == 2 ? "against the other player" : "against the average player";
    if (standings->group_count > 1) {
        fputs("These groups never met, so each is ranked apart: no figure compares two groups.\n",
              out);
        measure = "measured within a group";
    }
    fprintf(out, "Elo is %s, from %ld distinct pair%s of games.\n", measure,
            standings->distinct_pairs, plural(standings->distinct_pairs));
    write_note(out, tally->pairing.repeats, "exact repeat",
               "of a pair: counted in Elo, but narrowing no interval");
    write_note(out, tally_unpaired(tally), "game",
               "without a partner: counted in Elo, but narrowing no interval");
}

static void write_standings(FILE *out, const Standings *standings) {
    bool whole_names = names_start_alike(standings);
    for (int start = 0; start < standings->count;) {
        const RankedPlayer *first = &standings->rows[start];
        start += standings_group_size(standings, start);
        fputs("\nStandings", out);
        if (standings->group_count > 1) {
            fprintf(out, " of group %d", first->group);
        }
        fputs(standings->ranked_by_elo ? ", in order of Elo\n" : "\n", out);
        text_table_print(out, whole_names, fill_standings,
                         &(GroupRows){first, standings->rows + start});
    }
    write_basis(out, standings);
    write_note(out, standings->tally->unplayed, "game",
               "not played, as neither side connected: in no score and no Elo");
    write_note(out, standings->unrated_games, "forfeit",
               "between players of whom neither ever moved: in no Elo");
    write_note(out, standings->tally->duplicates, "duplicate row", "left out");
}

static void write_likelihoods(FILE *out, const Standings *standings) {
    for (int i = 0; i < standings->count; i++) {
        if (!isnan(standings->rows[i].superiority)) {
            fputs("\nLikelihood that a player is stronger than the next\n", out);
            text_table_print(out, names_start_alike(standings), fill_likelihoods, standings);
            fputs("50% means that there is no telling, and the order is clear only above 97.5%.\n",
                  out);
            return;
        }
    }
}

static void write_crosstable(FILE *out, const Standings *standings) {
    if (standings->count > MAX_CROSSTABLE) {
        fprintf(out, "\nCrosstable: too wide for text beyond %d players; see --html or --json.\n",
                MAX_CROSSTABLE);
    } else {
        fputs("\nCrosstable (the row's points / games)\n", out);
        text_table_print(out, names_start_alike(standings), fill_crosstable, standings);
    }
}

static void write_forfeits(FILE *out, const Standings *standings) {
    if (forfeits_in(standings->tally->causes) == 0) {
        fputs("\nForfeits: none\n", out);
    } else {
        fputs("\nForfeits\n", out);
        text_table_print(out, names_start_alike(standings), fill_forfeits, standings);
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
        text_table_print(out, names_start_alike(standings), fill_times, standings);
    }
}

static void write_difference(FILE *out, const PairCounts *pairs) {
    Rating rating = elo_from_pairs(pairs);
    double margin = (rating.high - rating.low) / 2;
    if (isfinite(margin)) {
        fprintf(out, "  Elo %+.2f +/- %.2f (95%%)\n", rating.elo, fmax(margin, 0.01));
    } else if (isnan(rating.elo)) {
        fputs("  Elo unknown\n", out);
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
    fputs("  The bounds are logistic Elo, the scale of the Elo above.\n", out);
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
    fprintf(out, "%ld game%s of %s: X won %ld, O won %ld, %ld drawn", tally_games(tally),
            plural(tally_games(tally)), tally->game->name, x.wins, x.losses, x.draws);
    fprintf(out, tally->unplayed > 0 ? ", %ld not played\n" : "\n", tally->unplayed);
    write_standings(out, standings);
    write_likelihoods(out, standings);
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
