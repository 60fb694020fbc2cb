#include "agent/analysis/analyst.h"

#include "agent/analysis/nineboard_analyst.h"
#include "agent/small_games/small_draw.h"
#include "common/game/nineboard.h"

#include <stdlib.h>

/* The small games' search as an analyst. It uses one thread. */
typedef struct {
    Analyst analyst;
    const Game *game;
    SmallSearch *search;
} SmallAnalyst;

static Verdict estimate(Analyst *analyst, const GameState *state, int depth, const Budget *budget) {
    Meter meter = {.budget = *budget};
    return small_search_deepen(((SmallAnalyst *)analyst)->search, state, depth, &meter);
}

static Verdict solve(Analyst *analyst, const GameState *state, const Budget *budget) {
    SmallAnalyst *self = (SmallAnalyst *)analyst;
    Meter meter = {.budget = *budget};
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

static void destroy(Analyst *analyst) {
    small_search_destroy(((SmallAnalyst *)analyst)->search);
    free(analyst);
}

static Analyst *small_analyst_create(const Game *game, const EngineSettings *settings,
                                     Error *error) {
    SmallAnalyst *self = malloc(sizeof *self);
    if (self == NULL) {
        error_set(error, "out of memory");
        return NULL;
    }
    *self = (SmallAnalyst){
        {solve, estimate, destroy}, game, small_search_create(game, settings->hash_mb, error)};
    if (self->search == NULL) {
        free(self);
        return NULL;
    }
    return &self->analyst;
}

Analyst *analyst_create(const Game *game, const EngineSettings *settings, Error *error) {
    return game == &NINEBOARD ? (Analyst *)nineboard_analyst_create(settings, error)
                              : small_analyst_create(game, settings, error);
}
