/* Writing other people's text so that it stays text. */
#ifndef COMMON_BASE_TEXT_H
#define COMMON_BASE_TEXT_H

#include <stddef.h>
#include <stdio.h>

/* The length of the well-formed UTF-8 character at `text`, or 0. */
size_t text_character_length(const char *text, size_t available);

/* Copies `length` bytes for a terminal: control characters and broken UTF-8 become \n, \r, \t or
 * \xNN. Cuts at a whole character to fit `size`, and returns `out`. */
char *text_escape(char *out, size_t size, const char *text, size_t length);

/* Writes a quoted JSON string that is also safe inside an HTML script element. */
void text_write_json(FILE *out, const char *text);

#endif
