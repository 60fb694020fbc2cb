/* The report, as text for people or JSON for scripts. docs/reports.md explains every figure. */
#ifndef SERVT_REPORT_REPORT_H
#define SERVT_REPORT_REPORT_H

#include "servt/stats/standings.h"

#include <stdio.h>

typedef struct {
    bool json;
    const SprtBounds *sprt; /* NULL for no test */
} ReportOptions;

/* Ranks the players and prints. A tally without games has a report too. */
bool report_print(const Tally *tally, const ReportOptions *options, FILE *out, Error *error);

void report_write_text(const Standings *standings, FILE *out);

/* Also safe inside an HTML script element. */
void report_write_json(const Standings *standings, FILE *out);

#endif
