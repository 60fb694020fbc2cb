#include "servt/report/table.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

enum { GAP = 2, CELL_TEXT = 1024 };

static const char ELLIPSIS[] = "...";

struct Table {
    FILE *out; /* NULL while measuring */
    int widths[TABLE_MAX_COLUMNS];
    int column;
    int owed; /* spaces, which the end of a row forgives */
};

void table_print(FILE *out, void (*fill)(Table *table, const void *context), const void *context) {
    Table table = {0};
    fill(&table, context);
    table.out = out;
    fill(&table, context);
}

static void add(Table *table, const char *text, int width, bool to_left) {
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

void table_cell(Table *table, const char *format, ...) {
    char text[CELL_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(table, text, (int)strlen(text), false);
}

/* A terminal's columns for one character. wcwidth would tie the output to the locale. */
static int character_width(const char *character, size_t length) {
    static const struct {
        unsigned first, last;
        int width;
    } RANGES[] = {{0x300, 0x36f, 0},   {0x1100, 0x115f, 2},   {0x200b, 0x200f, 0},
                  {0x2e80, 0xa4cf, 2}, {0xac00, 0xd7a3, 2},   {0xfe00, 0xfe0f, 0},
                  {0xff01, 0xff60, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3ffff, 2}};
    unsigned code = (unsigned char)character[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((unsigned char)character[i] & 0x3fU);
    }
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
        size_t length = text_character_length(*text, strlen(*text));
        width += character_width(*text, length);
        *text += length;
    }
    return width;
}

void table_name(Table *table, const char *name) {
    char text[CELL_TEXT];
    char *at = text_escape(text, sizeof text, name, strlen(name));
    int width = advance(&at, CELL_TEXT);
    if (width > TABLE_NAME_WIDTH) {
        int dots = (int)strlen(ELLIPSIS);
        char *head_end = text;
        advance(&head_end, TABLE_NAME_WIDTH / 2 - dots);
        char *tail = head_end;
        width += dots - advance(&tail, width - TABLE_NAME_WIDTH + dots);
        memmove(head_end + dots, tail, strlen(tail) + 1);
        memcpy(head_end, ELLIPSIS, sizeof ELLIPSIS - 1);
    }
    add(table, text, width, true);
}

void table_end_row(Table *table) {
    if (table->out != NULL) {
        fputc('\n', table->out);
    }
    table->column = 0;
    table->owed = 0;
}
