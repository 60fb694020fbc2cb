#include "agent/book/estimate.h"

#include "agent/book/subgoal.h"
#include "agent/solver/forecast.h"
#include "common/base/random.h"

#include <math.h>
#include <time.h>

typedef struct {
    Estimate *estimate;
    SolverPool *pool;
    Random seeds; /* one for each line, so that the lines do not depend on the threads */
    int started;
} Sampling;

/* What the whole proof would take if it were all like one line. */
typedef struct {
    double cpu_seconds;
    double leaves;
    bool failed;
} LineSample;

static double thread_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static const Subgoal *draw_reply(const Subgoal *replies, int count, Random *random) {
    double left = random_fraction(random);
    int drawn = 0;
    while (drawn < count - 1 && (left -= replies[drawn].share) >= 0) {
        drawn++;
    }
    return &replies[drawn];
}

static LineSample sample_line(const Estimate *estimate, Solver *solver, Budget budget,
                              Random random) {
    LineSample sample = {0};
    BookPosition position = estimate->opening;
    for (double chance = 1; sample.leaves == 0 && !meter_budget_is_spent(&budget);) {
        Subgoal replies[GRID_CELLS];
        int count = subgoal_split(solver, &position, estimate->leaf_nodes, replies);
        if (count <= 0) {
            sample.failed = count < 0;
            break;
        }
        const Subgoal *reply = draw_reply(replies, count, &random);
        chance *= reply->share;
        double started_at = thread_cpu_seconds();
        Value value = subgoal_solve(solver, reply, estimate->leaf_nodes, budget).value;
        if (value == VALUE_UNKNOWN) {
            float costs[GRID_CELLS];
            unsigned moves = subgoal_price_moves(solver, reply, estimate->leaf_nodes, costs);
            position = book_position_after(&reply->position, (Move)forecast_cheapest(costs, moves));
        } else {
            sample.leaves = 1 / chance;
            sample.failed = value != VALUE_WIN;
        }
        sample.cpu_seconds += (thread_cpu_seconds() - started_at) / chance;
    }
    return sample;
}

static void work(void *context, Solver *solver) {
    Sampling *sampling = context;
    Estimate *estimate = sampling->estimate;
    SolverPool *pool = sampling->pool;
    while (sampling->started < estimate->wanted_lines) {
        sampling->started++;
        Random random = {random_next(&sampling->seeds)};
        pthread_mutex_unlock(&pool->lock);
        LineSample sample = sample_line(estimate, solver, solver_pool_budget(pool), random);
        pthread_mutex_lock(&pool->lock);
        if (solver_pool_is_stopped(pool)) {
            return;
        }
        estimate->lines++;
        estimate->failed_lines += sample.failed;
        estimate->cpu_seconds += sample.cpu_seconds;
        estimate->squared_cpu_seconds += sample.cpu_seconds * sample.cpu_seconds;
        estimate->leaves += sample.leaves;
    }
}

void estimate_sample(Estimate *estimate, SolverPool *pool) {
    solver_pool_run(pool, work, &(Sampling){estimate, pool, {estimate->seed}, 0});
}

double estimate_margin(const Estimate *estimate) {
    double lines = estimate->lines, sum = estimate->cpu_seconds;
    double spread = fmax(estimate->squared_cpu_seconds - sum * sum / lines, 0);
    return 1.96 * sqrt(spread / (lines - 1) / lines);
}
