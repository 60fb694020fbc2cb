/* Forecasts order the prover's work, and never decide its result. */
#include "agent/book/strategy.h"
#include "agent/prove/prover.h"
#include "agent/solver/forecast.h"
#include "support/games.h"

#include "common/game/nineboard.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* This program brings its own forecasts, which the prover is then linked with. */
float sound_forecast_win(const Network *guide, const Board *board, float effort);
void sound_forecast_moves(const Network *guide, const Board *board, unsigned moves, float effort,
                          float costs[GRID_CELLS]);
#define forecast_win sound_forecast_win
#define forecast_moves sound_forecast_moves
#include "agent/solver/forecast.c" /* NOLINT(bugprone-suspicious-include) */
#undef forecast_win
#undef forecast_moves

/* Forecasts for positions with fewer marks come out as `overflow`. */
enum { SOUND_FROM_MARKS = 27 };
static float overflow;

static bool overflows(const Board *board) {
    return board_to_state(board).turns < SOUND_FROM_MARKS;
}

float forecast_win(const Network *guide, const Board *board, float effort) {
    return overflows(board) ? overflow : sound_forecast_win(guide, board, effort);
}

void forecast_moves(const Network *guide, const Board *board, unsigned moves, float effort,
                    float costs[GRID_CELLS]) {
    sound_forecast_moves(guide, board, moves, effort, costs);
    for (int cell = 0; cell < GRID_CELLS && overflows(board); cell++) {
        costs[cell] = overflow;
    }
}

static bool record(void *context, const BookEntry *entry, Error *error) {
    return book_add(context, entry, error);
}

static void test_a_cost_that_overflows_refutes_nothing(void **state) {
    (void)state;
    const float OVERFLOWS[] = {INFINITY, NAN};
    for (size_t i = 0; i < sizeof OVERFLOWS / sizeof *OVERFLOWS; i++) {
        overflow = OVERFLOWS[i];
        SolverPool pool;
        assert_true(solver_pool_create(&pool, &(EngineSettings){.threads = 2, .hash_mb = 4}, NULL));
        Book book = {0}, strategy = {0};
        Prover prover = {.pool = &pool,
                         .known = &book,
                         .record = record,
                         .context = &book,
                         .leaf_nodes = 1e6,
                         .shard = 1,
                         .shard_count = 1};
        Position position = games_parse(&NINEBOARD, "62619694842518913979811245");
        BookPosition opening = book_position(&position);
        assert_int_equal(prover_prove(&prover, &opening), PROOF_DONE);
        assert_float_equal(prover.share_done, 1, 1e-6);
        assert_true(strategy_copy(&book, &opening.state, &strategy, NULL));
        assert_int_equal(strategy.entries[1].kind, BOOK_SPLIT);
        book_free(&book);
        book_free(&strategy);
        solver_pool_destroy(&pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_cost_that_overflows_refutes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
