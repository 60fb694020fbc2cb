/* The exact solver, against known values and against exhaustive search. */
#include "agent/forcing/forcing.h"
#include "agent/solver/guide.h"
#include "agent/solver/solver.h"
#include "support/boards.h"
#include "support/values.h"

#include <math.h>

static const SolverLimits NO_LIMIT = {.budget.deadline = INFINITY};

static Solver *create_solver(int threads, int megabytes) {
    Solver *solver = solver_create(threads, (size_t)megabytes * MEGABYTE, NULL);
    assert_non_null(solver);
    return solver;
}

static Value opposite(Value value) {
    return VALUE_WIN + VALUE_LOSS - value;
}

static Value value_of_move(Solver *solver, GameState state, int cell) {
    NINEBOARD.play(&state, (Move)cell);
    if (state.outcome != OUTCOME_NONE) {
        return state.outcome == OUTCOME_DRAW ? VALUE_DRAW : VALUE_WIN;
    }
    Board board = board_from_state(&state);
    return opposite(solver_solve(solver, &board, &NO_LIMIT).value);
}

static void test_every_known_move_has_its_value(void **state) {
    (void)state;
    Solver *solver = create_solver(1, 1);
    int count = 0;
    const KnownPosition *list = values_by_move(&count);
    for (const KnownPosition *known = list; known < list + count; known++) {
        Board board = board_from_state(&known->state);
        Solution solution = solver_solve(solver, &board, &NO_LIMIT);
        assert_int_equal(solution.value, known->value);
        assert_true(known->value == VALUE_LOSS || known->moves[solution.move] == known->value);
        for (unsigned cells = board_legal_moves(&board); cells != 0; cells &= cells - 1) {
            assert_int_equal(value_of_move(solver, known->state, grid_first(cells)),
                             known->moves[grid_first(cells)]);
        }
    }
    solver_destroy(solver);
}

static void test_the_hard_positions_have_their_values(void **state) {
    (void)state;
    Solver *solver = create_solver(2, 32);
    int count = 0;
    const KnownPosition *list = values_hard(&count);
    for (const KnownPosition *known = list; known < list + count; known++) {
        Board board = board_from_state(&known->state);
        assert_int_equal(solver_solve(solver, &board, &NO_LIMIT).value, known->value);
    }
    solver_destroy(solver);
}

/* By the plain rules, with no table and no pruning but at a win. */
static Value exhaust(const GameState *state) {
    if (state->outcome != OUTCOME_NONE) {
        return state->outcome == OUTCOME_DRAW ? VALUE_DRAW : VALUE_LOSS;
    }
    Move moves[GAME_MAX_MOVES];
    const uint16_t *own = state->marks[state->side], *other = state->marks[!state->side];
    Value best =
        grid_winning_cells(own[state->focus], other[state->focus]) ? VALUE_WIN : VALUE_LOSS;
    for (int i = NINEBOARD.legal_moves(state, moves) - 1; i >= 0 && best != VALUE_WIN; i--) {
        GameState after = *state;
        NINEBOARD.play(&after, moves[i]);
        Value value = opposite(exhaust(&after));
        best = value > best ? value : best;
    }
    return best;
}

/* Draws are rare, and come only from the longest games. */
static void test_late_positions_and_draws_match_exhaustive_search(void **state) {
    (void)state;
    Solver *solver = create_solver(1, 1);
    Random random = {1};
    for (int draws = 0; draws < 20;) {
        Board board = boards_random(48 + random_below(&random, 12), &random);
        GameState plain = board_to_state(&board);
        if (plain.turns >= 48) {
            Solution solution = solver_solve(solver, &board, &NO_LIMIT);
            assert_int_equal(solution.value, exhaust(&plain));
            draws += solution.value == VALUE_DRAW;
            if (solution.value != VALUE_LOSS) {
                NINEBOARD.play(&plain, (Move)solution.move);
                assert_int_equal(solution.value, opposite(exhaust(&plain)));
            }
        }
    }
    solver_destroy(solver);
}

/* What a move takes of the allowance; more than any if it is never tried. */
static int price_of(const Board *board, int cell) {
    unsigned threats = board_own_threats_after(board, cell);
    bool threatens = threats != board->threats[board->side];
    int replies = grid_count(board_safe_replies(board, cell) & ~threats);
    if (replies <= 1) {
        return 0;
    }
    if (replies == 2 + threatens) {
        return FORCING_HIGH_PRICE;
    }
    return replies == 2 ? FORCING_LOW_PRICE : FORCING_ALLOWANCE + 1;
}

/* The definition of a forcing win. */
static bool forces_a_win(const Board *board, unsigned moves, int allowance) {
    bool wins = false;
    for (; moves != 0 && !wins; moves &= moves - 1) {
        Board child = board_after(board, grid_first(moves));
        int left = allowance - price_of(board, grid_first(moves));
        wins = board_legal_moves(&child) != 0 && left >= 0;
        for (unsigned rest = board_safe_moves(&child); rest != 0 && wins; rest &= rest - 1) {
            Board next = board_after(&child, grid_first(rest));
            wins = forces_a_win(&next, board_safe_moves(&next), left);
        }
    }
    return wins;
}

static bool check_forcing_move(const Board *board, int cell, int allowance) {
    assert_int_equal(cell != GRID_CELLS, forces_a_win(board, board_safe_moves(board), allowance));
    assert_true(cell == GRID_CELLS || forces_a_win(board, 1U << cell, allowance));
    return cell != GRID_CELLS;
}

static void test_forcing_wins_are_those_of_a_plain_search(void **state) {
    (void)state;
    endgame_board_init();
    Random random = {2};
    int wins = 0, wide_wins = 0;
    for (int trial = 0; trial < 30000; trial++) {
        Board board = boards_random(5 + trial % 55, &random);
        EndgameBoard endgame = endgame_board_from(&board);
        int wide = forcing_search(&endgame, FORCING_ALLOWANCE);
        wins += check_forcing_move(&board, forcing_search(&endgame, 0), 0);
        wide_wins += check_forcing_move(&board, wide, FORCING_ALLOWANCE);
    }
    assert_in_range(wins, 3000, 27000);
    assert_in_range(wide_wins, wins + 500, 27000);
}

/* Two moves on, the attacker is to move again, so the position can be made afresh. */
static void test_the_endgame_board_follows_the_board(void **state) {
    (void)state;
    endgame_board_init();
    Random random = {3};
    for (int trial = 0; trial < 10000; trial++) {
        Board board = boards_random(1 + trial % 50, &random);
        EndgameBoard played = endgame_board_from(&board);
        Role mover = ATTACKER;
        for (; mover <= DEFENDER && board_safe_moves(&board) != 0; mover++) {
            assert_int_equal(nibbles_to_mask(endgame_safe_moves(&played, mover)),
                             board_safe_moves(&board));
            int cell = boards_random_cell(board_safe_moves(&board), &random);
            EndgameBoard parent = played;
            endgame_play(&played, &parent, mover, cell);
            board = board_after(&board, cell);
        }
        if (mover > DEFENDER) {
            EndgameBoard fresh = endgame_board_from(&board);
            assert_memory_equal(&played, &fresh,
                                offsetof(EndgameBoard, focus) + sizeof fresh.focus);
        }
    }
}

static void test_no_sum_of_estimates_reads_as_refuted(void **state) {
    (void)state;
    Guess dearest = {.outputs = {[OUTPUT_VALUE] = -(1 << 24), [OUTPUT_SIZE] = 1 << 24}};
    guide_set_cost(&dearest);
    float total = guide_move_cost(&dearest, 1 << 24);
    assert_true(total > 1e20F && total <= COST_MOST);
    for (int doubling = 0; doubling < 200; doubling++) {
        total = cost_add(total, total);
    }
    assert_false(cost_is_settled(total));
    assert_true(cost_add(total, COST_REFUTED) == COST_REFUTED);
    assert_true(cost_add(COST_PROVEN, COST_PROVEN) == COST_PROVEN);
}

static void test_a_limit_gives_unknown(void **state) {
    (void)state;
    Solver *solver = create_solver(2, 1);
    Position position = games_parse(&NINEBOARD, "28");
    Board board = board_from_state(&position.state);
    const SolverLimits LIMITS[] = {{.budget.deadline = INFINITY, .nodes = 5000},
                                   {.budget.deadline = 0},
                                   {.budget.deadline = INFINITY, .reach = 1e9}};
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        Solution solution = solver_solve(solver, &board, &LIMITS[i]);
        assert_int_equal(solution.value, VALUE_UNKNOWN);
        assert_in_range(solution.nodes, 0, 10000);
    }
    solver_destroy(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_known_move_has_its_value),
        cmocka_unit_test(test_the_hard_positions_have_their_values),
        cmocka_unit_test(test_late_positions_and_draws_match_exhaustive_search),
        cmocka_unit_test(test_forcing_wins_are_those_of_a_plain_search),
        cmocka_unit_test(test_the_endgame_board_follows_the_board),
        cmocka_unit_test(test_no_sum_of_estimates_reads_as_refuted),
        cmocka_unit_test(test_a_limit_gives_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
