/* The choice of move in a lost position: the one that a fallible opponent is least likely to
 * refute. */
#ifndef PLAYERS_TRAP_H
#define PLAYERS_TRAP_H

#include "engine/network.h"

/* The board must have a safe move. Takes a few times `effort` guesses of the guide. */
int trap_choose(Network *guide, const Board *board, float effort);

#endif
