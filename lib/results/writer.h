/* Writes version 1 of the results format. Faults are left in the stream for the caller to find. */
#ifndef RESULTS_WRITER_H
#define RESULTS_WRITER_H

#include "results/row.h"

#include <stdio.h>

void results_write_header(FILE *out);

/* Always one line: control characters in names and the note are written as escapes. */
void results_write_row(FILE *out, const ResultRow *row);

#endif
