/* Fixed-depth minimax and alpha-beta as a textbook gives them: the moves in their natural order,
 * the evaluation recomputed at each leaf, no table. They are the baseline for the engine, so they
 * are neither slowed nor tuned. */
#ifndef AGENT_PLAYERS_TEXTBOOK_H
#define AGENT_PLAYERS_TEXTBOOK_H

#include "common/base/meter.h"
#include "common/game/game.h"

enum { TEXTBOOK_MAX_DEPTH = 99, TEXTBOOK_WIN = 30000 };

typedef enum { TEXTBOOK_MINIMAX, TEXTBOOK_ALPHABETA } TextbookMethod;

typedef struct {
    Move move;
    int score; /* for the side to move; a win in N moves is TEXTBOOK_WIN - N */
} TextbookResult;

/* Searches an unfinished game `depth` >= 1 moves deep. The nodes are added to the meter, and the
 * result is void if the meter stopped.
 *
 *     Meter meter = meter_until(deadline);
 *     TextbookResult result = textbook_nineboard(&NINEBOARD, &state, method, 8, &meter);
 */
typedef TextbookResult TextbookSearch(const Game *game, const GameState *state,
                                      TextbookMethod method, int depth, Meter *meter);

/* For nine-board alone, past its dealt moves: on plain arrays, with a line count. */
TextbookSearch textbook_nineboard;

/* For any game, through the game interface. */
TextbookSearch textbook_any_game;

#endif
