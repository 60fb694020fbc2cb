#include "agent/analysis/nineboard_analyst.h"

#include "agent/book/built_in_book.h"

#include <stdlib.h>

static Verdict recall(Analyst *base, const GameState *state) {
    (void)base;
    Move move = built_in_book_move(state);
    if (move != NO_MOVE) {
        return (Verdict){.proven = VALUE_WIN, .line_length = 1, .line = {move}};
    }
    return (Verdict){.proven = built_in_book_defeats(state) ? VALUE_LOSS : VALUE_UNKNOWN};
}

static Verdict prove(Analyst *base, const GameState *state, const SolverLimits *limits) {
    Board board = board_from_state(state);
    Solution solution = solver_solve(((NineboardAnalyst *)base)->solver, &board, limits);
    return (Verdict){.proven = solution.value,
                     .nodes = solution.nodes,
                     .line_length = solution.value == VALUE_WIN || solution.value == VALUE_DRAW,
                     .line = {(Move)solution.move}};
}

static Verdict estimate(Analyst *base, const GameState *state, const EstimateLimits *limits) {
    Board board = board_from_state(state);
    EngineLimits for_engine = {.budget = limits->budget,
                               .depth = limits->depth,
                               .nodes = limits->nodes,
                               .moves = board_safe_moves(&board),
                               .one_thread = limits->one_thread};
    for (int i = 0; i < limits->refuted_count; i++) {
        for_engine.moves &= ~(1U << limits->refuted[i]);
    }
    EngineResult result = engine_search(((NineboardAnalyst *)base)->engine, &board, &for_engine);
    Verdict verdict = engine_verdict(&result);
    if (limits->refuted_count > 0 && verdict.proven == VALUE_LOSS) {
        verdict.turns_to_end = 0; /* A move that was left out may hold out longer. */
    }
    return verdict;
}

static void clear(Analyst *base) {
    engine_clear(((NineboardAnalyst *)base)->engine);
    solver_clear(((NineboardAnalyst *)base)->solver);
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
    *analyst = (NineboardAnalyst){.base = {recall, prove, estimate, clear, destroy, .resumes = true,
                                           .estimates_alone = settings->eval == EVAL_LINES},
                                  .engine = engine_create(&for_engine, error)};
    if (analyst->engine != NULL) {
        analyst->solver = solver_create(settings->threads, part * (HASH_PARTS - 1), error);
    }
    if (analyst->solver == NULL) {
        nineboard_analyst_destroy(analyst);
        return NULL;
    }
    return analyst;
}
