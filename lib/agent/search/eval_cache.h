/* What the network has said about positions, shared by threads without locks as in slot.h.
 *
 * Each iteration of the search visits most positions of the last one again, and looking one up is
 * several times cheaper than running the network. */
#ifndef AGENT_SEARCH_EVAL_CACHE_H
#define AGENT_SEARCH_EVAL_CACHE_H

#include "agent/network/network.h"
#include "agent/search/slot.h"
#include "common/base/memory.h"

enum { JUDGEMENT_WORDS = 3 };

/* The network's outputs, in points. */
typedef union {
    struct {
        int16_t priors[GRID_CELLS];
        int16_t correction;
    };
    uint64_t words[JUDGEMENT_WORDS];
} Judgement;

typedef struct {
    _Atomic uint64_t check; /* xor the words */
    _Atomic uint64_t words[JUDGEMENT_WORDS];
} EvalSlot;

/* Returns the slot's judgement if it is for the position. Otherwise runs the network, and keeps
 * what it says. `cache` may be empty, and must be zeroed whenever the network changes. */
Judgement eval_cache_judge(const Memory *cache, const Network *network, const Board *board);

#endif
