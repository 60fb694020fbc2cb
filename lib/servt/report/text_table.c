#include "servt/report/text_table.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <string.h>

enum { GAP = 2, CELL_TEXT = 1024 };

static const char ELLIPSIS[] = "...";

struct TextTable {
    FILE *out; /* NULL while measuring */
    bool whole_names;
    int widths[TEXT_TABLE_MAX_COLUMNS];
    int column;
    int owed; /* spaces, which the end of a row forgives */
};

void text_table_print(FILE *out, bool whole_names,
                      void (*fill)(TextTable *table, const void *context), const void *context) {
    TextTable table = {.whole_names = whole_names};
    fill(&table, context);
    table.out = out;
    fill(&table, context);
}

static void add(TextTable *table, const char *text, int width, bool to_left) {
    int *room = &table->widths[table->column++];
    if (table->out == NULL) {
        *room = width > *room ? width : *room;
        return;
    }
    int slack = *room - width;
    table->owed += to_left ? 0 : slack;
    if (width > 0) {
        fprintf(table->out, "%*s%s", table->owed, "", text);
        table->owed = 0;
    }
    table->owed += GAP + (to_left ? slack : 0);
}

void text_table_cell(TextTable *table, const char *format, ...) {
    char text[CELL_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(table, text, (int)strlen(text), false);
}

/* A terminal's columns for one character. wcwidth would tie the output to the locale. */
static int character_width(uint32_t code) {
    static const struct {
        uint32_t first, last;
        int width;
    } RANGES[] = {{0x300, 0x36f, 0},   {0x1100, 0x115f, 2},   {0x200b, 0x200f, 0},
                  {0x2e80, 0xa4cf, 2}, {0xac00, 0xd7a3, 2},   {0xfe00, 0xfe0f, 0},
                  {0xff01, 0xff60, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3ffff, 2}};
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++) {
        if (code >= RANGES[i].first && code <= RANGES[i].last) {
            return RANGES[i].width;
        }
    }
    return 1;
}

/* Steps over well-formed text until `wanted` columns or its end. Returns the columns passed. */
static int advance(char **text, int wanted) {
    int width = 0;
    while (**text != '\0' && width < wanted) {
        uint32_t code;
        *text += text_decode(*text, strlen(*text), &code);
        width += character_width(code);
    }
    return width;
}

void text_table_name(TextTable *table, const char *name) {
    char text[CELL_TEXT];
    char *at = text_escape(text, sizeof text, name, strlen(name));
    int width = advance(&at, CELL_TEXT);
    if (!table->whole_names && width > TEXT_TABLE_NAME_WIDTH) {
        int dots = (int)strlen(ELLIPSIS);
        char *head_end = text;
        advance(&head_end, TEXT_TABLE_NAME_HEAD);
        char *tail = head_end;
        width += dots - advance(&tail, width - TEXT_TABLE_NAME_WIDTH + dots);
        memmove(head_end + dots, tail, strlen(tail) + 1);
        memcpy(head_end, ELLIPSIS, sizeof ELLIPSIS - 1);
    }
    add(table, text, width, true);
}

void text_table_end_row(TextTable *table) {
    if (table->out != NULL) {
        fputc('\n', table->out);
    }
    table->column = 0;
    table->owed = 0;
}
