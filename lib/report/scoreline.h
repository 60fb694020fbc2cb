/* The running score of a two-player match, for a progress line and for stopping an SPRT.
 *
 *     Scoreline scoreline = {.player = first_entrant};
 *     scoreline_add(&scoreline, row, &error);    for each game, also of a resumed file
 *     if (elo_sprt(&scoreline.pairs, bounds).verdict != SPRT_UNDECIDED) { stop(); }
 *     scoreline_free(&scoreline);
 *
 * It grows by about 20 bytes a pair, to know repeats. For one thread at a time. */
#ifndef REPORT_SCORELINE_H
#define REPORT_SCORELINE_H

#include "report/elo.h"
#include "report/pairing.h"

typedef struct {
    const char *player; /* whose side `pairs` takes */
    PairCounts pairs;   /* without repeats */
    Pairing pairing;
} Scoreline;

/* Games may come in any order. Fails only when memory runs out. */
bool scoreline_add(Scoreline *scoreline, const ResultRow *row, Error *error);

void scoreline_free(Scoreline *scoreline);

#endif
