/* The games of a page. All are listed; the first ones, up to a limit, can also be replayed. */
#ifndef SERVT_REPORT_REPLAYS_H
#define SERVT_REPORT_REPLAYS_H

#include "common/base/json.h"
#include "servt/stats/tally.h"

enum {
    REPLAYS_DEFAULT_GAMES = 20000,
    REPLAYS_MAX_GAMES = 200000,
    REPLAYS_MOVES_A_GAME = 50 /* on average; a page of longer games keeps fewer of them */
};

typedef struct {
    long number;
    int players[2]; /* by Side; these and the opening are indices in the tally */
    int opening;
    int turns;
    Outcome outcome;
    Cause cause;
} ListedGame;

typedef struct {
    char *fields;    /* the members of a JSON object */
    char *moves;     /* as `agent review` takes them; NULL if the players made none */
    char *review;    /* what `agent review --json` printed, or NULL */
    int reviewed_as; /* or else the index, plus one, of a reviewed game with the same moves */
} Replay;

/* Set `tally` and `limit`, and zero the rest. */
typedef struct {
    const Tally *tally;
    int limit; /* of replays */
    int count;
    long moves;
    Replay *games; /* of the first `count` that are listed */
    ListedGame *listed;
    size_t listed_count, listed_capacity;
} Replays;

/* The tally must already have the game. Fails when memory runs out. */
bool replays_add(Replays *replays, const ResultRow *row, Error *error);

/* Adds the members that lib/web/report/data.js reads. A review goes in as a string, which the page
 * parses when it is needed: so whatever the agent printed stays text. */
void replays_write_json(const Replays *replays, Json *json);

void replays_free(Replays *replays);

#endif
