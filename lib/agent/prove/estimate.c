#include "agent/prove/estimate.h"

#include "agent/prove/subgoal.h"
#include "agent/solver/forecast.h"
#include "common/base/random.h"

#include <math.h>
#include <time.h>

/* X's move after one of O's replies, and what it took to choose. */
typedef struct {
    bool known;
    Move move;
    double cpu_seconds;
} Answer;

/* Those to O's first replies. Many lines share each, and they take most of a line's time. */
typedef struct {
    Answer by_reply[GRID_CELLS];
} FirstAnswers;

typedef struct {
    Estimate *estimate;
    SolverPool *pool;
    Random seeds; /* one for each line, so that the lines do not depend on the threads */
    int started;
    FirstAnswers answers;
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

static Answer choose_answer(Solver *solver, const Subgoal *reply, double leaf_nodes) {
    double started_at = thread_cpu_seconds();
    float costs[GRID_CELLS];
    unsigned moves = subgoal_price_moves(solver, reply, leaf_nodes, costs);
    return (Answer){true, (Move)forecast_cheapest(costs, moves), thread_cpu_seconds() - started_at};
}

static LineSample sample_line(const Estimate *estimate, Solver *solver, Budget budget,
                              Random random, FirstAnswers *first) {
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
        sample.cpu_seconds += (thread_cpu_seconds() - started_at) / chance;
        if (value == VALUE_UNKNOWN) {
            bool is_first = position.state.turns == estimate->opening.state.turns;
            Answer *answer = is_first ? &first->by_reply[reply - replies] : &(Answer){0};
            if (!answer->known) {
                *answer = choose_answer(solver, reply, estimate->leaf_nodes);
            }
            sample.cpu_seconds += answer->cpu_seconds / chance;
            position = book_position_after(&reply->position, answer->move);
        } else {
            sample.leaves = 1 / chance;
            sample.failed = value != VALUE_WIN;
        }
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
        FirstAnswers first = sampling->answers;
        pthread_mutex_unlock(&pool->lock);
        LineSample sample = sample_line(estimate, solver, solver_pool_budget(pool), random, &first);
        pthread_mutex_lock(&pool->lock);
        if (solver_pool_is_stopped(pool)) {
            return;
        }
        for (int i = 0; i < GRID_CELLS; i++) {
            if (first.by_reply[i].known) {
                sampling->answers.by_reply[i] = first.by_reply[i];
            }
        }
        estimate->lines++;
        estimate->failed_lines += sample.failed;
        estimate->cpu_seconds += sample.cpu_seconds;
        estimate->squared_cpu_seconds += sample.cpu_seconds * sample.cpu_seconds;
        estimate->leaves += sample.leaves;
    }
}

void estimate_sample(Estimate *estimate, SolverPool *pool) {
    solver_pool_run(pool, work,
                    &(Sampling){.estimate = estimate, .pool = pool, .seeds = {estimate->seed}});
}

double estimate_margin(const Estimate *estimate) {
    double lines = estimate->lines, sum = estimate->cpu_seconds;
    double spread = fmax(estimate->squared_cpu_seconds - sum * sum / lines, 0);
    return 1.96 * sqrt(spread / (lines - 1) / lines);
}
