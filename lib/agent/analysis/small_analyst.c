#include "agent/analysis/small_analyst.h"

#include "agent/small_games/small_draw.h"

#include <stdlib.h>

typedef struct {
    Analyst analyst;
    const Game *game;
    SmallSearch *search;
} SmallAnalyst;

static Verdict recall(Analyst *analyst, const GameState *state) {
    (void)analyst;
    (void)state;
    return (Verdict){0};
}

static Verdict prove(Analyst *analyst, const GameState *state, const SolverLimits *limits) {
    SmallAnalyst *self = (SmallAnalyst *)analyst;
    Meter meter = {.budget = limits->budget, .node_limit = limits->nodes};
    Verdict verdict = small_search_deepen(self->search, state, SMALL_SEARCH_MAX_DEPTH, &meter);
    if (verdict.proven == VALUE_UNKNOWN && !meter.stopped) {
        Move drawing = small_draw_prove(self->search, self->game, state, &meter);
        if (drawing != NO_MOVE) {
            verdict = (Verdict){.proven = VALUE_DRAW, .line_length = 1, .line = {drawing}};
        }
        verdict.nodes = meter.nodes;
    }
    return verdict;
}

static Verdict estimate(Analyst *analyst, const GameState *state, const EstimateLimits *limits) {
    Meter meter = {.budget = limits->budget, .node_limit = limits->nodes};
    int depth = limits->depth > 0 ? limits->depth : SMALL_SEARCH_MAX_DEPTH;
    return small_search_deepen(((SmallAnalyst *)analyst)->search, state, depth, &meter);
}

static void clear(Analyst *analyst) {
    small_search_clear(((SmallAnalyst *)analyst)->search);
}

static void destroy(Analyst *analyst) {
    small_search_destroy(((SmallAnalyst *)analyst)->search);
    free(analyst);
}

Analyst *small_analyst_create(const Game *game, const EngineSettings *settings, Error *error) {
    SmallAnalyst *self = malloc(sizeof *self);
    if (self == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    *self = (SmallAnalyst){{recall, prove, estimate, clear, destroy, .estimates_alone = true},
                           game,
                           small_search_create(game, settings->hash_mb, error)};
    if (self->search == NULL) {
        free(self);
        return NULL;
    }
    return &self->analyst;
}
