/* Writing the pages of a marking. Their sources are in lib/web/marking. */
#ifndef SERVT_MARK_HTML_H
#define SERVT_MARK_HTML_H

#include "servt/mark/assessment.h"

/* Anyone's text, of any bytes, for an element or a quoted attribute. */
void html_text(FILE *out, const char *text);

/* The same, but line breaks are kept as white space. */
void html_lines(FILE *out, const char *text);

/* A program's output as a block. */
void html_output(FILE *out, const char *text, size_t length);

/* One part of an address. */
void html_address_part(FILE *out, const char *text);

/* "62.5%", or nothing for no games. */
void html_score(FILE *out, Score score);

/* A sentence that gives the openings and the clock. */
void html_conditions(FILE *out, const Marking *marking);

/* Writes a page up to its sections. Returns the rest, to write after them. */
const char *html_begin_page(FILE *out, const char *kicker, const char *title);

#endif
