#include "agent/verify/record.h"

#include "common/base/random.h"
#include "common/base/textfile.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const char HEADER[] = "nineboard checked 1";

enum { LINE_TEXT = BOOK_MOST_DIGITS + 64, LONGEST_LINE = 4096 };

/* The line for the ends from `first` to `last`, which count from 1. */
static void format_run(const Book *book, const Strategy *strategy, long first, long last,
                       char line[LINE_TEXT]) {
    uint64_t hash = 0;
    for (long i = first - 1; i < last; i++) {
        const BookEntry *end = &book->entries[strategy->ends.indices[i]];
        for (const char *digit = end->position.digits; *digit != '\0'; digit++) {
            hash = random_mix(hash + (uint64_t)*digit);
        }
        hash = random_mix(hash + 1 + (uint64_t)end->move);
    }
    snprintf(line, LINE_TEXT, "%s %ld %ld %016" PRIx64, strategy->root.digits, first, last, hash);
}

static void read_run(const char *line, const Book *book, const Strategy *strategy, bool *passed) {
    char root[BOOK_MOST_DIGITS + 1], expected[LINE_TEXT];
    long first = 0, last = 0;
    if (sscanf(line, "%82s %9ld %9ld", root, &first, &last) != 3 ||
        strcmp(root, strategy->root.digits) != 0 || first < 1 || last > strategy->ends.count) {
        return;
    }
    format_run(book, strategy, first, last, expected);
    if (strcmp(line, expected) == 0) {
        for (long i = first - 1; i < last; i++) {
            passed[strategy->ends.indices[i]] = true;
        }
    }
}

bool record_read(const char *path, const Book *book, const Strategy *strategies, int count,
                 bool *passed, Error *error) {
    TextFile file;
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        return true;
    }
    if (!textfile_open(&file, path, LONGEST_LINE, error)) {
        return false;
    }
    if (textfile_next_entry(&file, error) && strcmp(file.line, HEADER) != 0) {
        textfile_fail(&file, error, "this is no record of checks: it must begin '%s'", HEADER);
    } else if (file.encoding != TEXTFILE_BYTES) {
        textfile_fail(&file, error, "a record is added to, so save it as UTF-8, not UTF-16");
    }
    while (!file.failed && textfile_next_entry(&file, error)) {
        for (int i = 0; i < count; i++) {
            read_run(file.line, book, &strategies[i], passed);
        }
    }
    textfile_close(&file);
    return !file.failed;
}

/* A run goes on over ends that passed earlier, as those shared with another strategy have. */
static void write_runs(FILE *out, const Book *book, const Strategy *strategy, const bool *earlier,
                       const bool *newly) {
    const EntryList *ends = &strategy->ends;
    int first = 0, last = 0;
    for (int i = 0; i <= ends->count; i++) {
        if (i < ends->count && newly[ends->indices[i]]) {
            first = first > 0 ? first : i + 1;
            last = i + 1;
        } else if (first > 0 && (i == ends->count || !earlier[ends->indices[i]])) {
            char line[LINE_TEXT];
            format_run(book, strategy, first, last, line);
            fprintf(out, "%s\n", line);
            first = 0;
        }
    }
}

/* Each line is one write at the end of the file, so that runs do not mix theirs. */
bool record_add(const char *path, const Book *book, const Strategy *strategy, const bool *earlier,
                const bool *newly, Error *error) {
    FILE *out = fopen(path, "a+");
    if (out == NULL) {
        return error_set(error, "cannot add to the record %s: %s", path, strerror(errno));
    }
    setvbuf(out, NULL, _IOLBF, BUFSIZ);
    int last = fseek(out, -1, SEEK_END) == 0 ? getc(out) : EOF;
    fseek(out, 0, SEEK_END);
    if (last != '\n') {
        fprintf(out, "%s\n", last == EOF ? HEADER : "");
    }
    write_runs(out, book, strategy, earlier, newly);
    bool written = !ferror(out);
    return (fclose(out) == 0 && written) ||
           error_set(error, "cannot add to the record %s: %s", path, strerror(errno));
}
