#include "common/base/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* An empty variable counts as not set. */
static const char *variable_or(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : otherwise;
}

Terminal terminal_probe(FILE *stream) {
    Terminal terminal = {.present = isatty(fileno(stream)), .rows = 24, .columns = 80};
    terminal.redraws = terminal.present && strcmp(variable_or("TERM", ""), "dumb") != 0;
    terminal.colour = terminal.redraws && variable_or("NO_COLOR", NULL) == NULL;
    const char *locale = variable_or("LC_ALL", variable_or("LC_CTYPE", variable_or("LANG", "")));
    terminal.unicode = strcasestr(locale, "utf-8") != NULL || strcasestr(locale, "utf8") != NULL;
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0) {
        terminal.rows = size.ws_row > 0 ? size.ws_row : terminal.rows;
        terminal.columns = size.ws_col > 0 ? size.ws_col : terminal.columns;
    }
    return terminal;
}
