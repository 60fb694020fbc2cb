/* The games that a page can replay, kept in the form that lib/web/frames.js reads. */
#ifndef SERVT_REPORT_REPLAYS_H
#define SERVT_REPORT_REPLAYS_H

#include "common/base/json.h"
#include "common/results/row.h"

enum {
    REPLAYS_DEFAULT_GAMES = 20000,
    REPLAYS_MAX_GAMES = 200000,
    REPLAYS_MOVES_A_GAME = 50 /* on average; a page of longer games keeps fewer of them */
};

typedef struct {
    char *fields; /* the members of a JSON object */
    char *moves;  /* as `agent review` takes them; NULL if the players made none */
    char *review; /* what `agent review --json` printed, or NULL */
} Replay;

/* Set `limit`, and zero the rest. */
typedef struct {
    int limit; /* of games */
    int count;
    long moves;
    Replay *games;
} Replays;

/* Keeps the game, unless earlier ones have used up the limit. Fails when memory runs out. */
bool replays_add(Replays *replays, const ResultRow *row, Error *error);

/* Adds the member "games". A review goes in as a string, which the page parses when it is needed:
 * so whatever the agent printed stays text. */
void replays_write_json(const Replays *replays, Json *json);

void replays_free(Replays *replays);

#endif
