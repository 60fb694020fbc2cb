#include "common/results/reader.h"

#include "common/base/textfile.h"
#include "common/results/csv.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_HEADER_LINE = 100, LONGEST_JOINED_HEADER = 1024, REQUIRED_COLUMNS = 5, ABSENT = -1 };

typedef struct {
    char separator;
    int field_of[COLUMN_COUNT]; /* or ABSENT */
    int width;                  /* fields up to the last one that is read */
    int found;                  /* how many of the required columns it has */
    int repeated;               /* a column that it has twice, or ABSENT */
} Header;

struct ResultsReader {
    char nothing[1]; /* the text of a missing field, which a row may point to */
    TextFile file;
    Header header;
    char header_text[LONGEST_JOINED_HEADER];
    bool warned_of_times;
    long line;
    CsvRecord record;
    ParsedRow parsed;
    char text[RESULTS_MAX_ROW + 1];
};

static Header read_header(CsvRecord *record, char separator) {
    Header header = {.separator = separator, .repeated = ABSENT};
    for (int column = 0; column < COLUMN_COUNT; column++) {
        header.field_of[column] = ABSENT;
        for (int field = 0; field < record->count; field++) {
            if (strcmp(results_fold_word(record->fields[field]), COLUMN_NAMES[column]) == 0) {
                header.repeated = header.field_of[column] != ABSENT ? column : header.repeated;
                header.field_of[column] = field;
                header.width = field >= header.width ? field + 1 : header.width;
            }
        }
        header.found += column_is_required(column) && header.field_of[column] != ABSENT;
    }
    return header;
}

/* The current line as a header, under the separator that makes the most of it. */
static Header best_header(ResultsReader *reader) {
    Header best = {0};
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        snprintf(reader->text, sizeof reader->text, "%s", reader->file.line);
        csv_split(reader->text, *separator, &reader->record);
        Header header = read_header(&reader->record, *separator);
        best = header.found > best.found ? header : best;
    }
    return best;
}

static bool adopt_header(ResultsReader *reader, const Header *header, Error *error) {
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (column_is_required(column) && header->field_of[column] == ABSENT) {
            return textfile_fail(&reader->file, error, "the header has no column '%s'",
                                 COLUMN_NAMES[column]);
        }
    }
    reader->header = *header;
    snprintf(reader->header_text, sizeof reader->header_text, "%s", reader->file.line);
    return header->repeated == ABSENT ||
           textfile_fail(&reader->file, error, "the header has two columns '%s'",
                         COLUMN_NAMES[header->repeated]);
}

/* A row of games can have an `x` and an `o` in it, so a header needs more. A comment can have
 * anything in it, so it needs all. */
static bool is_header(const Header *header, const char *line) {
    return *line == '#' ? header->found == REQUIRED_COLUMNS : header->found > 2;
}

static bool find_header(ResultsReader *reader, Error *error) {
    TextFile *file = &reader->file;
    bool more = textfile_next(file, error);
    if (strncmp(file->line, "PK\3\4", 4) == 0) {
        return error_set(error, "%s is a workbook or an archive: save it as CSV", file->path);
    }
    if (!more && !file->failed) {
        return error_set(error, "%s is empty", file->path);
    }
    for (; more && file->number <= LAST_HEADER_LINE; more = textfile_next(file, error)) {
        Header header = best_header(reader);
        if (is_header(&header, file->line)) {
            return adopt_header(reader, &header, error);
        }
    }
    return !file->failed && error_set(error,
                                      "%s is not a results file: no header names the columns x, o, "
                                      "moves, result and cause",
                                      file->path);
}

ResultsReader *results_open(const char *path, Error *error) {
    ResultsReader *reader = calloc(1, sizeof *reader);
    if (reader == NULL) {
        error_set(error, "no memory to read %s", path);
        return NULL;
    }
    if (!textfile_open(&reader->file, path, RESULTS_MAX_ROW, error)) {
        free(reader);
        return NULL;
    }
    if (!find_header(reader, error)) {
        results_close(reader);
        return NULL;
    }
    return reader;
}

void results_close(ResultsReader *reader) {
    textfile_close(&reader->file);
    free(reader);
}

long results_line(const ResultsReader *reader) {
    return reader->line;
}

ResultsLayout results_layout(const ResultsReader *reader) {
    const int *field_of = reader->header.field_of;
    bool written = reader->file.encoding == TEXTFILE_BYTES && reader->header.separator == ',';
    bool released = written && field_of[COLUMN_VERSION] == COLUMN_FIRST_ADDED;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        written &= field_of[column] == column;
        released &= column == COLUMN_VERSION ||
                    field_of[column] == (column < COLUMN_FIRST_ADDED ? column : ABSENT);
    }
    return written ? LAYOUT_WRITTEN : released ? LAYOUT_RELEASED : LAYOUT_OTHER;
}

/* Gathers the record that starts on the current line: a quoted field may run over several, though
 * not in a comment. */
static bool gather_record(ResultsReader *reader, Error *error) {
    TextFile *file = &reader->file;
    bool quoted = false;
    bool comment = *file->line == '#';
    for (size_t used = 0; used + file->length <= RESULTS_MAX_ROW;) {
        memcpy(reader->text + used, file->line, file->length + 1);
        used += file->length;
        quoted = csv_ends_in_quotes(file->line, reader->header.separator, quoted);
        if (!quoted || comment) {
            csv_split(reader->text, reader->header.separator, &reader->record);
            return true;
        }
        reader->text[used++] = '\n';
        if (!file->ended || !textfile_next(file, error)) {
            return error_set(error, "a quote is never closed");
        }
    }
    return error_set(error, "the row is longer than %d bytes", RESULTS_MAX_ROW);
}

static bool is_empty(const CsvRecord *record) {
    for (int field = 0; field < record->count; field++) {
        if (*record->fields[field] != '\0') {
            return false;
        }
    }
    return true;
}

/* A game too can start with #: with a name such as "#1", or a spreadsheet's "#VALUE!". So a row
 * that has a cause in its place is a comment only if a space or a game's number follows the #. */
static bool is_comment(ResultsReader *reader) {
    const CsvRecord *record = &reader->record;
    const char *first = record->fields[0];
    if (first[0] != '#') {
        return false;
    }
    int field = reader->header.field_of[COLUMN_CAUSE];
    Cause cause;
    return field >= record->count ||
           !cause_parse(results_fold_word(record->fields[field]), &cause) || first[1] == ' ' ||
           (reader->header.field_of[COLUMN_GAME] == 0 && isdigit((unsigned char)first[1]));
}

/* Some programs drop a row's empty last fields, but a version is never empty. */
static bool parse_record(ResultsReader *reader, Error *error) {
    const CsvRecord *record = &reader->record;
    char *fields[COLUMN_COUNT];
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int field = reader->header.field_of[column];
        fields[column] =
            field == ABSENT || field >= record->count ? reader->nothing : record->fields[field];
    }
    bool versioned = reader->header.field_of[COLUMN_VERSION] != ABSENT;
    if (versioned && *fields[COLUMN_VERSION] == '\0' &&
        (record->count < reader->header.width || !reader->file.ended)) {
        return error_set(error, "the row is cut short");
    }
    return results_parse_row(fields, &reader->parsed, error);
}

typedef enum { LINE_GAME, LINE_SKIPPED, LINE_CUT_SHORT, LINE_BAD } LineKind;

static LineKind read_line(ResultsReader *reader, Error *error) {
    const CsvRecord *record = &reader->record;
    bool unended = !reader->file.ended;
    if (!gather_record(reader, error)) {
        return unended ? LINE_CUT_SHORT : LINE_BAD;
    }
    if (is_empty(record)) {
        return LINE_SKIPPED;
    }
    int width = reader->header.width;
    bool cut = unended && (record->count < width || *record->fields[width - 1] == '\0');
    bool comment = is_comment(reader);
    if (!comment && parse_record(reader, error)) {
        return LINE_GAME;
    }
    /* Files joined end to end repeat the header. */
    Header header = best_header(reader);
    if (is_header(&header, reader->file.line)) {
        return adopt_header(reader, &header, error) ? LINE_SKIPPED : LINE_BAD;
    }
    return comment ? LINE_SKIPPED : cut ? LINE_CUT_SHORT : LINE_BAD;
}

/* Takes the next file's header off a row that `cat` ran into it. Text that ends in a separator is
 * no row but more columns of that header, unless it starts with a game's number. */
static bool cut_joined_header(ResultsReader *reader) {
    TextFile *file = &reader->file;
    size_t length = strlen(reader->header_text);
    bool more_columns = file->length > length && !isdigit((unsigned char)*file->line) &&
                        file->line[file->length - length - 1] == reader->header.separator;
    return !more_columns && textfile_cut_joined_header(file, reader->header_text);
}

static void warn_of_times(ResultsReader *reader) {
    double milliseconds = reader->parsed.impossible_ms;
    if (milliseconds > 0 && !reader->warned_of_times) {
        reader->warned_of_times = true;
        error_warn(
            "%s, line %ld: the clock rules out a time of %.0f ms, so the times of such games "
            "are left out; a spreadsheet may have dropped the point from %.3f",
            reader->file.path, reader->line, milliseconds, milliseconds / 1000);
    }
}

ResultsStatus results_next(ResultsReader *reader, const ResultRow **row, Error *error) {
    TextFile *file = &reader->file;
    while (textfile_next(file, error)) {
        reader->line = file->number;
        bool joined = cut_joined_header(reader);
        LineKind kind = read_line(reader, error);
        if (kind == LINE_GAME) {
            warn_of_times(reader);
            *row = &reader->parsed.row;
            return RESULTS_ROW;
        }
        if (kind == LINE_BAD) {
            if (!file->failed) {
                error_set(error, "%s, line %ld: %s", file->path, reader->line, error->text);
            }
            return RESULTS_FAULT;
        }
        if (kind == LINE_CUT_SHORT && !joined) {
            error_set(error, "%s, line %ld: left out the last row, which is cut short", file->path,
                      reader->line);
            return RESULTS_TORN;
        }
        if (kind == LINE_CUT_SHORT) {
            error_warn(
                "%s, line %ld: left out a row that is cut short, where two files were joined",
                file->path, reader->line);
        }
    }
    return file->failed ? RESULTS_FAULT : RESULTS_END;
}
