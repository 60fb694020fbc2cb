/* Random boards for tests of the engine. */
#ifndef SUPPORT_BOARDS_H
#define SUPPORT_BOARDS_H

#include "agent/board/board.h"
#include "support/games.h"

/* One of the cells, of which there must be some. */
int boards_random_cell(unsigned cells, Random *random);

/* A board with several safe moves, reached by at most `marks` safe ones. */
Board boards_random(int marks, Random *random);

#endif
