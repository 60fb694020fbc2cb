#include "agent/book/prover.h"

#include "agent/solver/forecast.h"
#include "common/base/system.h"
#include "common/game/nineboard.h"

#include <math.h>

/* Shards share out the positions this many moves from the opening: some thousands. */
enum { SHARD_DEPTH = 7 };
/* Nodes that the solver takes for each that the guide expects. */
static const double NODES_PER_COST = 2.3;
/* A leaf that takes this many times the usual nodes is split after all. */
static const double LEAF_PATIENCE = 6;
/* X turns from a move once a reply to it looks this many times dearer than another move. */
static const float TURN_BACK_MARGIN = 4;
/* The forecast's effort for a choice, as a share of the proof that hangs on it, and at most. */
static const float FORECAST_SHARE = 0.05F;
static const float MOST_FORECAST_EFFORT = 2e6F;
static const float REPLY_EFFORT = 100;

/* A position with X to move. */
typedef struct {
    BookPosition position;
    float cost;
    float limit;  /* the cost at which to turn back */
    double share; /* of the whole proof */
    int depth;
    bool owned; /* by this shard, with all that follows from it */
} Task;

/* O's distinct replies that do not lose at once, the dearest first: it is the likeliest to show
 * that X chose badly. Returns their number, or -1 if one of them wins or the game is drawn. */
static int split_replies(const Prover *prover, const Task *parent, const BookPosition *position,
                         Task tasks[GRID_CELLS]) {
    Board board = board_from_state(&position->state);
    if (position->state.outcome != OUTCOME_NONE || board_can_win_now(&board)) {
        return -1;
    }
    int count = 0;
    double total = 0;
    for (unsigned rest = board_distinct_moves(&board, board_safe_moves(&board)); rest != 0;
         rest &= rest - 1) {
        Board child;
        board_play(&child, &board, grid_first(rest));
        Task task = *parent;
        task.position = book_position_after(position, (Move)grid_first(rest));
        task.depth += 2;
        if (board_safe_moves(&child) == 0) {
            return -1;
        }
        task.cost = forecast_win(solver_guide(prover->solver), &child, REPLY_EFFORT);
        task.cost = fminf(task.cost, 1e20F); /* so that shares are numbers */
        total += task.cost;
        int place = count++;
        for (; place > 0 && tasks[place - 1].cost < task.cost; place--) {
            tasks[place] = tasks[place - 1];
        }
        tasks[place] = task;
    }
    for (int i = 0; i < count; i++) {
        tasks[i].share = parent->share * tasks[i].cost / total;
    }
    return count;
}

/* Whether a win for either side looks small enough for the solver. */
static bool is_leaf(const Prover *prover, const Task *task) {
    Board board = board_from_state(&task->position.state);
    float refutation = 0;
    for (unsigned moves = board_safe_moves(&board); moves != 0; moves &= moves - 1) {
        Board child;
        board_play(&child, &board, grid_first(moves));
        refutation += forecast_win(solver_guide(prover->solver), &child, 0);
    }
    return fminf(task->cost, refutation) * NODES_PER_COST <= prover->leaf_nodes;
}

static Solution solve_leaf(Prover *prover, const Task *task) {
    Board board = board_from_state(&task->position.state);
    SolverLimits limits = {.budget = prover->budget,
                           .nodes = (uint64_t)(LEAF_PATIENCE * prover->leaf_nodes)};
    Solution solution = solver_solve(prover->solver, &board, &limits);
    prover->nodes += solution.nodes;
    return solution;
}

/* Returns X's distinct safe moves, with their costs. */
static unsigned price_moves(const Prover *prover, const Task *task, float costs[GRID_CELLS]) {
    Board board = board_from_state(&task->position.state);
    unsigned moves = board_distinct_moves(&board, board_safe_moves(&board));
    float cost = fmaxf(task->cost, (float)prover->leaf_nodes);
    forecast_moves(solver_guide(prover->solver), &board, moves,
                   fminf(FORECAST_SHARE * cost, MOST_FORECAST_EFFORT), costs);
    return moves;
}

static ProofStatus record(Prover *prover, const BookPosition *position, BookKind kind, int move) {
    BookEntry entry = {*position, kind, (Move)move};
    if (!prover->record(prover->context, &entry)) {
        return PROOF_STOPPED;
    }
    return kind == BOOK_FAILS ? PROOF_FAILED : PROOF_DONE;
}

static ProofStatus prove_task(Prover *prover, Task *task);

static ProofStatus prove_replies(Prover *prover, const Task *parent, const BookPosition *position) {
    Task tasks[GRID_CELLS];
    int count = split_replies(prover, parent, position, tasks);
    ProofStatus status = count < 0 ? PROOF_FAILED : PROOF_DONE;
    for (int i = 0; i < count; i++) {
        const BookEntry *entry = book_find(prover->known, &tasks[i].position.state);
        status = entry != NULL && entry->kind == BOOK_FAILS ? PROOF_FAILED : status;
    }
    for (int i = 0; i < count && (status == PROOF_DONE || status == PROOF_ELSEWHERE); i++) {
        double share_before = prover->share_done;
        ProofStatus found = prove_task(prover, &tasks[i]);
        status = found == PROOF_DONE ? status : found;
        if (found != PROOF_STOPPED) {
            prover->share_done = share_before + (found == PROOF_FAILED ? 0 : tasks[i].share);
        }
    }
    return status;
}

/* Always works on X's cheapest move. */
static ProofStatus prove_by_splitting(Prover *prover, const Task *task) {
    double share_before = prover->share_done;
    float costs[GRID_CELLS];
    for (unsigned moves = price_moves(prover, task, costs); moves != 0;) {
        int cell = forecast_cheapest(costs, moves);
        if (costs[cell] > task->limit) {
            prover->dear_cost = costs[cell];
            return PROOF_TOO_DEAR;
        }
        unsigned others = moves ^ 1U << cell;
        Task attempt = *task;
        if (others != 0) {
            attempt.limit =
                fminf(task->limit, TURN_BACK_MARGIN * costs[forecast_cheapest(costs, others)]);
        }
        BookPosition after = book_position_after(&task->position, (Move)cell);
        prover->share_done = share_before;
        ProofStatus status = prove_replies(prover, &attempt, &after);
        if (status == PROOF_TOO_DEAR) {
            costs[cell] = prover->dear_cost;
        } else if (status == PROOF_FAILED) {
            moves = others;
        } else {
            return status == PROOF_DONE ? record(prover, &task->position, BOOK_SPLIT, cell)
                                        : status;
        }
    }
    return record(prover, &task->position, BOOK_FAILS, 0);
}

static ProofStatus prove_task(Prover *prover, Task *task) {
    const GameState *state = &task->position.state;
    const BookEntry *entry = book_find(prover->known, state);
    if (entry != NULL) {
        return entry->kind == BOOK_FAILS ? PROOF_FAILED : PROOF_DONE;
    }
    if (!task->owned && (task->depth >= SHARD_DEPTH || is_leaf(prover, task))) {
        if (NINEBOARD.canonical_hash(state) % prover->shard_count + 1 != (unsigned)prover->shard) {
            return PROOF_ELSEWHERE;
        }
        task->owned = true;
    }
    Solution solution = is_leaf(prover, task) ? solve_leaf(prover, task) : (Solution){0};
    if (solution.value != VALUE_UNKNOWN) {
        return record(prover, &task->position, solution.value == VALUE_WIN ? BOOK_END : BOOK_FAILS,
                      solution.move);
    }
    return meter_budget_is_spent(&prover->budget) ? PROOF_STOPPED
                                                  : prove_by_splitting(prover, task);
}

ProofStatus prover_prove(Prover *prover, const BookPosition *opening) {
    prover->share_done = 0;
    if (book_find(prover->known, &opening->state) != NULL) {
        return PROOF_DONE;
    }
    ProofStatus status =
        prove_replies(prover, &(Task){.limit = INFINITY, .share = 1, .depth = -1}, opening);
    return status == PROOF_DONE ? record(prover, opening, BOOK_PROVEN, 0) : status;
}

/* Draws a reply as often as it costs. Its share then is the chance of the whole line. */
static Task draw_reply(const Task *tasks, int count, double share_of_all, Random *random) {
    double left = random_fraction(random) * share_of_all;
    int drawn = 0;
    while (drawn < count - 1 && (left -= tasks[drawn].share) >= 0) {
        drawn++;
    }
    return tasks[drawn];
}

ProofSample prover_sample(Prover *prover, const BookPosition *opening, Random *random) {
    ProofSample sample = {0};
    Task task = {.share = 1};
    BookPosition position = *opening;
    for (;;) {
        Task tasks[GRID_CELLS];
        int count = split_replies(prover, &task, &position, tasks);
        if (count <= 0) {
            sample.failed = count < 0;
            return sample;
        }
        task = draw_reply(tasks, count, task.share, random);
        double started_at = system_seconds();
        Value value = is_leaf(prover, &task) ? solve_leaf(prover, &task).value : VALUE_UNKNOWN;
        if (value == VALUE_UNKNOWN) {
            float costs[GRID_CELLS];
            unsigned moves = price_moves(prover, &task, costs);
            position = book_position_after(&task.position, (Move)forecast_cheapest(costs, moves));
        }
        sample.seconds += (system_seconds() - started_at) / task.share;
        if (value != VALUE_UNKNOWN) {
            sample.leaves = 1 / task.share;
            sample.failed = value != VALUE_WIN;
            return sample;
        }
    }
}
