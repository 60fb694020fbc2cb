/* The command line of `servt match`. */
#ifndef SERVT_CLI_MATCH_OPTIONS_H
#define SERVT_CLI_MATCH_OPTIONS_H

#include "common/cli/args.h"
#include "servt/match/match.h"
#include "servt/stats/elo.h"

/* How to run a match and report on it, as opposed to which match it is. */
typedef struct {
    int jobs;
    const char *out; /* NULL to keep no results */
    bool json;
    bool has_sprt;
    SprtBounds sprt;
} MatchOptions;

extern const char MATCH_HELP[];

/* Sets up `match`, which starts zeroed, or ends the program with the reason. */
MatchOptions match_options_read(Args *args, Match *match);

#endif
