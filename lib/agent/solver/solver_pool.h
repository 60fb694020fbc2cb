/* Threads that each have a solver of their own. A proof and its check consist of many independent
 * positions, and a thread for each position wastes less than several threads in one search. */
#ifndef AGENT_SOLVER_SOLVER_POOL_H
#define AGENT_SOLVER_SOLVER_POOL_H

#include "agent/search/settings.h"
#include "agent/solver/solver.h"

#include <pthread.h>

typedef struct {
    Budget budget; /* for all threads; its `progress` is called with the lock held */
    int count;
    Solver *solvers[ENGINE_MAX_THREADS];
    pthread_mutex_t lock; /* guards `stopped`, and whatever else the threads share */
    bool stopped;
} SolverPool;

/* The budget starts unlimited. There is nothing to destroy after a failure. */
bool solver_pool_create(SolverPool *pool, const EngineSettings *settings, Error *error);
void solver_pool_destroy(SolverPool *pool);

/* Calls `work` on every thread, with the lock held, and waits for them all. `work` lets go of the
 * lock while it uses its solver. */
void solver_pool_run(SolverPool *pool, void (*work)(void *context, Solver *solver), void *context);

/* With the lock held: whether `stopped` was set or the budget is spent. */
bool solver_pool_is_stopped(SolverPool *pool);

/* For a solver of the pool, which then stops when the pool does. */
Budget solver_pool_budget(SolverPool *pool);

#endif
