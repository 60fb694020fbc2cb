/* Plays a game again until the machine has not spoilt it, by a pause or by other work.
 *
 * That work may be our own other games. So all the games of this process pass one gate, which lets
 * in half as many at once after a starved game, and slowly opens again. */
#ifndef SERVT_MATCH_FAIR_GAME_H
#define SERVT_MATCH_FAIR_GAME_H

#include "servt/match/match_game.h"

/* As match_game_play(), but never MATCH_GAME_PAUSED, and MATCH_GAME_STARVED only after a few tries.
 * With `own_cpu`, both players are kept on one CPU that no other game has, if there is one. */
MatchGameStatus fair_game_play(const Launch players[2], const Position *opening, bool own_cpu,
                               GameRecord *record, Error *error);

#endif
