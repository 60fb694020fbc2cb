/* The columns of marks.csv, which docs/marks.md explains. */
#ifndef SERVT_MARK_SPREADSHEET_H
#define SERVT_MARK_SPREADSHEET_H

#include "servt/mark/table_row.h"

typedef struct {
    FILE *out;
    bool decimal_comma; /* and so semicolons between the cells, as a German spreadsheet expects */
} Spreadsheet;

void spreadsheet_write_header(const Spreadsheet *sheet, const Marking *marking);
void spreadsheet_write_row(const Spreadsheet *sheet, const TableRow *row);

#endif
