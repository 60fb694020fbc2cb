/* The report for scripts. Its fields are a promise: docs/reports.md lists them. */
#include "servt/report/report.h"

#include "common/base/text.h"

enum { JSON_VERSION = 1 };

/* JSON has no infinity and no NaN: a missing bound or estimate is null. */
static void write_number(FILE *out, const char *name, double value) {
    if (isfinite(value)) {
        fprintf(out, ", \"%s\": %.10g", name, round(value * 1e6) / 1e6 + 0.0);
    } else {
        fprintf(out, ", \"%s\": null", name);
    }
}

static void write_score(FILE *out, Score score) {
    fprintf(out, "\"games\": %ld, \"wins\": %ld, \"draws\": %ld, \"losses\": %ld",
            score_games(score), score.wins, score.draws, score.losses);
    write_number(out, "points", score_points(score));
    write_number(out, "score", score_share(score));
}

static void write_colours(FILE *out, Score x) {
    fprintf(out, "\"games\": %ld, \"x_wins\": %ld, \"draws\": %ld, \"o_wins\": %ld", score_games(x),
            x.wins, x.draws, x.losses);
}

static void write_rating(FILE *out, Rating rating) {
    write_number(out, "elo", rating.elo);
    write_number(out, "elo_low", rating.low);
    write_number(out, "elo_high", rating.high);
    write_number(out, "elo_margin", (rating.high - rating.low) / 2);
}

static void write_causes(FILE *out, const long counts[CAUSE_COUNT], Cause first) {
    for (Cause cause = first; cause < CAUSE_COUNT; cause++) {
        fprintf(out, "%s\"%s\": %ld", cause == first ? "{" : ", ", cause_name(cause),
                counts[cause]);
    }
    fputc('}', out);
}

static void write_time(FILE *out, TimeUsed time) {
    bool known = time.moves > 0;
    fprintf(out, "{\"moves\": %ld", time.moves);
    write_number(out, "seconds", time.seconds);
    write_number(out, "per_game", known ? time.seconds / (double)time.games : NAN);
    write_number(out, "per_move", known ? time.seconds / (double)time.moves : NAN);
    write_number(out, "longest_move", known ? time.longest_move : NAN);
    fputc('}', out);
}

static void write_player(FILE *out, const Standing *row) {
    fprintf(out, "{\"rank\": %d, \"name\": ", row->rank);
    text_write_json(out, row->player->name);
    fputs(", ", out);
    write_score(out, player_score(row->player));
    write_rating(out, row->rating);
    fputs(",\n     \"as_x\": {", out);
    write_score(out, row->player->as[SIDE_X]);
    fputs("},\n     \"as_o\": {", out);
    write_score(out, row->player->as[SIDE_O]);
    fputs("},\n     \"forfeits\": ", out);
    write_causes(out, row->player->forfeits, CAUSE_TIMEOUT);
    fputs(",\n     \"time\": ", out);
    write_time(out, row->player->time);
    fputc('}', out);
}

/* Leaves the object open. */
static void write_meeting(FILE *out, const Tally *tally, const Meeting *meeting) {
    fputs("{\"player\": ", out);
    text_write_json(out, tally->players[meeting->first].name);
    fputs(", \"opponent\": ", out);
    text_write_json(out, tally->players[meeting->second].name);
    fputs(", ", out);
    write_score(out, meeting->score);
    const long *count = meeting->pairs.count;
    fprintf(out, ", \"pair_counts\": [%ld, %ld, %ld, %ld, %ld]", count[0], count[1], count[2],
            count[3], count[4]);
    write_rating(out, elo_from_pairs(&meeting->pairs));
    write_number(out, "los",
                 pair_counts_total(&meeting->pairs) > 0 ? elo_superiority(&meeting->pairs) : NAN);
}

static void start_item(FILE *out, int index) {
    fputs(index == 0 ? "\n    " : ",\n    ", out);
}

static void write_crosstable(FILE *out, const Standings *standings) {
    int written = 0;
    for (int i = 0; i < standings->count; i++) {
        for (int j = i + 1; j < standings->count; j++) {
            Meeting meeting =
                tally_meeting(standings->tally, standings->rows[i].index, standings->rows[j].index);
            if (score_games(meeting.score) > 0) {
                start_item(out, written++);
                write_meeting(out, standings->tally, &meeting);
                fputc('}', out);
            }
        }
    }
}

static void write_openings(FILE *out, const Tally *tally) {
    for (int i = 0; i < tally->opening_count; i++) {
        start_item(out, i);
        fprintf(out, "{\"moves\": \"%s\", ", tally->openings[i].moves);
        write_colours(out, tally->openings[i].score);
        fputc('}', out);
    }
}

static void write_sprt(FILE *out, const PairCounts *pairs, SprtBounds bounds) {
    static const char *const VERDICTS[] = {"undecided", "H0", "H1"};
    SprtState state = elo_sprt(pairs, bounds);
    fprintf(out, "{\"verdict\": \"%s\"", VERDICTS[state.verdict]);
    write_number(out, "elo0", bounds.elo0);
    write_number(out, "elo1", bounds.elo1);
    write_number(out, "llr", state.llr);
    write_number(out, "llr_limit", state.limit);
    fputc('}', out);
}

static void write_head_to_head(FILE *out, const Standings *standings) {
    if (standings->count != 2) {
        fputs("  \"head_to_head\": null,\n  \"sprt\": null", out);
        return;
    }
    Meeting meeting = standings_head_to_head(standings);
    fputs("  \"head_to_head\": ", out);
    write_meeting(out, standings->tally, &meeting);
    fputs("},\n  \"sprt\": ", out);
    if (standings->sprt != NULL) {
        write_sprt(out, &meeting.pairs, *standings->sprt);
    } else {
        fputs("null", out);
    }
}

static void write_totals(FILE *out, const Tally *tally) {
    fprintf(out, "  \"version\": %d,\n", JSON_VERSION);
    if (tally->game != NULL) {
        fprintf(out, "  \"kind\": \"%s\",\n  ", tally->game->name);
    } else {
        fputs("  \"kind\": null,\n  ", out);
    }
    write_colours(out, tally->score);
    fprintf(out,
            ",\n  \"pairs\": %ld, \"repeated_pairs\": %ld, \"unpaired_games\": %ld, "
            "\"duplicate_rows\": %ld,\n  \"causes\": ",
            tally->pairing.pairs, tally->pairing.repeats, tally_unpaired(tally), tally->duplicates);
    write_causes(out, tally->causes, CAUSE_TRIPLE);
}

void report_write_json(const Standings *standings, FILE *out) {
    fputs("{\n", out);
    write_totals(out, standings->tally);
    fprintf(out, ",\n  \"ranked_by\": \"%s\",\n", standings->ranked_by_elo ? "elo" : "score");
    write_head_to_head(out, standings);
    fputs(",\n  \"players\": [", out);
    for (int i = 0; i < standings->count; i++) {
        start_item(out, i);
        write_player(out, &standings->rows[i]);
    }
    fputs("\n  ],\n  \"crosstable\": [", out);
    write_crosstable(out, standings);
    fputs("\n  ],\n  \"openings\": [", out);
    write_openings(out, standings->tally);
    fputs("\n  ]\n}\n", out);
}
