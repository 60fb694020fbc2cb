#include "agent/solver/solver.h"

#include "agent/solver/certificate.h"
#include "common/base/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct Solver {
    ProofTable table;
    Network guide;
    Memory searches; /* a Dfpn for each thread */
    int thread_count;
    atomic_uchar busy[DFPN_BUSY_SLOTS];
};

/* One call of `solver_solve`. */
typedef struct {
    Solver *solver;
    const Board *board;
    const SolverLimits *limits;
    MeterGroup group;
    Solution found[THREADS_MAX_COUNT]; /* by thread */
} SolverJob;

static Dfpn *dfpn_of(const Solver *solver, int thread) {
    return (Dfpn *)solver->searches.start + thread;
}

static bool take_memory(Solver *solver, int threads, size_t table_bytes) {
    size_t cache_bytes = table_bytes / SOLVER_CACHE_PARTS;
    solver->guide = network_of(network_guide_weights());
    return memory_take(&solver->searches, threads * sizeof(Dfpn), sizeof(Dfpn)) &&
           memory_take(&solver->guide.cache, cache_bytes, MEGABYTE / 16) &&
           proof_table_create(&solver->table, table_bytes - cache_bytes);
}

Solver *solver_create(int threads, size_t table_bytes, Error *error) {
    Solver *solver = calloc(1, sizeof *solver);
    if (solver == NULL || !take_memory(solver, threads, table_bytes)) {
        solver_destroy(solver);
        error_set(error, "not enough memory for the solver");
        return NULL;
    }
    endgame_board_init();
    solver->thread_count = (int)(solver->searches.size / sizeof(Dfpn));
    for (int thread = 0; thread < solver->thread_count; thread++) {
        Dfpn *dfpn = dfpn_of(solver, thread);
        dfpn->table = &solver->table;
        dfpn->busy = solver->thread_count > 1 ? solver->busy : NULL;
        dfpn->endgame.meter = &dfpn->meter;
        dfpn->guide = solver->guide;
        dfpn->endgame.guide = network_of(network_endgame_weights());
    }
    return solver;
}

void solver_destroy(Solver *solver) {
    if (solver != NULL) {
        proof_table_destroy(&solver->table);
        memory_release(&solver->guide.cache);
        memory_release(&solver->searches);
        free(solver);
    }
}

void solver_clear(Solver *solver) {
    memory_clear(&solver->table.memory);
    solver->table.generation = 0;
    for (int thread = 0; thread < solver->thread_count; thread++) {
        Endgame *endgame = &dfpn_of(solver, thread)->endgame;
        memset(endgame->wins, 0, sizeof endgame->wins);
    }
}

const Network *solver_guide(const Solver *solver) {
    return &solver->guide;
}

/* Neither side wins, so some move draws. */
static Solution find_drawing_move(Dfpn *dfpn, const Board *board) {
    DfpnResult draw = dfpn_search(dfpn, board, (Goal){board->side, true}, INFINITY);
    return (Solution){.value = draw.cost == COST_PROVEN ? VALUE_DRAW : VALUE_UNKNOWN,
                      .move = draw.move};
}

/* Works on whichever side's win looks cheaper to prove. */
static Solution settle(Dfpn *dfpn, const Board *board, float most_cost) {
    const Goal goals[] = {{board->side, false}, {side_other(board->side), false}};
    DfpnResult win = dfpn_search(dfpn, board, goals[0], 0);
    DfpnResult loss = dfpn_search(dfpn, board, goals[1], 0);
    for (;;) {
        float least = fminf(win.cost, loss.cost);
        if (least == COST_PROVEN) {
            return (Solution){.value = win.cost == COST_PROVEN ? VALUE_WIN : VALUE_LOSS,
                              .move = win.move};
        }
        if (least == COST_REFUTED) {
            return find_drawing_move(dfpn, board);
        }
        if (least > most_cost || dfpn->meter.stopped) {
            return (Solution){0};
        }
        float limit = fminf(2 * fmaxf(win.cost, loss.cost), most_cost);
        if (win.cost <= loss.cost) {
            win = dfpn_search(dfpn, board, goals[0], limit);
        } else {
            loss = dfpn_search(dfpn, board, goals[1], limit);
        }
    }
}

static Solution seek_win(Dfpn *dfpn, const Board *board, float most_cost) {
    DfpnResult win = dfpn_search(dfpn, board, (Goal){board->side, false}, most_cost);
    return (Solution){.value = win.cost == COST_PROVEN ? VALUE_WIN : VALUE_UNKNOWN,
                      .move = win.move};
}

static void work(void *context, int index) {
    SolverJob *job = context;
    Dfpn *dfpn = dfpn_of(job->solver, index);
    uint64_t reach = job->limits->reach;
    float most_cost = reach > 0 ? (float)((double)reach * SOLVER_COST_PER_NODE) : INFINITY;
    job->found[index] = job->limits->only_win ? seek_win(dfpn, job->board, most_cost)
                                              : settle(dfpn, job->board, most_cost);
    atomic_store(&job->group.stopped, true);
}

Solution solver_solve(Solver *solver, const Board *board, const SolverLimits *limits) {
    if (board_can_win_now(board)) {
        return (Solution){.value = VALUE_WIN, .move = board_winning_move(board)};
    }
    int threads = limits->one_thread ? 1 : solver->thread_count;
    SolverJob job = {.solver = solver, .board = board, .limits = limits};
    for (int index = 0; index < threads; index++) {
        dfpn_of(solver, index)->meter =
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
        nodes += dfpn_of(solver, index)->meter.nodes;
    }
    solution.nodes = nodes;
    return solution;
}

Solution solver_certify(Solver *solver, const Board *board, Budget budget, Tape *tape, FILE *out) {
    Dfpn *dfpn = dfpn_of(solver, 0);
    dfpn->meter = (Meter){.budget = budget};
    dfpn->endgame.tape = tape;
    solver->table.generation++;
    tape_rewind(tape);
    bool loses = certificate_write(dfpn, board, out);
    dfpn->endgame.tape = NULL;
    return (Solution){.value = loses ? VALUE_LOSS : VALUE_UNKNOWN, .nodes = dfpn->meter.nodes};
}
