#include "agent/prove/prover.h"

#include "agent/prove/subgoal.h"
#include "agent/solver/forecast.h"
#include "common/game/nineboard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Shards share out the positions this many moves from the opening: some thousands. */
enum { SHARD_DEPTH = 7 };

typedef struct AndNode AndNode;

/* X is to move, and needs one move that wins. */
typedef struct {
    Subgoal subgoal;
    ProofStatus status;
    bool owned;     /* by this shard, with all that follows from it */
    bool resumed;   /* earlier runs may have results below it */
    bool busy;      /* a thread is solving it or pricing its moves */
    bool priced;    /* it is too large to solve, and the fields below are set */
    unsigned moves; /* those that have not failed */
    float costs[GRID_CELLS];
    AndNode *after[GRID_CELLS]; /* NULL until the move is tried */
} OrNode;

/* O is to move, and X must win after every reply. */
struct AndNode {
    int count; /* -1 if it is plain that X does not win */
    OrNode replies[];
};

typedef struct {
    Prover *prover;
    const BookPosition *opening;
    AndNode *root;
    ProofStatus status;
    int earlier_count; /* the entries known at the start */
    pthread_cond_t changed;
} Proof;

/* One thread's walk down the tree. */
typedef struct {
    Proof *proof;
    Solver *solver;
    OrNode *job;     /* once it has found one */
    float dear_cost; /* with PROOF_TOO_DEAR */
} Descent;

static void break_off(Prover *prover) {
    prover->broken = true;
    prover->pool->stopped = true;
}

/* The tree */

static AndNode *create_and_node(const Descent *descent, const BookPosition *position, bool owned,
                                bool resumed) {
    Prover *prover = descent->proof->prover;
    Subgoal replies[GRID_CELLS];
    int count = subgoal_split(descent->solver, position, prover->leaf_nodes, replies);
    AndNode *node = malloc(sizeof *node + (count > 0 ? count : 0) * sizeof(OrNode));
    if (node == NULL) {
        error_set(&prover->error, "out of memory");
        break_off(prover);
        return NULL;
    }
    node->count = count;
    for (int i = 0; i < count; i++) {
        node->replies[i] = (OrNode){.subgoal = replies[i], .owned = owned, .resumed = resumed};
    }
    return node;
}

static bool holds_a_job(const AndNode *node) {
    bool holds = false;
    for (int i = 0; node != NULL && i < node->count; i++) {
        holds |= node->replies[i].busy;
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            holds |= holds_a_job(node->replies[i].after[cell]);
        }
    }
    return holds;
}

static void free_and_node(AndNode *node) {
    for (int i = 0; node != NULL && i < node->count; i++) {
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            free_and_node(node->replies[i].after[cell]);
        }
    }
    free(node);
}

/* Frees what lies below, but for parts where another thread is still at work. */
static ProofStatus settle(OrNode *node, ProofStatus status) {
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        if (!holds_a_job(node->after[cell])) {
            free_and_node(node->after[cell]);
            node->after[cell] = NULL;
        }
    }
    return node->status = status;
}

static double share_done(const AndNode *node) {
    double done = 0;
    for (int i = 0; node != NULL && i < node->count; i++) {
        const OrNode *reply = &node->replies[i];
        if (reply->status == PROOF_DONE || reply->status == PROOF_ELSEWHERE) {
            done += reply->subgoal.share;
        } else if (reply->priced && reply->moves != 0) {
            int cell = forecast_cheapest(reply->costs, reply->moves);
            done += reply->subgoal.share * share_done(reply->after[cell]);
        }
    }
    return done;
}

/* Results */

static ProofStatus record(Prover *prover, const BookPosition *position, BookKind kind, int move) {
    BookEntry entry = {.position = *position, .kind = kind, .move = (Move)move};
    if (prover->broken || !prover->record(prover->context, &entry, &prover->error)) {
        break_off(prover);
        return PROOF_OPEN;
    }
    return kind == BOOK_FAILS ? PROOF_FAILED : PROOF_DONE;
}

static ProofStatus conclude(Prover *prover, OrNode *node, BookKind kind, int move) {
    return settle(node, record(prover, &node->subgoal.position, kind, move));
}

/* Settles the node if the book does: by an earlier run, or by a transposition. */
static void look_up(Prover *prover, OrNode *node) {
    const GameState *state = &node->subgoal.position.state;
    const BookEntry *entry = node->status == PROOF_OPEN ? book_find(prover->known, state) : NULL;
    if (entry != NULL && entry->kind == BOOK_FAILS) {
        settle(node, PROOF_FAILED);
    } else if (entry != NULL && book_is_whole(prover->known, state)) {
        settle(node, PROOF_DONE);
    }
}

/* The move of a `split` entry whose strategy is not whole, or NO_MOVE. */
static Move claimed_move(const Prover *prover, const OrNode *node) {
    const GameState *state = &node->subgoal.position.state;
    const BookEntry *entry = book_find(prover->known, state);
    return entry != NULL && entry->kind == BOOK_SPLIT ? book_move_in(entry, state) : NO_MOVE;
}

/* Puts first the move that earlier runs have most results for, so that their work is not left
 * behind when the forecast has changed, as it does with another guide or --leaf. */
static void prefer_earlier_move(const Proof *proof, OrNode *node) {
    const char *digits = node->subgoal.position.digits;
    size_t length = strlen(digits);
    int results[GRID_CELLS] = {0}, most = 0;
    Move claimed = claimed_move(proof->prover, node);
    if (claimed != NO_MOVE && (node->moves >> claimed & 1)) {
        most = claimed;
        results[most] = 1;
    }
    for (int i = 0; i < proof->earlier_count; i++) {
        const char *other = proof->prover->known->entries[i].position.digits;
        if (strncmp(other, digits, length) == 0 && other[length] != '\0') {
            int cell = other[length] - '1';
            results[cell] += (int)(node->moves >> cell & 1);
            most = results[cell] > results[most] ? cell : most;
        }
    }
    node->resumed = results[most] > 0;
    int cheapest = forecast_cheapest(node->costs, node->moves);
    if (node->resumed && most != cheapest) {
        node->costs[most] = nextafterf(node->costs[cheapest], 0);
    }
}

/* Finding work. PROOF_OPEN comes with a job, or without one if other threads have them all. */

static ProofStatus visit_or_node(Descent *descent, OrNode *node, float limit);

static ProofStatus visit_and_node(Descent *descent, AndNode *node, float limit) {
    if (node == NULL || node->count < 0) {
        return node == NULL ? PROOF_OPEN : PROOF_FAILED;
    }
    for (int i = 0; i < node->count; i++) {
        look_up(descent->proof->prover, &node->replies[i]);
        if (node->replies[i].status == PROOF_FAILED) {
            return PROOF_FAILED;
        }
    }
    ProofStatus status = PROOF_DONE;
    for (int i = 0; i < node->count && descent->job == NULL; i++) {
        ProofStatus found = visit_or_node(descent, &node->replies[i], limit);
        if (found == PROOF_FAILED || found == PROOF_TOO_DEAR) {
            return found;
        }
        status = found == PROOF_DONE || status == PROOF_OPEN ? status : found;
    }
    return status;
}

/* Always works on X's cheapest move, unless that costs more than `limit`. A move is given up only
 * when it has failed: no cost, however large, refutes it. */
static ProofStatus visit_moves(Descent *descent, OrNode *node, float limit) {
    Prover *prover = descent->proof->prover;
    while (node->moves != 0) {
        int cell = forecast_cheapest(node->costs, node->moves);
        if (node->costs[cell] > limit) {
            descent->dear_cost = node->costs[cell];
            return PROOF_TOO_DEAR;
        }
        if (node->after[cell] == NULL) {
            BookPosition after = book_position_after(&node->subgoal.position, (Move)cell);
            node->after[cell] = create_and_node(descent, &after, node->owned, node->resumed);
        }
        unsigned others = node->moves ^ 1U << cell;
        float next = others != 0 ? node->costs[forecast_cheapest(node->costs, others)] : INFINITY;
        switch (visit_and_node(descent, node->after[cell],
                               fminf(limit, SUBGOAL_TURN_BACK_MARGIN * next))) {
        case PROOF_TOO_DEAR:
            node->costs[cell] = descent->dear_cost;
            break;
        case PROOF_FAILED:
            node->moves = others;
            break;
        case PROOF_DONE:
            return conclude(prover, node, BOOK_SPLIT, cell);
        case PROOF_ELSEWHERE:
            return settle(node, PROOF_ELSEWHERE);
        case PROOF_OPEN:
            return PROOF_OPEN;
        }
    }
    return conclude(prover, node, BOOK_FAILS, 0);
}

static ProofStatus visit_or_node(Descent *descent, OrNode *node, float limit) {
    const Prover *prover = descent->proof->prover;
    const GameState *state = &node->subgoal.position.state;
    if (node->status != PROOF_OPEN || node->busy) {
        return node->status;
    }
    if (node->priced) {
        return visit_moves(descent, node, limit);
    }
    int depth = state->turns - descent->proof->opening->state.turns;
    if (!node->owned && (depth >= SHARD_DEPTH || node->subgoal.is_leaf)) {
        if (NINEBOARD.canonical_hash(state) % prover->shard_count + 1 != (unsigned)prover->shard) {
            return settle(node, PROOF_ELSEWHERE);
        }
        node->owned = true;
    }
    descent->job = node;
    return PROOF_OPEN;
}

/* Doing it. Other threads leave a busy node's subgoal and costs alone. */

static void do_job(Proof *proof, Solver *solver, OrNode *node) {
    Prover *prover = proof->prover;
    SolverPool *pool = prover->pool;
    node->busy = true;
    pthread_mutex_unlock(&pool->lock);
    Budget budget = solver_pool_budget(pool);
    Solution solution = subgoal_solve(solver, &node->subgoal, prover->leaf_nodes, budget);
    bool splits = solution.value == VALUE_UNKNOWN && !meter_budget_is_spent(&budget);
    unsigned moves =
        splits ? subgoal_price_moves(solver, &node->subgoal, prover->leaf_nodes, node->costs) : 0;
    pthread_mutex_lock(&pool->lock);
    node->busy = false;
    prover->nodes += solution.nodes;
    if (solution.value != VALUE_UNKNOWN) {
        conclude(prover, node, solution.value == VALUE_WIN ? BOOK_END : BOOK_FAILS, solution.move);
    } else if (splits) {
        node->priced = true;
        node->moves = moves;
        if (node->resumed) {
            prefer_earlier_move(proof, node);
        }
    }
}

static void work(void *context, Solver *solver) {
    Proof *proof = context;
    Prover *prover = proof->prover;
    while (proof->status == PROOF_OPEN && !prover->broken) {
        Descent descent = {.proof = proof, .solver = solver};
        proof->status = visit_and_node(&descent, proof->root, INFINITY);
        prover->share_done = share_done(proof->root);
        if (proof->status != PROOF_OPEN || solver_pool_is_stopped(prover->pool)) {
            break;
        }
        if (descent.job == NULL) {
            pthread_cond_wait(&proof->changed, &prover->pool->lock);
        } else {
            do_job(proof, solver, descent.job);
            pthread_cond_broadcast(&proof->changed);
        }
    }
    prover->pool->stopped = true;
    pthread_cond_broadcast(&proof->changed);
}

ProofStatus prover_prove(Prover *prover, const BookPosition *opening) {
    prover->share_done = 0;
    prover->nodes = 0;
    if (book_is_whole(prover->known, &opening->state)) {
        return PROOF_DONE;
    }
    Proof proof = {.prover = prover,
                   .opening = opening,
                   .earlier_count = prover->known->count,
                   .changed = PTHREAD_COND_INITIALIZER};
    Descent first = {.proof = &proof, .solver = prover->pool->solvers[0]};
    proof.root = create_and_node(&first, opening, false, true);
    solver_pool_run(prover->pool, work, &proof);
    free_and_node(proof.root);
    pthread_cond_destroy(&proof.changed);
    return proof.status == PROOF_DONE ? record(prover, opening, BOOK_PROVEN, 0) : proof.status;
}
