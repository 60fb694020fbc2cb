/* The engine's side of the page that `make web` builds: the rules, the levels, analysis and review.
 * Each answer is one JSON object. A failure is answered with {"error": "why"}.
 * Positions are text, as `position_parse` reads it. */
#ifndef AGENT_EXPLORER_EXPLORER_H
#define AGENT_EXPLORER_EXPLORER_H

#include "agent/analysis/move_values.h"
#include "agent/analysis/review.h"
#include "agent/players/player.h"
#include "common/game/levels.h"

/* Set the first two and zero the rest, which is made when it is first needed. */
typedef struct {
    FILE *out;
    uint64_t seed;
    Analyst *analyst;
    MoveValues values; /* of the position last asked about */
    Position reviewed;
    Review review; /* of that game; it has no moves once an analysis has used the analyst */
    Player *players[LEVEL_COUNT];
    int lengths[LEVEL_COUNT]; /* of the position that each last moved in, to tell a new game */
} Explorer;

void explorer_free(Explorer *explorer);

/* Makes the analyst, unless there is one. */
bool explorer_prepare_analyst(Explorer *explorer, Error *error);

Json explorer_begin_answer(const Explorer *explorer);
void explorer_end_answer(Json *json);

/* The board's layout, the levels' names, and for each of the 81 openings its class and whether the
 * book proves it. */
void explorer_introduce(Explorer *explorer);

/* The position's digits, and a frame as lib/web/board.js draws it. */
void explorer_describe(Explorer *explorer, const char *text);

/* The move of the level with that index. */
void explorer_choose(Explorer *explorer, const char *text, int level);

/* Every legal move, best first. Asking about the same position again goes deeper, until the answer
 * says that it is `settled`. A browser's worker hears nothing while it runs, so `seconds` should be
 * few: a search that they cut short soon catches up through the tables. */
void explorer_analyse(Explorer *explorer, const char *text, double seconds);

/* Goes a short way towards what `agent review --json --time SECONDS` says of the moves. Asking
 * again goes further, until the answer says that it is `done`. */
void explorer_review(Explorer *explorer, const char *text, double seconds);

#endif
