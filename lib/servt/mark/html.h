/* Writing the pages of a marking. Their sources are in lib/web/marking. */
#ifndef SERVT_MARK_HTML_H
#define SERVT_MARK_HTML_H

#include "servt/mark/assessment.h"

/* Anyone's text, of any bytes, for an element or a quoted attribute. */
void html_text(FILE *out, const char *text);

/* The same as a string, to be freed. NULL if memory runs out. */
char *html_text_of(const char *text);

/* The same as one word of a shell command. */
void html_shell_word(FILE *out, const char *word);

/* The same, but line breaks are kept as white space. */
void html_lines(FILE *out, const char *text);

/* A program's output as a block. */
void html_output(FILE *out, const char *text, size_t length);

/* A path, or one value of an address. */
void html_address_part(FILE *out, const char *text);

/* Writes a link to the student's games, as lib/web/report/address.js reads it, but leaves its
 * address open for more parts. */
void html_begin_games_link(FILE *out, const Assessment *assessment);

/* "62.5%", or nothing for no games. */
void html_score(FILE *out, Score score);

/* A sentence that gives the openings and the clock. */
void html_conditions(FILE *out, const Marking *marking);

/* Writes a page up to its sections. Returns the rest, to write after them. */
const char *html_begin_page(FILE *out, const char *kicker, const char *title);

#endif
