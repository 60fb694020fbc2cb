/* Writes version 1 of the results format. Faults are left in the stream for the caller to find. */
#ifndef COMMON_RESULTS_WRITER_H
#define COMMON_RESULTS_WRITER_H

#include "common/results/row.h"

#include <stdio.h>

enum { RESULTS_HEADER_TEXT = 256 };

/* The first line, with its newline. Returns `text`. */
char *results_header(char text[RESULTS_HEADER_TEXT]);

/* Always one line: control characters in names and the note are written as escapes. */
void results_write_row(FILE *out, const ResultRow *row);

#endif
