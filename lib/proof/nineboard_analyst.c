#include "proof/nineboard_analyst.h"

#include <stdlib.h>

typedef struct {
    Analyst base;
    Engine *engine;
} NineboardAnalyst;

Verdict nineboard_verdict(const EngineResult *result) {
    Verdict verdict = {
        .depth = result->depth, .nodes = result->nodes, .line_length = result->line_length};
    if (score_is_proven(result->score)) {
        verdict.proven = result->score > 0 ? VALUE_WIN : VALUE_LOSS;
        verdict.turns_to_end = score_moves_to_end(result->score);
    } else {
        verdict.score = result->score;
    }
    for (int i = 0; i < result->line_length; i++) {
        verdict.line[i] = result->line[i];
    }
    return verdict;
}

static Verdict estimate(Analyst *base, const GameState *state, int depth, const Budget *budget) {
    NineboardAnalyst *analyst = (NineboardAnalyst *)base;
    Board board = board_from_state(state);
    EngineLimits limits = {.budget = *budget, .depth = depth};
    EngineResult result = engine_search(analyst->engine, &board, &limits);
    return nineboard_verdict(&result);
}

static Verdict solve(Analyst *base, const GameState *state, const Budget *budget) {
    Verdict verdict = estimate(base, state, 0, budget);
    if (verdict.proven == VALUE_UNKNOWN && verdict.depth == ENGINE_MAX_DEPTH) {
        NineboardAnalyst *analyst = (NineboardAnalyst *)base;
        Board board = board_from_state(state);
        engine_clear(analyst->engine);
        EngineLimits limits = {.budget = *budget, .full_width = true};
        EngineResult result = engine_search(analyst->engine, &board, &limits);
        verdict = nineboard_verdict(&result);
        verdict.proven = result.depth == ENGINE_MAX_DEPTH ? VALUE_DRAW : verdict.proven;
    }
    return verdict;
}

static void destroy(Analyst *base) {
    engine_destroy(((NineboardAnalyst *)base)->engine);
    free(base);
}

Analyst *nineboard_analyst_create(const Game *game, const EngineSettings *settings, Error *error) {
    (void)game;
    NineboardAnalyst *analyst = malloc(sizeof *analyst);
    Engine *engine = engine_create(settings, error);
    if (analyst == NULL || engine == NULL) {
        error_set(error, "not enough memory for the engine");
        engine_destroy(engine);
        free(analyst);
        return NULL;
    }
    *analyst = (NineboardAnalyst){{solve, estimate, destroy}, engine};
    return &analyst->base;
}
