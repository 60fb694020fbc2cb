/* The endgame search: proves small wins, which make up nearly all of any large one.
 *
 * It chooses as proof-number search does (see dfpn.h), but is a recursive best-first search: it
 * remembers only the line that it is on, and some wins. A move that it leaves and comes back to
 * starts again. That is rare, as the first choice mostly wins, and costs less than a table would.
 * It has a guide of its own, trained on these positions alone, and gives the forcing search an
 * allowance. */
#ifndef AGENT_SOLVER_ENDGAME_H
#define AGENT_SOLVER_ENDGAME_H

#include "agent/board/endgame_board.h"
#include "agent/forcing/tape.h"
#include "agent/network/network.h"
#include "common/base/meter.h"

enum { ENDGAME_WIN_BITS = 12 };

typedef struct {
    uint64_t check; /* a hash that owes nothing to the one that chose the slot */
    int move;
} EndgameWin;

/* One for each thread. Its wins must be zeroed at first. */
typedef struct {
    Network guide;
    Meter *meter;
    Tape
        *tape; /* if not NULL, gets a piece for each win; remembered wins are then searched again */
    EndgameWin wins[1 << ENDGAME_WIN_BITS];
} Endgame;

/* Works on a win until its cost passes `limit` or the meter stops. Returns the cost, and if that is
 * COST_PROVEN sets `move`. The side to move attacks. It must have a safe move, and neither a win at
 * once nor a forcing win. */
float endgame_search(Endgame *endgame, const Board *board, float limit, int *move);

#endif
