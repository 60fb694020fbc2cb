/* The solver's search, on one thread: depth-first proof-number search (df-pn).
 *
 * To prove a win, the attacker needs one good move wherever it is to move, and must beat every
 * reply of the defender. Proof-number search gives each position a number, here called its cost:
 * the work that its proof is still expected to take. That is the cheapest move's cost where the
 * attacker moves, and the sum over the safe replies where the defender does. A position that has
 * not been searched gets the guide's guess. The search always works below the cheapest move, so it
 * goes deep where the defender has few choices, and has no fixed depth.
 *
 * "Depth-first" means that it stays below a move until that looks dearer than an alternative on the
 * way there, which is the `limit` that each call is given. A table keeps what it has found, for
 * when it comes back. Small proofs are handed to the endgame search. */
#ifndef AGENT_SOLVER_DFPN_H
#define AGENT_SOLVER_DFPN_H

#include "agent/solver/endgame.h"
#include "agent/solver/guide.h"
#include "agent/solver/proof_table.h"

enum { DFPN_BUSY_SLOTS = 4096 };

typedef struct {
    Side attacker;
    bool draw_suffices;
} Goal;

/* One for each thread. */
typedef struct {
    alignas(64) Meter meter; /* aligned, so that threads share no cache line */
    const ProofTable *table;
    Goal goal;
    /* With other threads: how many work below each position, by hash. Otherwise NULL. */
    atomic_uchar *busy;
    /* The positions on the way here that others may work on too. */
    ProofKey shared[BOARD_SQUARES];
    int shared_count;
    int futile_level;   /* from 1, the first of them that another has settled; or 0 */
    uint64_t next_look; /* the count of nodes at which to check that again */
    Network guide;
    Endgame endgame;
} Dfpn;

typedef struct {
    float cost;
    int move; /* where the attacker is to move and has a proof */
} DfpnResult;

/* Works on the goal until the cost passes `limit` or the meter stops. The mover must not be able to
 * win at once. */
DfpnResult dfpn_search(Dfpn *dfpn, const Board *board, Goal goal, float limit);

#endif
