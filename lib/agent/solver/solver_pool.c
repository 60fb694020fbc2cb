#include "agent/solver/solver_pool.h"

#include "common/base/threads.h"

#include <math.h>

/* Unless the user sets a size, a thread's table holds at least the work of one end position. */
enum { LEAST_DEFAULT_TABLE_BYTES = 24 * MEGABYTE };

bool solver_pool_create(SolverPool *pool, const EngineSettings *settings, Error *error) {
    *pool = (SolverPool){.budget.deadline = INFINITY};
    size_t least = settings->hash_mb == 0 ? LEAST_DEFAULT_TABLE_BYTES : MEGABYTE;
    size_t share = settings_table_bytes(settings) / settings->threads;
    while (pool->count < settings->threads) {
        Solver *solver = solver_create(1, share > least ? share : least, error);
        if (solver == NULL) {
            break; /* Where memory is short, fewer threads do the work. */
        }
        pool->solvers[pool->count++] = solver;
    }
    return pool->count > 0 &&
           (pthread_mutex_init(&pool->lock, NULL) == 0 || error_set(error, "cannot create a lock"));
}

void solver_pool_destroy(SolverPool *pool) {
    for (int i = 0; i < pool->count; i++) {
        solver_destroy(pool->solvers[i]);
    }
    pthread_mutex_destroy(&pool->lock);
}

typedef struct {
    SolverPool *pool;
    void (*work)(void *context, Solver *solver);
    void *context;
} PoolJob;

static void work_with_lock(void *context, int index) {
    const PoolJob *job = context;
    pthread_mutex_lock(&job->pool->lock);
    job->work(job->context, job->pool->solvers[index]);
    pthread_mutex_unlock(&job->pool->lock);
}

void solver_pool_run(SolverPool *pool, void (*work)(void *context, Solver *solver), void *context) {
    pool->stopped = false;
    threads_run(pool->count, work_with_lock, &(PoolJob){pool, work, context});
}

bool solver_pool_is_stopped(SolverPool *pool) {
    pool->stopped = pool->stopped || meter_budget_is_spent(&pool->budget);
    return pool->stopped;
}

static bool may_go_on(void *context, uint64_t nodes) {
    (void)nodes;
    SolverPool *pool = context;
    pthread_mutex_lock(&pool->lock);
    bool stopped = solver_pool_is_stopped(pool);
    pthread_mutex_unlock(&pool->lock);
    return !stopped;
}

Budget solver_pool_budget(SolverPool *pool) {
    return (Budget){pool->budget.deadline, may_go_on, pool};
}
