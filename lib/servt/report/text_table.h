/* Prints a table whose columns are as wide as their widest cell. */
#ifndef SERVT_REPORT_TEXT_TABLE_H
#define SERVT_REPORT_TEXT_TABLE_H

#include <stdbool.h>
#include <stdio.h>

enum { TEXT_TABLE_MAX_COLUMNS = 32, TEXT_TABLE_NAME_WIDTH = 32, TEXT_TABLE_NAME_HEAD = 13 };

typedef struct TextTable TextTable;

/* Calls `fill` twice, to measure and then to print; it must give the same cells both times. */
void text_table_print(FILE *out, bool whole_names,
                      void (*fill)(TextTable *table, const void *context), const void *context);

/* A cell of ASCII text, set to the right. */
void text_table_cell(TextTable *table, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A cell of anyone's text, escaped and set to the left. Unless the table has `whole_names`, a name
 * wider than TEXT_TABLE_NAME_WIDTH keeps only its head and its end. */
void text_table_name(TextTable *table, const char *name);

void text_table_end_row(TextTable *table);

#endif
