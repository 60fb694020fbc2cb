/* The columns of marks.csv, which docs/marking.md explains. */
#ifndef SERVT_MARK_SPREADSHEET_H
#define SERVT_MARK_SPREADSHEET_H

#include "servt/mark/assessment.h"

void spreadsheet_write_header(FILE *out, const Marking *marking);
void spreadsheet_write_row(FILE *out, const Assessment *assessment, bool has_page);

/* One word for the worst that `check` found, or "" before it has run. */
const char *spreadsheet_check_word(const Assessment *assessment);

#endif
