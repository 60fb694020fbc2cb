/* Positions and players for tests, and cmocka with the headers that it needs. */
#ifndef SUPPORT_GAMES_H
#define SUPPORT_GAMES_H

#include "agent/players/player.h"
#include "common/base/random.h"
#include "common/game/moxie.h"
#include "common/game/nineboard.h"
#include "common/game/position.h"
#include "common/game/tictactoe.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { GAMES_COUNT = 3 };
extern const Game *const GAMES_ALL[GAMES_COUNT];

/* A Moxie ending that neither side can win. */
#define GAMES_MOXIE_DRAW                                                                           \
    "b3 b1 b3-a4 a3 a4xa2 b3 a2xc4 b4 c4xa4 b3 a4xc2 b1xd3 d2 d3xd1 c4 c2 c1 d1xb1 d1 b2 d1xb3 "   \
    "b2xb4 b4xd4 b4 a2 d1 b1-a1 d1-c2"

/* X has left the book, with far too much of the game ahead to solve. O is to move in board 8. */
#define GAMES_UNSOLVED "5518"

/* X leaves the book at move 3, and is lost by move 13, long before the end. */
#define GAMES_SLOWLY_LOST "2165538762744685614913779239541526993128225"

/* Fails the test if the text is no position. */
Position games_parse(const Game *game, const char *text);

Move games_random_move(const Position *position, Random *random);

/* An unfinished position after `length` random moves. */
Position games_random_position(const Game *game, int length, Random *random);

Player *games_create_player(PlayerKind kind, PlayerSettings settings);

/* Asks for a move, the first with time to spare, and checks that it is legal. */
Move games_ask(Player *player, const Position *position);
Move games_ask_turn(Player *player, const Turn *turn);

Outcome games_play_out(Position *position, Player *x, Player *o);

#endif
