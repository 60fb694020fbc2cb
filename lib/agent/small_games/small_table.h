/* The transposition table of the small games' search. It stores whole 64-bit hashes. */
#ifndef AGENT_SMALL_GAMES_SMALL_TABLE_H
#define AGENT_SMALL_GAMES_SMALL_TABLE_H

#include "common/base/memory.h"
#include "common/game/game.h"

typedef enum { SMALL_LOWER = 1, SMALL_UPPER = 2, SMALL_EXACT = 3 } SmallBound;

typedef struct {
    uint64_t hash;
    int16_t score;
    Move move; /* possibly of a mirror image, so only a hint */
    uint8_t depth;
    uint8_t bound; /* a SmallBound, or 0 in an unused entry */
} SmallEntry;

typedef struct {
    Memory memory;
} SmallTable;

/* At most `megabytes` (0 for the default), and less if memory is short. */
bool small_table_create(SmallTable *table, int megabytes);
void small_table_destroy(SmallTable *table);

/* NULL if the position is not there. */
const SmallEntry *small_table_find(const SmallTable *table, uint64_t hash);
void small_table_store(SmallTable *table, SmallEntry entry);

#endif
