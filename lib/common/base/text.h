/* Writing other people's text so that it stays text. */
#ifndef COMMON_BASE_TEXT_H
#define COMMON_BASE_TEXT_H

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Reads the UTF-8 character at `text` into `code`. Returns its length, or 0 if it is ill-formed. */
size_t text_decode(const char *text, size_t available, uint32_t *code);

bool text_is_utf8(const char *text, size_t length);

/* Whether a character acts on a terminal or hides there: a control, a bidirectional override, a
 * line separator, or one that is invisible. */
bool text_is_control(uint32_t code);

/* Copies `length` bytes for a terminal. Such characters and broken UTF-8 become \n, \r, \t, \xNN or
 * \uNNNN. Cuts at a whole character to fit `size`, and returns `out`. Four times `length`, plus
 * one, is always room enough. */
char *text_escape(char *out, size_t size, const char *text, size_t length);

/* The same for text that is stored, such as a name in a results file. Invisible characters are
 * kept, as a match that is resumed must arrive at the names that it wrote before. */
char *text_escape_for_file(char *out, size_t size, const char *text, size_t length);

/* Writes one word for a shell, in quotes if it needs them. */
void text_write_shell_word(FILE *out, const char *word);

/* Text of any length, written to `out`. */
typedef struct {
    FILE *out;
    char *text;
    size_t length;
} TextBuilder;

bool text_begin(TextBuilder *builder, Error *error);

/* The text, to be freed, or NULL if memory ran out. */
char *text_finish(TextBuilder *builder, Error *error);

#endif
