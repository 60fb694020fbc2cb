/* A book as the agent would play it, divided into the strategies that have to be checked. */
#ifndef AGENT_VERIFY_REPERTOIRE_H
#define AGENT_VERIFY_REPERTOIRE_H

#include "agent/book/pack.h"
#include "agent/book/strategy.h"

/* All zero is an empty one. */
typedef struct {
    Book book;
    /* First those of the openings. Where two packs split a position by different moves, the agent
     * plays the first's, but can still come to the entries under the second's. Those follow. */
    Strategy *strategies;
    int count, opening_count;
} Repertoire;

/* Of two entries for a position, the agent plays the one in the earlier pack. Fails if a strategy
 * leaves a reply unanswered, or if any entry belongs to none. */
bool repertoire_from_packs(Repertoire *repertoire, Packs packs, Error *error);

/* The same for a packed file. A text file is never played, and may hold other entries too. */
bool repertoire_from_file(Repertoire *repertoire, const char *path, Error *error);

void repertoire_free(Repertoire *repertoire);

#endif
