/* Reads the lines of a file as people save it: UTF-8 or UTF-16, with or without a byte-order mark,
 * or else Windows-1252, with a warning; lines that end in LF, CRLF or CR. Lines come out as UTF-8.
 * A file in UTF-16, or with CR alone, is held in memory whole; any other, one line at a time.
 *
 *     while (textfile_next(&file, error)) { use(file.line); }
 *     textfile_close(&file);
 *     return !file.failed;
 */
#ifndef COMMON_BASE_TEXTFILE_H
#define COMMON_BASE_TEXTFILE_H

#include "common/base/error.h"

#include <stddef.h>
#include <stdio.h>

typedef enum { TEXTFILE_BYTES, TEXTFILE_UTF16_LITTLE, TEXTFILE_UTF16_BIG } TextEncoding;

typedef struct {
    const char *path;
    char *line;    /* without its ending; the caller may change it in place */
    size_t length; /* of `line` */
    long number;   /* of `line`, from 1 */
    bool ended;    /* false for a last line that lacks its ending */
    bool failed;   /* reading stopped at a fault, not at the end of the file */
    TextEncoding encoding;

    /* Private. */
    FILE *stream;
    size_t max_length;
    char *block; /* the text last read, of which the bytes from `at` to `filled` are unused */
    size_t capacity, at, filled;
    char *converted; /* the last line that was in Windows-1252 */
} TextFile;

/* A line longer than `max_length` bytes will be a fault. `path` must outlive the file, and may name
 * a pipe. There is nothing to close after a failure. */
bool textfile_open(TextFile *file, const char *path, size_t max_length, Error *error);

/* Reads a line. False at the end, or with `failed` and the error set. */
bool textfile_next(TextFile *file, Error *error);

/* The same, but trims the line and skips those that are blank or start with `#`. */
bool textfile_next_entry(TextFile *file, Error *error);

/* `cat` runs a last line that lacks its ending into the next file's header. If the line is such a
 * pair, this cuts `header` off, clears `ended` and returns true. A newline after `header` is
 * ignored. */
bool textfile_cut_joined_header(TextFile *file, const char *header);

/* Sets `failed`, and the error to "PATH, line N: MESSAGE". Returns false. */
bool textfile_fail(TextFile *file, Error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void textfile_close(TextFile *file);

/* Cuts spaces, tabs and no-break spaces off both ends, in place. Returns the new start. */
char *textfile_trim(char *text);

#endif
