#include "servt/mark/wrap.h"

#include "common/base/text.h"
#include "servt/mark/folder.h"
#include "servt/process/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes the word at `at`, which may be in quotes, and returns its length. */
static size_t write_word(FILE *out, const char *at, bool is_program) {
    const char *closing = *at == '\'' || *at == '"' ? strchr(at + 1, *at) : NULL;
    size_t quote = closing != NULL;
    size_t length = quote ? (size_t)(closing + 1 - at) : strcspn(at, " ");
    char word[PATH_MAX];
    char real[PATH_MAX];
    path_format(word, "%.*s", (int)(length - 2 * quote), at + quote);
    if (word[0] != '/' && (!is_program || strchr(word, '/') != NULL) &&
        realpath(word, real) != NULL && path_kind(real, "/") == ENTRY_FILE) {
        text_write_shell_word(out, real);
    } else {
        fwrite(at, 1, length, out);
    }
    return length;
}

char *wrap_prepare(const char *command, Error *error) {
    char trimmed[SHELL_MAX_COMMAND + 1];
    shell_trim(command, trimmed);
    if (!shell_check(trimmed, error)) {
        return NULL;
    }
    TextBuilder text;
    if (!text_begin(&text, error)) {
        return NULL;
    }
    for (const char *at = trimmed; *at != '\0';) {
        at += write_word(text.out, at, at == trimmed);
        for (; *at == ' '; at++) {
            fputc(' ', text.out);
        }
    }
    return text_finish(&text, error);
}
