#include "common/protocol/terms.h"

#include "common/game/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 65536 };

Terms terms_default(void) {
    return (Terms){.game = registry_default(), .clock = CLOCK_COURSE};
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static bool take_number(const char **text, double least, double most, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool good = end != *text && *number >= least && *number <= most;
    *text = end + strspn(end, " \t");
    return good;
}

static bool parse_clock(const char *text, TimeControl *clock) {
    return take_number(&text, CLOCK_LEAST_INITIAL, CLOCK_MOST_SECONDS, &clock->initial) &&
           take_number(&text, 0, CLOCK_MOST_SECONDS, &clock->increment) && *text == '\0';
}

static bool parse_threads(const char *text, int *threads) {
    double number;
    if (!take_number(&text, 1, MOST_THREADS, &number) || *text != '\0') {
        return false;
    }
    *threads = (int)number;
    return *threads == number;
}

bool terms_read_environment(Terms *terms, Error *error) {
    const char *clock = variable("SERVT_CLOCK");
    if (clock != NULL && !parse_clock(clock, &terms->clock)) {
        return error_set(error, "SERVT_CLOCK takes two times in seconds, such as '30 2', not '%s'",
                         clock);
    }
    const char *threads = variable("SERVT_THREADS");
    if (threads != NULL && !parse_threads(threads, &terms->threads)) {
        return error_set(error, "SERVT_THREADS takes a whole number from 1 to %d, not '%s'",
                         MOST_THREADS, threads);
    }
    const char *name = variable("SERVT_GAME");
    Error why;
    const Game *game = name != NULL ? registry_find(name, &why) : terms->game;
    if (name != NULL && game == NULL) {
        return error_set(error, "SERVT_GAME: %s", why.text);
    }
    terms->game = game;
    return true;
}

void terms_export(const Terms *terms, char text[TERMS_TEXT]) {
    int length = snprintf(text, TERMS_TEXT, "export SERVT_GAME=%s SERVT_CLOCK='%.10g %.10g'",
                          terms->game->name, terms->clock.initial, terms->clock.increment);
    if (terms->threads > 0) {
        snprintf(text + length, TERMS_TEXT - (size_t)length, " SERVT_THREADS=%d", terms->threads);
    }
}
