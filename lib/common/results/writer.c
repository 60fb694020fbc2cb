#include "common/results/writer.h"

#include "common/base/text.h"
#include "common/results/columns.h"
#include "common/results/csv.h"

#include <string.h>

char *results_header(char text[RESULTS_HEADER_TEXT]) {
    char *end = text;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        end = stpcpy(stpcpy(end, COLUMN_NAMES[column]), column + 1 < COLUMN_COUNT ? "," : "\n");
    }
    return text;
}

static void write_text(FILE *out, const char *text) {
    char escaped[RESULTS_MAX_NOTE + 1];
    csv_write_text(out, text_escape(escaped, sizeof escaped, text, strlen(text)));
    fputc(',', out);
}

void results_write_row(FILE *out, const ResultRow *row) {
    char moves[POSITION_TEXT];
    position_text(row->position, " ", moves);
    fprintf(out, "%ld,%ld,", row->game, row->pair);
    write_text(out, row->names[SIDE_X]);
    write_text(out, row->names[SIDE_O]);
    fprintf(out, "%s,%s,%s,%d,", result_outcome_name(row->outcome), cause_name(row->cause), moves,
            row->opening_length);
    for (int i = 0; i < row->time_count; i++) {
        fprintf(out, "%s%.3f", i > 0 ? " " : "", 1000 * row->seconds[i]);
    }
    fprintf(out, ",%.10g,%.10g,", row->clock_initial, row->clock_permove);
    write_text(out, row->note);
    fprintf(out, "%s,%s,%d\n", row->position->game->name, row->match, RESULTS_VERSION);
}
