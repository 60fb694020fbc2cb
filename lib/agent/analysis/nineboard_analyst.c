#include "agent/analysis/nineboard_analyst.h"

#include "agent/book/built_in_book.h"

#include <stdlib.h>

/* Alpha-beta gives a win's length and line, which the solver does not. It gets this long. */
enum { QUICK_SEARCH_NODES = 5000 };

/* After an estimate, the solver gets this many nodes for each that alpha-beta took. */
static const double SOLVER_SHARE = 0.5;

Verdict nineboard_analyst_prove(NineboardAnalyst *analyst, const GameState *state,
                                const SolverLimits *limits) {
    Move move = built_in_book_move(state);
    if (move != NO_MOVE) {
        return (Verdict){.proven = VALUE_WIN, .line_length = 1, .line = {move}};
    }
    if (built_in_book_defeats(state)) {
        return (Verdict){.proven = VALUE_LOSS};
    }
    Board board = board_from_state(state);
    Solution solution = solver_solve(analyst->solver, &board, limits);
    return (Verdict){.proven = solution.value,
                     .nodes = solution.nodes,
                     .line_length = solution.value == VALUE_WIN || solution.value == VALUE_DRAW,
                     .line = {(Move)solution.move}};
}

static Verdict search(NineboardAnalyst *analyst, const GameState *state, EngineLimits limits) {
    Board board = board_from_state(state);
    EngineResult result = engine_search(analyst->engine, &board, &limits);
    return engine_verdict(&result);
}

static Verdict solve(Analyst *base, const GameState *state, const Budget *budget) {
    NineboardAnalyst *analyst = (NineboardAnalyst *)base;
    Verdict quick =
        search(analyst, state,
               (EngineLimits){.budget = *budget, .nodes = QUICK_SEARCH_NODES, .one_thread = true});
    if (quick.proven != VALUE_UNKNOWN) {
        return quick;
    }
    Verdict verdict = nineboard_analyst_prove(analyst, state, &(SolverLimits){.budget = *budget});
    verdict.nodes += quick.nodes;
    return verdict;
}

/* A proof keeps the estimate's line where the two agree. */
static Verdict estimate(Analyst *base, const GameState *state, int depth, const Budget *budget) {
    NineboardAnalyst *analyst = (NineboardAnalyst *)base;
    Budget part = analyst->lines_alone ? *budget : meter_budget_share(budget, 1 - SOLVER_SHARE / 2);
    Verdict verdict = search(analyst, state, (EngineLimits){.budget = part, .depth = depth});
    if (verdict.proven != VALUE_UNKNOWN || analyst->lines_alone) {
        return verdict;
    }
    uint64_t nodes = (uint64_t)(SOLVER_SHARE * (double)verdict.nodes) + 1;
    Verdict proof = nineboard_analyst_prove(
        analyst, state, &(SolverLimits){.budget = *budget, .nodes = nodes, .if_likely = true});
    verdict.nodes += proof.nodes;
    verdict.proven = proof.proven;
    if (proof.line_length > 0 && proof.line[0] != verdict.line[0]) {
        verdict.line[0] = proof.line[0];
        verdict.line_length = 1;
    }
    return verdict;
}

void nineboard_analyst_destroy(NineboardAnalyst *analyst) {
    engine_destroy(analyst->engine);
    solver_destroy(analyst->solver);
    free(analyst);
}

static void destroy(Analyst *base) {
    nineboard_analyst_destroy((NineboardAnalyst *)base);
}

NineboardAnalyst *nineboard_analyst_create(const EngineSettings *settings, Error *error) {
    NineboardAnalyst *analyst = malloc(sizeof *analyst);
    if (analyst == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    size_t part = settings_table_bytes(settings) / HASH_PARTS;
    EngineSettings for_engine = *settings;
    for_engine.hash_mb = part >= MEGABYTE ? (int)(part / MEGABYTE) : 1;
    *analyst = (NineboardAnalyst){.base = {solve, estimate, destroy},
                                  .engine = engine_create(&for_engine, error),
                                  .lines_alone = settings->eval == EVAL_LINES};
    if (analyst->engine != NULL) {
        analyst->solver = solver_create(settings->threads, part * (HASH_PARTS - 1), error);
    }
    if (analyst->solver == NULL) {
        nineboard_analyst_destroy(analyst);
        return NULL;
    }
    return analyst;
}
