#include "common/results/csv.h"

#include "common/base/textfile.h"

#include <string.h>
#include <strings.h>

/* The quote that closes a field, given the text after the one that opened it; or NULL. */
static const char *closing_quote(const char *text) {
    while ((text = strchr(text, '"')) != NULL && text[1] == '"') {
        text += 2;
    }
    return text;
}

bool csv_ends_in_quotes(const char *text, char separator, bool starts_in_quotes) {
    if (!starts_in_quotes && strchr(text, '"') == NULL) {
        return false;
    }
    for (bool quoted = starts_in_quotes;; quoted = false) {
        text += strspn(text, " ");
        if (quoted || *text == '"') {
            text = closing_quote(quoted ? text : text + 1);
            if (text == NULL) {
                return true;
            }
        }
        text = strchr(text, separator);
        if (text == NULL) {
            return false;
        }
        text++;
    }
}

/* Unquotes the field at `field` in place. Returns where the text after its closing quote starts. */
static char *unquote(char *field) {
    char *from = field + 1;
    while (*from != '\0' && (*from != '"' || *++from == '"')) {
        *field++ = *from++;
    }
    *field = '\0';
    return from;
}

void csv_split(char *text, char separator, CsvRecord *record) {
    for (record->count = 0; text != NULL && record->count < CSV_MAX_FIELDS; record->count++) {
        while (*text == ' ') {
            text++;
        }
        char *next = strchr(*text == '"' ? unquote(text) : text, separator);
        if (next != NULL) {
            *next++ = '\0';
        }
        record->fields[record->count] = textfile_trim(text);
        text = next;
    }
}

static bool needs_guard(const char *text) {
    bool formula = strspn(text, "=+-@'") > 0;
    bool numeric = strpbrk(text, "0123456789") != NULL &&
                   text[strspn(text, "0123456789 .,:/-+%$()eE")] == '\0';
    return formula || numeric || strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
}

void csv_write_text(FILE *out, const char *text) {
    const char *quote = strpbrk(text, "\",;\t\r\n") != NULL ? "\"" : "";
    fputs(quote, out);
    fputs(needs_guard(text) ? "'" : "", out);
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            fputc('"', out);
        }
        fputc(*text, out);
    }
    fputs(quote, out);
}

const char *csv_unguard(const char *field) {
    return field[0] == '\'' && needs_guard(field + 1) ? field + 1 : field;
}
