#include "common/results/row.h"

#include "common/base/text.h"
#include "common/game/registry.h"
#include "common/results/csv.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double MAX_NUMBER = 2e9;

const char *const COLUMN_NAMES[COLUMN_COUNT] = {
    [COLUMN_GAME] = "game",
    [COLUMN_PAIR] = "pair",
    [COLUMN_X] = "x",
    [COLUMN_O] = "o",
    [COLUMN_RESULT] = "result",
    [COLUMN_CAUSE] = "cause",
    [COLUMN_MOVES] = "moves",
    [COLUMN_OPENING_LENGTH] = "opening_length",
    [COLUMN_TIMES_MS] = "times_ms",
    [COLUMN_CLOCK_INITIAL] = "clock_initial",
    [COLUMN_CLOCK_PERMOVE] = "clock_permove",
    [COLUMN_NOTE] = "note",
    [COLUMN_KIND] = "kind",
    [COLUMN_MATCH] = "match",
    [COLUMN_X_PROGRAM] = "x_program",
    [COLUMN_O_PROGRAM] = "o_program",
    [COLUMN_X_CPU_MS] = "x_cpu_ms",
    [COLUMN_O_CPU_MS] = "o_cpu_ms",
    [COLUMN_VERSION] = "version",
};

const char *result_outcome_name(Outcome outcome) {
    return outcome == OUTCOME_X_WINS ? "x" : outcome == OUTCOME_O_WINS ? "o" : "draw";
}

char *results_header(char text[RESULTS_HEADER_TEXT]) {
    char *end = text;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        end = stpcpy(stpcpy(end, COLUMN_NAMES[column]), column + 1 < COLUMN_COUNT ? "," : "\n");
    }
    return text;
}

static void write_text(FILE *out, const char *text) {
    char escaped[RESULTS_MAX_NOTE + 1];
    csv_write_text(out, text_escape_for_file(escaped, sizeof escaped, text, strlen(text)));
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
    fprintf(out, "%s,%s,", row->position->game->name, row->match);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        write_text(out, row->programs[side] != NULL ? row->programs[side] : "");
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        /* Whole, as a spreadsheet may misread a point. */
        fprintf(out, row->cpu_seconds[side] > 0 ? "%.0f," : ",",
                fmax(1, 1000 * row->cpu_seconds[side]));
    }
    fprintf(out, "%d\n", RESULTS_VERSION);
}

char *results_fold_word(char *word) {
    for (char *at = word; *at != '\0'; at++) {
        if (*at >= 'A' && *at <= 'Z') {
            *at += 'a' - 'A';
        } else if (*at == ' ' || *at == '-') {
            *at = '_';
        }
    }
    return word;
}

/* Digits with at most one decimal point, and so few that one division gives what strtod would.
 * That would take half of a report's time. Returns where they end, or NULL for any other number. */
static char *scan_short_decimal(char *text, double *value) {
    enum { EXACT_DIGITS = 15 };
    uint64_t digits = 0, scale = 1;
    char *end = text;
    for (; *end >= '0' && *end <= '9'; end++) {
        digits = 10 * digits + (uint64_t)(*end - '0');
    }
    if (end > text && *end == '.') {
        for (end++; *end >= '0' && *end <= '9'; end++, scale *= 10) {
            digits = 10 * digits + (uint64_t)(*end - '0');
        }
    }
    if (end == text || end - text > EXACT_DIGITS || (*end != ' ' && *end != '\0')) {
        return NULL;
    }
    *value = (double)digits / (double)scale;
    return end;
}

/* Reads a number with a decimal point or comma, and no sign. Returns where it ends, or NULL. */
static char *scan_number(char *text, double *value) {
    char *end = scan_short_decimal(text, value);
    if (end != NULL) {
        return *value <= MAX_NUMBER ? end : NULL;
    }
    char *mark = text;
    while (isdigit((unsigned char)*mark)) {
        mark++;
    }
    bool comma = *mark == ',';
    if ((mark == text && !comma && *mark != '.') || tolower((unsigned char)*mark) == 'x') {
        return NULL; /* strtod would also take a sign, "nan" and hexadecimal. */
    }
    *mark = comma ? '.' : *mark;
    *value = strtod(text, &end);
    *mark = comma ? ',' : *mark;
    return end > text && *value <= MAX_NUMBER ? end : NULL;
}

/* An empty field leaves `value` alone, here and below. */
static bool parse_number(char *const fields[], Column column, double *value, Error *error) {
    const char *end = *fields[column] == '\0' ? "" : scan_number(fields[column], value);
    return (end != NULL && *end == '\0') ||
           error_set(error, "%s is '%.40s', not a number from 0 to %.0f", COLUMN_NAMES[column],
                     fields[column], MAX_NUMBER);
}

static bool parse_whole(char *const fields[], Column column, long *whole, Error *error) {
    double value = (double)*whole;
    if (!parse_number(fields, column, &value, error)) {
        return false;
    }
    /* Three digits after a mark may be thousands, so "1,000" is not taken for 1. */
    const char *mark = strpbrk(fields[column], ".,");
    *whole = (long)value;
    return ((double)*whole == value && (mark == NULL || strlen(mark) != 4)) ||
           error_set(error, "%s is '%.40s'; write it as a whole number, in digits alone",
                     COLUMN_NAMES[column], fields[column]);
}

static bool check_version(char *const fields[], Error *error) {
    long version = RESULTS_VERSION;
    return parse_whole(fields, COLUMN_VERSION, &version, error) &&
           (version == RESULTS_VERSION ||
            error_set(error, "the row has version %ld of the format, and this program reads %d",
                      version, RESULTS_VERSION));
}

static bool parse_names(char *const fields[], ResultRow *row, Error *error) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Column column = side == SIDE_X ? COLUMN_X : COLUMN_O;
        row->names[side] = csv_unguard(fields[column]);
        if (*row->names[side] == '\0' || strlen(row->names[side]) > RESULTS_MAX_NAME) {
            return error_set(error, "%s must be a name of 1 to %d bytes", COLUMN_NAMES[column],
                             RESULTS_MAX_NAME);
        }
    }
    return strcmp(row->names[SIDE_X], row->names[SIDE_O]) != 0 ||
           error_set(error, "x and o are both '%s'", row->names[SIDE_X]);
}

static bool parse_usage(char *const fields[], ResultRow *row, Error *error) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        double milliseconds = 0;
        if (!parse_number(fields, COLUMN_X_CPU_MS + side, &milliseconds, error)) {
            return false;
        }
        row->cpu_seconds[side] = milliseconds * 1e-3;
        row->programs[side] = csv_unguard(results_fold_word(fields[COLUMN_X_PROGRAM + side]));
    }
    return true;
}

static bool parse_outcome(char *field, ResultRow *row, Error *error) {
    results_fold_word(field);
    for (row->outcome = OUTCOME_X_WINS; row->outcome <= OUTCOME_DRAW; row->outcome++) {
        if (strcmp(field, result_outcome_name(row->outcome)) == 0) {
            return true;
        }
    }
    return error_set(error, "result is '%.40s', not x, o or draw", field);
}

static bool parse_cause(char *field, ResultRow *row, Error *error) {
    return cause_parse(results_fold_word(field), &row->cause) ||
           error_set(error, "unknown cause '%.40s'", field);
}

static bool parse_moves(char *const fields[], Position *position, Error *error) {
    const char *kind = results_fold_word(fields[COLUMN_KIND]);
    const Game *game = *kind != '\0' ? registry_find(kind, error) : registry_default();
    return game != NULL && (position_parse(position, game, fields[COLUMN_MOVES], error) ||
                            error_set(error, "impossible game: %s", error->text));
}

static bool parse_opening_length(char *const fields[], ResultRow *row, Error *error) {
    int moves = row->position->length;
    long length = moves < row->position->game->dealt_moves ? 0 : row->position->game->dealt_moves;
    if (!parse_whole(fields, COLUMN_OPENING_LENGTH, &length, error)) {
        return false;
    }
    row->opening_length = (int)length;
    return length <= moves ||
           error_set(error, "opening_length is %ld, but there are %d moves", length, moves);
}

/* Whether the clock allowed this long for the move at `index` after the opening, even if every move
 * before it was the same player's and took no time. */
static bool clock_allows(const ResultRow *row, int index, double seconds) {
    bool ends_game = row->opening_length + index + 1 == row->position->length &&
                     row->position->state.outcome != OUTCOME_NONE;
    double grace = ends_game ? 1 : 0; /* The referee waits so long for a move that ends the game. */
    return row->clock_initial == 0 ||
           seconds <= row->clock_initial + index * row->clock_permove + grace;
}

/* A spreadsheet that takes a point for a thousands mark saves 9.204 as 9204. Times are written with
 * decimals, so only those without are doubted. */
static bool parse_times(char *text, ParsedRow *parsed, Error *error) {
    int expected = parsed->position.length - parsed->row.opening_length;
    int count = 0;
    parsed->impossible_ms = 0;
    for (; *text != '\0' && count < expected; count++) {
        double milliseconds;
        char *end = scan_number(text, &milliseconds);
        if (end == NULL || (*end != ' ' && *end != '\0')) {
            return error_set(error, "times_ms has no number at '%.20s'", text);
        }
        parsed->seconds[count] = milliseconds * 1e-3;
        if (!clock_allows(&parsed->row, count, parsed->seconds[count]) &&
            text + strspn(text, "0123456789") == end) {
            parsed->impossible_ms = milliseconds;
        }
        for (text = end; *text == ' ';) {
            text++;
        }
    }
    parsed->row.time_count = parsed->impossible_ms > 0 ? 0 : count;
    return (*text == '\0' && (count == 0 || count == expected)) ||
           error_set(error,
                     "times_ms must hold one time for each of the %d moves after the opening",
                     expected);
}

/* The result and the cause must be what the moves allow. */
static bool check_ending(const ResultRow *row, Error *error) {
    Outcome played = row->position->state.outcome;
    const char *result = result_outcome_name(row->outcome);
    const char *cause = cause_name(row->cause);
    if (played != OUTCOME_NONE) {
        Cause ending = cause_of_ending(row->position);
        return (row->outcome == played && row->cause == ending) ||
               error_set(error, "impossible game: the row says %s (%s), but the moves give %s (%s)",
                         result, cause, result_outcome_name(played), cause_name(ending));
    }
    if (!cause_is_forfeit(row->cause)) {
        return error_set(error, "impossible game: the row says %s, but the moves do not end it",
                         cause);
    }
    if (row->cause == CAUSE_NEVER_CONNECTED) {
        return row->position->length == row->opening_length ||
               error_set(error, "impossible game: the row says %s, but moves were played", cause);
    }
    return row->outcome != OUTCOME_DRAW || error_set(error, "impossible game: a draw by %s", cause);
}

bool results_parse_row(char *const fields[COLUMN_COUNT], ParsedRow *parsed, Error *error) {
    ResultRow *row = &parsed->row;
    *row = (ResultRow){.position = &parsed->position,
                       .seconds = parsed->seconds,
                       .match = results_fold_word(fields[COLUMN_MATCH]),
                       .note = csv_unguard(fields[COLUMN_NOTE])};
    return check_version(fields, error) && parse_names(fields, row, error) &&
           parse_outcome(fields[COLUMN_RESULT], row, error) &&
           parse_cause(fields[COLUMN_CAUSE], row, error) &&
           parse_whole(fields, COLUMN_GAME, &row->game, error) &&
           parse_whole(fields, COLUMN_PAIR, &row->pair, error) &&
           parse_number(fields, COLUMN_CLOCK_INITIAL, &row->clock_initial, error) &&
           parse_number(fields, COLUMN_CLOCK_PERMOVE, &row->clock_permove, error) &&
           parse_moves(fields, &parsed->position, error) &&
           parse_opening_length(fields, row, error) && check_ending(row, error) &&
           parse_times(fields[COLUMN_TIMES_MS], parsed, error) && parse_usage(fields, row, error);
}
