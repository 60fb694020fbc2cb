/* The rules of Moxie (Harold C. Manley, 1956).
 *
 * Squares are 0 to 15: a1, b1, ... d4, on board 0. A move is 16 * from + to, with from == to for a
 * placement. `focus` is the piece that must keep hopping, and a whole chain is one turn. */
#ifndef COMMON_GAME_MOXIE_H
#define COMMON_GAME_MOXIE_H

#include "common/game/game.h"

enum { MOXIE_TURN_LIMIT = 2500 }; /* of both sides together; then the game is drawn */

extern const Game MOXIE;

#endif
