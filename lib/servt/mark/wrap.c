#include "servt/mark/wrap.h"

#include "common/base/text.h"
#include "servt/mark/folder.h"
#include "servt/process/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For `ulimit -f`, which counts blocks of 512 or 1024 bytes: no file grows past 512 MB. */
enum { MAX_FILE_BLOCKS = 512 * 1024 };

typedef struct {
    char *text;
    size_t length;
    FILE *out;
} Text;

static bool text_open(Text *text) {
    text->out = open_memstream(&text->text, &text->length);
    return text->out != NULL;
}

static char *text_close(Text *text) {
    if (fclose(text->out) != 0) {
        free(text->text);
        return NULL;
    }
    return text->text;
}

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
    Text text;
    if (!shell_check(trimmed, error)) {
        return NULL;
    }
    error_set(error, "out of memory");
    if (!text_open(&text)) {
        return NULL;
    }
    for (const char *at = trimmed; *at != '\0';) {
        at += write_word(text.out, at, at == trimmed);
        for (; *at == ' '; at++) {
            fputc(' ', text.out);
        }
    }
    return text_close(&text);
}

char *wrap_agent(const char *wrap, const char *command) {
    char inner[SHELL_MAX_COMMAND + 1];
    Text text;
    if (!text_open(&text)) {
        return NULL;
    }
    fprintf(text.out, "%s%s", wrap, *wrap != '\0' ? " " : "");
    if (*wrap == '\0' || strpbrk(command, "<>|&;$`*?") == NULL) {
        fputs(command, text.out);
    } else {
        snprintf(inner, sizeof inner, "exec %s%s", command,
                 strstr(command, SHELL_PORT_MARK) != NULL ? "" : " -p " SHELL_PORT_MARK);
        fputs("sh -c ", text.out);
        text_write_shell_word(text.out, inner);
    }
    return text_close(&text);
}

char *wrap_build(const char *wrap, const char *script) {
    Text text;
    if (!text_open(&text)) {
        return NULL;
    }
    fprintf(text.out,
            "unset MAKEFLAGS MAKELEVEL MFLAGS; ulimit -f %d 2>/dev/null; "
            "export SERVT_BUILDING=1; exec %s sh -c ",
            MAX_FILE_BLOCKS, wrap);
    text_write_shell_word(text.out, script);
    return text_close(&text);
}
