/* Comma-separated values, or a spreadsheet's semicolons or tabs. */
#ifndef COMMON_RESULTS_CSV_H
#define COMMON_RESULTS_CSV_H

#include <stdbool.h>
#include <stdio.h>

enum { CSV_MAX_FIELDS = 256 };

typedef struct {
    int count;
    char *fields[CSV_MAX_FIELDS]; /* unquoted and trimmed */
} CsvRecord;

/* Whether `text` stops inside a quoted field, given whether it starts inside one. */
bool csv_ends_in_quotes(const char *text, char separator, bool starts_in_quotes);

/* Splits `text` in place. Fields beyond CSV_MAX_FIELDS are dropped. */
void csv_split(char *text, char separator, CsvRecord *record);

/* Writes a field that a spreadsheet keeps as text: an apostrophe guards what would be taken for a
 * formula, a number or a date. */
void csv_write_text(FILE *out, const char *text);

/* The text of a field that `csv_write_text` wrote, whether or not a spreadsheet left the guard. */
const char *csv_unguard(const char *field);

#endif
