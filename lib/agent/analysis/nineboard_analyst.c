#include "agent/analysis/nineboard_analyst.h"

#include "agent/analysis/toolkit.h"

#include <stdlib.h>

/* Alpha-beta gives a win's length and line, which the solver does not. It gets this long. */
enum { GLANCE_NODES = 5000 };

/* An estimate may spend as many of the solver's nodes as it took itself. */
static const double SOLVER_SHARE = 0.5;

typedef struct {
    Analyst base;
    Toolkit toolkit;
    bool lines_alone;
} NineboardAnalyst;

static Verdict search(NineboardAnalyst *analyst, const GameState *state, EngineLimits limits) {
    Board board = board_from_state(state);
    EngineResult result = engine_search(analyst->toolkit.engine, &board, &limits);
    return toolkit_verdict(&result);
}

static Verdict solve(Analyst *base, const GameState *state, const Budget *budget) {
    NineboardAnalyst *analyst = (NineboardAnalyst *)base;
    Verdict glance =
        search(analyst, state, (EngineLimits){.budget = *budget, .nodes = GLANCE_NODES});
    if (glance.proven != VALUE_UNKNOWN) {
        return glance;
    }
    Verdict verdict = toolkit_solve(&analyst->toolkit, state, &(SolverLimits){.budget = *budget});
    verdict.nodes += glance.nodes;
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
    Verdict proof =
        toolkit_solve(&analyst->toolkit, state,
                      &(SolverLimits){.budget = *budget, .nodes = nodes, .if_likely = true});
    verdict.nodes += proof.nodes;
    verdict.proven = proof.proven;
    if (proof.line_length > 0 && proof.line[0] != verdict.line[0]) {
        verdict.line[0] = proof.line[0];
        verdict.line_length = 1;
    }
    return verdict;
}

static void destroy(Analyst *base) {
    toolkit_destroy(&((NineboardAnalyst *)base)->toolkit);
    free(base);
}

Analyst *nineboard_analyst_create(const Game *game, const EngineSettings *settings, Error *error) {
    (void)game;
    NineboardAnalyst *analyst = malloc(sizeof *analyst);
    if (analyst == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    *analyst = (NineboardAnalyst){{solve, estimate, destroy}, {0}, settings->eval == EVAL_LINES};
    if (!toolkit_create(&analyst->toolkit, settings, error)) {
        free(analyst);
        return NULL;
    }
    return &analyst->base;
}
