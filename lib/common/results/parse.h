/* Turns the fields of one row into a game, and checks it by replay. */
#ifndef COMMON_RESULTS_PARSE_H
#define COMMON_RESULTS_PARSE_H

#include "common/results/columns.h"
#include "common/results/row.h"

/* A row, and what it points to apart from its text. */
typedef struct {
    ResultRow row;
    Position position;
    double seconds[POSITION_MAX_MOVES];
} ParsedRow;

/* A column that the file lacks is "". The fields are changed in place, and the row points into
 * them. */
bool results_parse_row(char *const fields[COLUMN_COUNT], ParsedRow *parsed, Error *error);

/* Puts a heading or a keyword in lower case, with underscores for spaces and hyphens. */
char *results_fold_word(char *word);

#endif
