#include "agent/book/verifier.h"

#include "agent/book/checker.h"
#include "common/base/system.h"

#include <math.h>
#include <string.h>

typedef struct {
    Solver *solver;
    Budget budget;
    uint64_t nodes, most_nodes;
} Adviser;

static int advise(void *context, const CheckerGame *game) {
    Adviser *adviser = context;
    unsigned winning =
        grid_winning_cells(game->marks[SIDE_X][game->board], game->marks[SIDE_O][game->board]);
    if (winning != 0) {
        return grid_first(winning);
    }
    GameState state = {.side = SIDE_X, .turns = game->length - 1, .focus = (int8_t)game->board};
    memcpy(state.marks, game->marks, sizeof state.marks);
    Board board = board_from_state(&state);
    Solution solution = solver_find_win(adviser->solver, &board, adviser->budget);
    adviser->nodes += solution.nodes;
    adviser->most_nodes =
        solution.nodes > adviser->most_nodes ? solution.nodes : adviser->most_nodes;
    return solution.value == VALUE_WIN ? solution.move : NO_MOVE;
}

/* A fault beyond O's first reply comes after a move that the solver called a win. */
static void explain(const char *line, const Checker *checker, Error *error) {
    int length = (int)strlen(line);
    const char *verdict = checker->game.length <= length + 1
                              ? "does not win"
                              : "is not confirmed, as the solver's advice was wrong";
    error_set(error, "the book's move %c after %.*s %s: after %s, %s", line[length - 1], length - 1,
              line, verdict, checker->game.digits, checker->fault);
}

typedef struct {
    Verifier *verifier;
    SolverPool *pool;
    int next;
    int first_fault; /* the count of lines, while there is none */
    Error *error;
} Checking;

static void work(void *context, Solver *solver) {
    Checking *checking = context;
    Verifier *verifier = checking->verifier;
    SolverPool *pool = checking->pool;
    Adviser adviser = {.solver = solver, .budget = solver_pool_budget(pool)};
    while (checking->next < checking->first_fault && !solver_pool_is_stopped(pool)) {
        int index = checking->next++;
        pthread_mutex_unlock(&pool->lock);
        double started_at = system_seconds();
        Checker checker = {.advise = advise, .context = &adviser};
        adviser.nodes = 0;
        bool wins = checker_x_wins(&checker, verifier->lines[index]);
        pthread_mutex_lock(&pool->lock);
        verifier->passed += wins;
        verifier->games += checker.games_won;
        verifier->nodes += adviser.nodes;
        verifier->longest_seconds = fmax(verifier->longest_seconds, system_seconds() - started_at);
        if (adviser.most_nodes > verifier->most_nodes_a_move) {
            verifier->most_nodes_a_move = adviser.most_nodes;
        }
        if (!wins && index < checking->first_fault && !solver_pool_is_stopped(pool)) {
            checking->first_fault = index;
            explain(verifier->lines[index], &checker, checking->error);
        }
    }
}

bool verifier_check(Verifier *verifier, SolverPool *pool, Error *error) {
    error_set(error, "stopped before every end position was checked");
    solver_pool_run(pool, work, &(Checking){verifier, pool, 0, verifier->count, error});
    return verifier->passed == verifier->count;
}
