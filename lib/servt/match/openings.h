/* The positions from which a match's games start. */
#ifndef SERVT_MATCH_OPENINGS_H
#define SERVT_MATCH_OPENINGS_H

#include "common/game/position.h"

enum { OPENINGS_MAX = 1000000, OPENINGS_MAX_MOVES = 200, OPENINGS_MAX_LINE = 4096 };

typedef struct {
    const Game *game;
    int count;
    Move **lines; /* each ends in NO_MOVE */
    int capacity;
    bool may_be_numbered; /* Each line of the file looks like its number, then an opening. */
} Openings;

/* `source` is "all" for every way to make the game's dealt moves, "classes" for one of each that
 * differ by more than a symmetry, or the path of a file with a position on each line. Call
 * `openings_free` whether it succeeds or not. */
bool openings_load(Openings *openings, const Game *game, const char *source, Error *error);

void openings_get(const Openings *openings, int index, Position *position);
void openings_free(Openings *openings);

#endif
