#include "proof/small_analyst.h"

#include "proof/small_search.h"

#include <stdlib.h>

typedef struct {
    Analyst analyst;
    SmallSearch *search;
} SmallAnalyst;

static Verdict estimate(Analyst *analyst, const GameState *state, int depth, const Budget *budget) {
    Meter meter = {.budget = *budget};
    return small_search_deepen(((SmallAnalyst *)analyst)->search, state, depth, &meter);
}

static Verdict solve(Analyst *analyst, const GameState *state, const Budget *budget) {
    return estimate(analyst, state, SMALL_SEARCH_MAX_DEPTH, budget);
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
    *self = (SmallAnalyst){{solve, estimate, destroy},
                           small_search_create(game, settings->hash_mb, error)};
    if (self->search == NULL) {
        free(self);
        return NULL;
    }
    return &self->analyst;
}
