#include "agent/solver/solver.h"

#include "agent/solver/attack.h"
#include "common/base/system.h"
#include "common/base/threads.h"

#include <math.h>
#include <stdlib.h>

static const double USUAL_NODES_PER_SECOND = 2e6;

struct Solver {
    ProofTable table;
    Memory attacker_memory;
    Memory network_memory;
    int thread_count;
    atomic_uchar busy[ATTACK_BUSY_SLOTS];
};

/* One call of `solver_solve`. */
typedef struct {
    Solver *solver;
    const Board *board;
    float most_cost;
    MeterGroup group;
    Solution found[THREADS_MAX_COUNT]; /* by thread */
} Job;

static Attacker *attacker_of(const Solver *solver, int index) {
    return (Attacker *)solver->attacker_memory.start + index;
}

Solver *solver_create(int threads, size_t table_bytes, Error *error) {
    size_t attacker_bytes = threads * sizeof(Attacker);
    Solver *solver = calloc(1, sizeof *solver);
    if (solver != NULL) {
        solver->thread_count = network_take(&solver->network_memory, threads);
    }
    if (solver == NULL || solver->thread_count == 0 ||
        !memory_take(&solver->attacker_memory, attacker_bytes, attacker_bytes) ||
        !proof_table_create(&solver->table, table_bytes)) {
        solver_destroy(solver);
        error_set(error, "not enough memory for the solver");
        return NULL;
    }
    for (int index = 0; index < solver->thread_count; index++) {
        Attacker *attacker = attacker_of(solver, index);
        attacker->table = &solver->table;
        attacker->small_table = (ProofTable){.memory.start = attacker->small_slots,
                                             .bucket_count = ATTACK_SMALL_BUCKETS};
        attacker->network = (Network *)solver->network_memory.start + index;
        attacker->busy = solver->thread_count > 1 ? solver->busy : NULL;
    }
    solver_use_guide(solver, network_guide_weights());
    return solver;
}

void solver_destroy(Solver *solver) {
    if (solver != NULL) {
        proof_table_destroy(&solver->table);
        memory_release(&solver->attacker_memory);
        memory_release(&solver->network_memory);
        free(solver);
    }
}

void solver_use_guide(Solver *solver, const Weights *weights) {
    for (int index = 0; index < solver->thread_count; index++) {
        network_start(attacker_of(solver, index)->network, weights, kernel_available(0));
    }
}

Network *solver_guide(Solver *solver) {
    return attacker_of(solver, 0)->network;
}

static Standing pursue(Attacker *attacker, const Board *board, Goal goal, float limit) {
    attacker->goal = goal;
    attacker->next_look = 0;
    return attack_search(attacker, board, limit);
}

/* Neither side wins, so some move draws. */
static Solution find_drawing_move(Attacker *attacker, const Board *board) {
    Standing draw = {.cost = 1};
    while (draw.cost != 0 && !attacker->meter.stopped) {
        draw = pursue(attacker, board, (Goal){board->side, true}, INFINITY);
    }
    return (Solution){.value = draw.cost == 0 ? VALUE_DRAW : VALUE_UNKNOWN, .move = draw.move};
}

/* The largest cost that is worth trying within the limits. It errs on the hopeful side. */
static float affordable_cost(const SolverLimits *limits, int threads) {
    if (!limits->if_likely) {
        return INFINITY;
    }
    double seconds = limits->budget.deadline - system_seconds();
    return (float)(limits->nodes > 0 ? (double)limits->nodes
                                     : seconds * threads * USUAL_NODES_PER_SECOND);
}

/* Works on whichever side's win looks cheaper to prove. */
static Solution settle(Attacker *attacker, const Board *board, float most_cost) {
    const Goal goals[] = {{board->side, false}, {side_other(board->side), false}};
    Standing win = pursue(attacker, board, goals[0], 0);
    Standing loss = pursue(attacker, board, goals[1], 0);
    for (;;) {
        float least = fminf(win.cost, loss.cost);
        if (least == 0) {
            return (Solution){.value = win.cost == 0 ? VALUE_WIN : VALUE_LOSS, .move = win.move};
        }
        if (least == INFINITY) {
            return find_drawing_move(attacker, board);
        }
        if (least > most_cost || attacker->meter.stopped) {
            return (Solution){0};
        }
        float limit = fminf(2 * fmaxf(win.cost, loss.cost), most_cost);
        if (win.cost <= loss.cost) {
            win = pursue(attacker, board, goals[0], limit);
        } else {
            loss = pursue(attacker, board, goals[1], limit);
        }
    }
}

static void work(void *context, int index) {
    Job *job = context;
    job->found[index] = settle(attacker_of(job->solver, index), job->board, job->most_cost);
    atomic_store(&job->group.stopped, true);
}

Solution solver_solve(Solver *solver, const Board *board, const SolverLimits *limits) {
    if (board_can_win_now(board)) {
        return (Solution){.value = VALUE_WIN, .move = board_winning_move(board)};
    }
    int threads = limits->one_thread ? 1 : solver->thread_count;
    Job job = {.solver = solver, .board = board, .most_cost = affordable_cost(limits, threads)};
    for (int index = 0; index < threads; index++) {
        attacker_of(solver, index)->meter =
            (Meter){.budget = index == 0 ? limits->budget : (Budget){.deadline = INFINITY},
                    .node_limit = limits->nodes,
                    .group = &job.group};
    }
    solver->table.generation++;
    threads_run(threads, work, &job);
    Solution solution = job.found[0];
    uint64_t nodes = 0;
    for (int index = 0; index < threads; index++) {
        solution = job.found[index].value != VALUE_UNKNOWN ? job.found[index] : solution;
        nodes += attacker_of(solver, index)->meter.nodes;
    }
    solution.nodes = nodes;
    return solution;
}
