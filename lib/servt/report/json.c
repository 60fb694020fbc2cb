/* The report for scripts. Its fields are a promise: docs/reports.md lists them. */
#include "common/base/json.h"

#include "servt/report/report.h"

enum { JSON_VERSION = 1, MEMBER_INDENT = 2, ITEM_INDENT = 4, ITEM_MEMBER_INDENT = 5 };

/* Six decimals at most. Adding zero turns a rounded -0 into 0. */
static void write_figure(Json *json, const char *key, double value) {
    json_number(json, key, round(value * 1e6) / 1e6 + 0.0, 10);
}

static void write_score(Json *json, Score score) {
    json_integer(json, "games", score_games(score));
    json_integer(json, "wins", score.wins);
    json_integer(json, "draws", score.draws);
    json_integer(json, "losses", score.losses);
    write_figure(json, "points", score_points(score));
    write_figure(json, "score", score_share(score));
}

static void write_colours(Json *json, Score x, long unplayed) {
    json_integer(json, "games", score_games(x) + unplayed);
    json_integer(json, "x_wins", x.wins);
    json_integer(json, "draws", x.draws);
    json_integer(json, "o_wins", x.losses);
    json_integer(json, "unplayed_games", unplayed);
}

static void write_rating(Json *json, Rating rating) {
    write_figure(json, "elo", rating.elo);
    write_figure(json, "elo_low", rating.low);
    write_figure(json, "elo_high", rating.high);
    write_figure(json, "elo_margin", (rating.high - rating.low) / 2);
}

static void write_causes(Json *json, const char *key, const long counts[CAUSE_COUNT], Cause first) {
    json_begin_object(json, key);
    for (Cause cause = first; cause < CAUSE_COUNT; cause++) {
        json_integer(json, cause_name(cause), counts[cause]);
    }
    json_end_object(json);
}

static void write_time(Json *json, TimeUsed time) {
    bool known = time.moves > 0;
    json_begin_object(json, "time");
    json_integer(json, "moves", time.moves);
    write_figure(json, "seconds", time.seconds);
    write_figure(json, "per_game", known ? time.seconds / (double)time.games : NAN);
    write_figure(json, "per_move", known ? time.seconds / (double)time.moves : NAN);
    write_figure(json, "longest_move", known ? time.longest_move : NAN);
    json_end_object(json);
}

static void begin_item(Json *json) {
    json_break(json, ITEM_INDENT);
    json_begin_object(json, NULL);
}

static void write_player(Json *json, const RankedPlayer *row) {
    begin_item(json);
    json_integer(json, "rank", row->rank);
    json_string(json, "name", row->player->name);
    write_score(json, player_score(row->player));
    write_rating(json, row->rating);
    json_integer(json, "group", row->group);
    write_figure(json, "los_over_next", row->superiority);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        json_break(json, ITEM_MEMBER_INDENT);
        json_begin_object(json, side == SIDE_X ? "as_x" : "as_o");
        write_score(json, row->player->as[side]);
        json_end_object(json);
    }
    json_break(json, ITEM_MEMBER_INDENT);
    write_causes(json, "forfeits", row->player->forfeits, CAUSE_TIMEOUT);
    json_break(json, ITEM_MEMBER_INDENT);
    write_time(json, row->player->time);
    json_end_object(json);
}

static void write_players(Json *json, const Standings *standings) {
    for (int i = 0; i < standings->count; i++) {
        write_player(json, &standings->rows[i]);
    }
}

static void write_meeting(Json *json, const Tally *tally, const Meeting *meeting) {
    json_string(json, "player", tally->players[meeting->first].name);
    json_string(json, "opponent", tally->players[meeting->second].name);
    write_score(json, meeting->score);
    json_begin_array(json, "pair_counts");
    for (int result = 0; result < PAIR_RESULTS; result++) {
        json_integer(json, NULL, meeting->pairs.count[result]);
    }
    json_end_array(json);
    write_rating(json, elo_from_pairs(&meeting->pairs));
    write_figure(json, "los", elo_superiority(&meeting->pairs));
    json_integer(json, "repeated_pairs", meeting->pairs.repeats);
}

static void write_crosstable(Json *json, const Standings *standings) {
    for (int i = 0; i < standings->count; i++) {
        for (int j = i + 1; j < standings->count; j++) {
            Meeting meeting =
                tally_meeting(standings->tally, standings->rows[i].index, standings->rows[j].index);
            if (score_games(meeting.score) > 0) {
                begin_item(json);
                write_meeting(json, standings->tally, &meeting);
                json_end_object(json);
            }
        }
    }
}

static void write_openings(Json *json, const Standings *standings) {
    for (int i = 0; i < standings->tally->opening_count; i++) {
        const OpeningTally *opening = &standings->tally->openings[i];
        begin_item(json);
        json_string(json, "moves", opening->moves);
        write_colours(json, opening->score, opening->unplayed);
        json_end_object(json);
    }
}

static void write_list(Json *json, const char *key, void (*write_items)(Json *, const Standings *),
                       const Standings *standings) {
    json_break(json, MEMBER_INDENT);
    json_begin_array(json, key);
    write_items(json, standings);
    json_break(json, MEMBER_INDENT);
    json_end_array(json);
}

static void write_head_to_head(Json *json, const Standings *standings) {
    json_break(json, MEMBER_INDENT);
    if (standings->count != 2) {
        json_null(json, "head_to_head");
        return;
    }
    Meeting meeting = standings_head_to_head(standings);
    json_begin_object(json, "head_to_head");
    write_meeting(json, standings->tally, &meeting);
    json_end_object(json);
}

static void write_sprt(Json *json, const Standings *standings) {
    static const char *const VERDICTS[] = {"undecided", "H0", "H1"};
    json_break(json, MEMBER_INDENT);
    if (standings->count != 2 || standings->sprt == NULL) {
        json_null(json, "sprt");
        return;
    }
    Meeting meeting = standings_head_to_head(standings);
    SprtState state = elo_sprt(&meeting.pairs, *standings->sprt);
    json_begin_object(json, "sprt");
    json_string(json, "verdict", VERDICTS[state.verdict]);
    write_figure(json, "elo0", standings->sprt->elo0);
    write_figure(json, "elo1", standings->sprt->elo1);
    write_figure(json, "llr", state.llr);
    write_figure(json, "llr_limit", state.limit);
    json_end_object(json);
}

static void write_totals(Json *json, const Standings *standings) {
    const Tally *tally = standings->tally;
    json_break(json, MEMBER_INDENT);
    json_integer(json, "version", JSON_VERSION);
    json_break(json, MEMBER_INDENT);
    json_string(json, "kind", tally->game != NULL ? tally->game->name : NULL);
    json_break(json, MEMBER_INDENT);
    write_colours(json, tally->score, tally->unplayed);
    json_break(json, MEMBER_INDENT);
    json_integer(json, "pairs", tally->pairing.pairs);
    json_integer(json, "repeated_pairs", tally->pairing.repeats);
    json_integer(json, "unpaired_games", tally_unpaired(tally));
    json_integer(json, "duplicate_rows", tally->duplicates);
    json_break(json, MEMBER_INDENT);
    json_integer(json, "distinct_pairs", standings->distinct_pairs);
    json_integer(json, "unrated_games", standings->unrated_games);
    json_integer(json, "groups", standings->group_count);
    json_break(json, MEMBER_INDENT);
    write_causes(json, "causes", tally->causes, CAUSE_TRIPLE);
}

void report_write_json(const Standings *standings, FILE *out) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    write_totals(&json, standings);
    json_break(&json, MEMBER_INDENT);
    json_string(&json, "ranked_by", standings->ranked_by_elo ? "elo" : "score");
    write_head_to_head(&json, standings);
    write_sprt(&json, standings);
    write_list(&json, "players", write_players, standings);
    write_list(&json, "crosstable", write_crosstable, standings);
    write_list(&json, "openings", write_openings, standings);
    json_break(&json, 0);
    json_end_object(&json);
    fputc('\n', out);
}
