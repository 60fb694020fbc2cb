#include "servt/mark/html.h"

#include "common/base/text.h"
#include "servt/report/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* lib/web/marking/page.html with its styles and script in place; see scripts/make/report.mk. */
extern const unsigned char MARKING_PAGE[];

static void write_escaped(FILE *out, const char *text, size_t length, bool keeps_lines) {
    for (const char *end = text + length; text < end;) {
        uint32_t code;
        size_t size = text_decode(text, (size_t)(end - text), &code);
        size += size == 0;
        char shown[32];
        if (*text != '\0' && strchr("&<>\"'", *text) != NULL) {
            fprintf(out, "&#%d;", *text);
        } else if (keeps_lines && (*text == '\n' || *text == '\t' || *text == '\r')) {
            fputc(*text, out);
        } else {
            fputs(text_escape(shown, sizeof shown, text, size), out);
        }
        text += size;
    }
}

void html_text(FILE *out, const char *text) {
    write_escaped(out, text, strlen(text), false);
}

char *html_text_of(const char *text) {
    TextBuilder html;
    if (!text_begin(&html, NULL)) {
        return NULL;
    }
    html_text(html.out, text);
    return text_finish(&html, NULL);
}

void html_shell_word(FILE *out, const char *word) {
    TextBuilder shell;
    char *quoted = NULL;
    if (text_begin(&shell, NULL)) {
        text_write_shell_word(shell.out, word);
        quoted = text_finish(&shell, NULL);
    }
    html_text(out, quoted != NULL ? quoted : "COMMAND");
    free(quoted);
}

void html_lines(FILE *out, const char *text) {
    write_escaped(out, text, strlen(text), true);
}

void html_output(FILE *out, const char *text, size_t length) {
    fputs("<pre class=\"output\" tabindex=\"0\">", out);
    write_escaped(out, text, length, true);
    fputs("</pre>\n", out);
}

void html_address_part(FILE *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        bool plain = *at < 0x80 && (isalnum(*at) || strchr("-_./", *at) != NULL);
        fprintf(out, plain ? "%c" : "%%%02X", *at);
    }
}

void html_begin_games_link(FILE *out, const Assessment *assessment) {
    fputs("<a href=\"#player=", out);
    html_address_part(out, assessment->player);
}

void html_score(FILE *out, Score score) {
    if (score_games(score) > 0) {
        fprintf(out, "%.1f%%", 100 * score_share(score));
    }
}

void html_conditions(FILE *out, const Marking *marking) {
    fprintf(out,
            "Everyone plays %ld games against each opponent, from the same openings, half as X and "
            "half as O, with a clock of %g s + %g s a move. A draw is worth half a win.",
            marking_games(marking), marking->terms.clock.initial, marking->terms.clock.increment);
}

const char *html_begin_page(FILE *out, const char *kicker, const char *title) {
    const char *rest = page_write_until(out, (const char *)MARKING_PAGE, "@TITLE");
    html_text(out, title);
    rest = page_write_until(out, rest, "@KICKER");
    html_text(out, kicker);
    rest = page_write_until(out, rest, "@TITLE");
    html_text(out, title);
    return page_write_until(out, rest, "@BODY");
}
