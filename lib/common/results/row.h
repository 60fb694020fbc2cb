/* One finished game as a row of a results file: its columns, how it is written, and how it is
 * parsed and checked. The format is in docs/results-format.md. */
#ifndef COMMON_RESULTS_ROW_H
#define COMMON_RESULTS_ROW_H

#include "common/game/position.h"

enum {
    RESULTS_VERSION = 1,
    RESULTS_MAX_NAME = 200,      /* bytes in an entrant's name */
    RESULTS_MAX_NOTE = 2000,     /* bytes of a note that are written */
    RESULTS_MAX_ROW = 256 * 1024 /* bytes in a row */
};

/* In the order written. */
typedef enum {
    COLUMN_GAME,
    COLUMN_PAIR,
    COLUMN_X,
    COLUMN_O,
    COLUMN_RESULT,
    COLUMN_CAUSE,
    COLUMN_MOVES,
    COLUMN_OPENING_LENGTH,
    COLUMN_TIMES_MS,
    COLUMN_CLOCK_INITIAL,
    COLUMN_CLOCK_PERMOVE,
    COLUMN_NOTE,
    COLUMN_KIND,
    COLUMN_MATCH,
    COLUMN_X_PROGRAM,
    COLUMN_O_PROGRAM,
    COLUMN_X_CPU_MS,
    COLUMN_O_CPU_MS,
    COLUMN_VERSION, /* last and one character long, so that a row cut anywhere shows it */
    COLUMN_COUNT
} Column;

/* The first release had none of the columns from this one up to the version. */
#define COLUMN_FIRST_ADDED COLUMN_X_PROGRAM

extern const char *const COLUMN_NAMES[COLUMN_COUNT];

static inline bool column_is_required(Column column) {
    return column >= COLUMN_X && column <= COLUMN_MOVES;
}

/* Only the names, outcome, cause and position are certain: a file made by hand may lack the rest.
 * Names and notes are UTF-8, but may hold control characters: escape them for a terminal. */
typedef struct {
    const char *names[2];     /* by Side; never empty, never equal */
    Outcome outcome;          /* never OUTCOME_NONE */
    Cause cause;              /* with a draw, CAUSE_NEVER_CONNECTED means that neither connected */
    const Position *position; /* the kind of game, and every legal move that was made */
    const char *match;        /* the match's fingerprint, or "" */
    long game;                /* its number in the match from 1, or 0 if unknown */
    long pair;                /* shared with the game of opposite colours; from 1, or 0 */
    int opening_length;       /* how many of position->moves the players did not choose */
    double clock_initial;     /* seconds, or 0 if unknown */
    double clock_permove;
    int time_count;          /* position->length - opening_length, or 0 if unknown */
    const double *seconds;   /* seconds[i] was spent on position->moves[opening_length + i] */
    const char *note;        /* on a forfeit, or "" */
    const char *programs[2]; /* by Side: the fingerprint of its contents, or "" */
    double cpu_seconds[2];   /* by Side, or 0 if unknown */
} ResultRow;

/* "x", "o" or "draw", as the file has it. */
const char *result_outcome_name(Outcome outcome);

/* The first line of a file, with its newline. Returns `text`. */
enum { RESULTS_HEADER_TEXT = 256 };
char *results_header(char text[RESULTS_HEADER_TEXT]);

/* Always one line: control characters in names and the note are written as escapes. A fault is left
 * in the stream for the caller to find. */
void results_write_row(FILE *out, const ResultRow *row);

/* A row, and what it points to apart from its text. */
typedef struct {
    ResultRow row;
    Position position;
    double seconds[POSITION_MAX_MOVES];
    double impossible_ms; /* a time that the clock rules out, or 0; the row then has no times */
} ParsedRow;

/* Turns fields into a game, and checks it by replay. A column that the file lacks is "". The fields
 * are changed in place, and the row points into them. */
bool results_parse_row(char *const fields[COLUMN_COUNT], ParsedRow *parsed, Error *error);

/* Puts a heading or a keyword in lower case, with underscores for spaces and hyphens. */
char *results_fold_word(char *word);

#endif
