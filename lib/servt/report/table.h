/* Prints a table whose columns are as wide as their widest cell. */
#ifndef SERVT_REPORT_TABLE_H
#define SERVT_REPORT_TABLE_H

#include <stdio.h>

enum { TABLE_MAX_COLUMNS = 32, TABLE_NAME_WIDTH = 32 };

typedef struct Table Table;

/* Calls `fill` twice, to measure and then to print; it must give the same cells both times. */
void table_print(FILE *out, void (*fill)(Table *table, const void *context), const void *context);

/* A cell of ASCII text, set to the right. */
void table_cell(Table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A cell of anyone's text, escaped and set to the left. Beyond TABLE_NAME_WIDTH it loses its
 * middle, since long commands tend to differ at their ends. */
void table_name(Table *table, const char *name);

void table_end_row(Table *table);

#endif
