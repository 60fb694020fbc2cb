#include "servt/report/ladder_report.h"

#include "common/base/json.h"
#include "common/base/text.h"
#include "servt/report/text_table.h"

#include <string.h>

enum { JSON_VERSION = 1 };

static const char *agent_name(const Ladder *ladder) {
    return ladder->match->entrants.list[0].name;
}

static void fill_table(TextTable *table, const void *context) {
    static const char *const HEADINGS[] = {"games", "won", "drawn", "lost", "score"};
    const Ladder *ladder = context;
    text_table_name(table, "against");
    for (size_t i = 0; i < sizeof HEADINGS / sizeof HEADINGS[0]; i++) {
        text_table_cell(table, "%s", HEADINGS[i]);
    }
    text_table_end_row(table);
    for (int rung = 0; rung < RUNG_COUNT; rung++) {
        RungScore score = ladder->scores[rung];
        long games = rung_score_games(score);
        if (games > 0) {
            text_table_name(table, ladder->match->entrants.list[1 + rung].command);
            text_table_cell(table, "%ld", games);
            text_table_cell(table, "%ld", score.wins);
            text_table_cell(table, "%ld", score.draws);
            text_table_cell(table, "%ld", score.losses);
            text_table_cell(table, "%.0f%%", rung_score_points(score) * 100 / (double)games);
            text_table_end_row(table);
        }
    }
}

void ladder_report_write_text(const Ladder *ladder, FILE *out) {
    char shown[4 * RECORD_NOTE_TEXT];
    text_table_print(out, true, fill_table, ladder);
    fputc('\n', out);
    if (ladder->forfeits > 0) {
        const char *note = ladder->forfeit_note;
        fprintf(out,
                "It forfeited %ld of its %ld games. Those count as losses, so it may be stronger "
                "once that is\nmended: try `servt check`. In the first, %s\n\n",
                ladder->forfeits, ladder->games,
                text_escape(shown, sizeof shown, note, strlen(note)));
    }
    const char *name = agent_name(ladder);
    char placing[PLACING_TEXT];
    fprintf(out, "After %ld game%s, %s is %s.\n", ladder->games, ladder->games == 1 ? "" : "s",
            text_escape(shown, sizeof shown, name, strlen(name)),
            placing_text(placing_estimate(ladder->scores), placing));
}

static void write_depth(Json *json, const char *key, int depth) {
    if (depth == DEPTH_BELOW || depth == DEPTH_ABOVE) {
        json_null(json, key);
    } else {
        json_integer(json, key, depth);
    }
}

void ladder_report_write_json(const Ladder *ladder, FILE *out) {
    Placing placing = placing_estimate(ladder->scores);
    char text[PLACING_TEXT];
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_integer(&json, "version", JSON_VERSION);
    json_string(&json, "name", agent_name(ladder));
    json_integer(&json, "games", ladder->games);
    json_integer(&json, "forfeits", ladder->forfeits);
    json_bool(&json, "finished", ladder_is_finished(ladder));
    write_depth(&json, "depth", placing.depth);
    write_depth(&json, "depth_low", placing.low);
    write_depth(&json, "depth_high", placing.high);
    json_string(&json, "verdict", placing_text(placing, text));
    json_begin_array(&json, "rungs");
    for (int rung = 0; rung < RUNG_COUNT; rung++) {
        RungScore score = ladder->scores[rung];
        json_break(&json, 2);
        json_begin_object(&json, NULL);
        write_depth(&json, "depth", rung_depth(rung));
        json_integer(&json, "wins", score.wins);
        json_integer(&json, "draws", score.draws);
        json_integer(&json, "losses", score.losses);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
    fputc('\n', out);
}
