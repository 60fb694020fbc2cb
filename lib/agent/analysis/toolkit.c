#include "agent/analysis/toolkit.h"

#include "agent/book/built_in_book.h"

/* The solver gains more from a large table, and gets two thirds. Where memory is short, the tables
 * of the first would leave nothing for the second, so both try again with half. */
bool toolkit_create(Toolkit *toolkit, const EngineSettings *settings, Error *error) {
    EngineSettings share = *settings;
    for (size_t bytes = settings_table_bytes(settings); bytes >= MEGABYTE; bytes /= 2) {
        share.hash_mb = bytes >= 3 * MEGABYTE ? (int)(bytes / 3 / MEGABYTE) : 1;
        toolkit->engine = engine_create(&share, error);
        toolkit->solver = solver_create(share.threads, bytes / 3 * 2, error);
        if (toolkit->engine != NULL && toolkit->solver != NULL) {
            return true;
        }
        toolkit_destroy(toolkit);
        share.threads = (share.threads + 1) / 2;
    }
    return false;
}

void toolkit_destroy(Toolkit *toolkit) {
    engine_destroy(toolkit->engine);
    solver_destroy(toolkit->solver);
    *toolkit = (Toolkit){0};
}

Verdict toolkit_solve(Toolkit *toolkit, const GameState *state, const SolverLimits *limits) {
    Move move = built_in_book_move(state);
    if (move != NO_MOVE) {
        return (Verdict){.proven = VALUE_WIN, .line_length = 1, .line = {move}};
    }
    if (built_in_book_defeats(state)) {
        return (Verdict){.proven = VALUE_LOSS};
    }
    Board board = board_from_state(state);
    Solution solution = solver_solve(toolkit->solver, &board, limits);
    return (Verdict){.proven = solution.value,
                     .nodes = solution.nodes,
                     .line_length = solution.value == VALUE_WIN || solution.value == VALUE_DRAW,
                     .line = {(Move)solution.move}};
}

Verdict toolkit_verdict(const EngineResult *result) {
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
