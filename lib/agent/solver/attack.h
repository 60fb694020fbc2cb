/* The solver's search, on one thread: depth-first proof-number search, with the guide's guesses
 * for proof numbers.
 *
 * A position's cost is the work that its proof is still expected to take: the cheapest move's where
 * the attacker moves, the sum over every safe reply where the defender does. Only 0, for proven,
 * and INFINITY, for refuted, are facts, and no guess ever gives either. */
#ifndef AGENT_SOLVER_ATTACK_H
#define AGENT_SOLVER_ATTACK_H

#include "agent/solver/guide.h"
#include "agent/solver/proof_table.h"
#include "common/base/meter.h"

enum { ATTACK_BUSY_SLOTS = 4096, ATTACK_SMALL_BUCKETS = 2048 };

typedef struct {
    Side attacker;
    bool draw_suffices;
} Goal;

typedef struct {
    alignas(64) Meter meter; /* aligned, so that threads share no cache line */
    const ProofTable *table;
    ProofTable small_table; /* the thread's own, in `small_slots` */
    Network *network;
    /* With other threads: how many work below each position, by hash. Otherwise NULL. */
    atomic_uchar *busy;
    /* The positions on the way here that others may work on too. */
    ProofKey shared[BOARD_SQUARES];
    int shared_count;
    int futile_level;   /* from 1, the first of them that another has settled; or 0 */
    uint64_t next_look; /* the count of nodes at which to check that again */
    Goal goal;
    alignas(64) ProofSlot small_slots[ATTACK_SMALL_BUCKETS * PROOF_BUCKET_SLOTS];
} Attacker;

typedef struct {
    float cost;
    int move; /* the cheapest, where the attacker is to move */
} Standing;

/* Works on the goal until the cost passes `limit` or the meter stops. The mover
 * must not be able to win at once. */
Standing attack_search(Attacker *attacker, const Board *board, float limit);

#endif
