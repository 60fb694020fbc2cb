#include "agent/analysis/move_values.h"

#include <math.h>

/* The solver's head start to prove the position, and its nodes for each of alpha-beta's. */
enum { SOLVER_HEAD_START = 250000, SOLVER_NODES_PER_NODE = 2 };

static GameState state_after(const MoveValues *values, int index) {
    GameState after = values->state;
    values->game->play(&after, values->verdicts[index].line[0]);
    return after;
}

static bool is_open(const MoveValues *values, int index) {
    return values->verdicts[index].proven == VALUE_UNKNOWN;
}

/* `reply` is a verdict on the position after the move. */
static void learn_of_move(MoveValues *values, int index, const Verdict *reply) {
    GameState after = state_after(values, index);
    Verdict *verdict = &values->verdicts[index];
    verdict_learn(&values->replies[index], reply);
    *verdict = verdict_on_move(&values->state, verdict->line[0], &after, &values->replies[index]);
    values->position_proven |= verdict->proven == VALUE_WIN;
    values->nodes += reply->nodes;
}

static void learn_of_position(MoveValues *values, const Verdict *position) {
    for (int i = 0; i < values->count; i++) {
        if (verdict_proves_move(position, values->verdicts[i].line[0])) {
            GameState after = state_after(values, i);
            Verdict reply = {.proven =
                                 verdict_value_after(&values->state, &after, position->proven)};
            learn_of_move(values, i, &reply);
        }
    }
    values->position_proven |= position->proven != VALUE_UNKNOWN;
    values->nodes += position->nodes;
}

/* To `depth` turns from the position itself. A search that is cut short sooner counts for nothing.
 */
static void deepen(MoveValues *values, int index, int depth, const Budget *budget) {
    GameState after = state_after(values, index);
    EstimateLimits limits = {.budget = *budget,
                             .depth = depth - (after.turns - values->state.turns)};
    Verdict reply = values->analyst->estimate(values->analyst, &after, &limits);
    if (reply.proven == VALUE_UNKNOWN && reply.depth < limits.depth) {
        reply = (Verdict){.nodes = reply.nodes};
    }
    learn_of_move(values, index, &reply);
}

static void recall(MoveValues *values) {
    Analyst *analyst = values->analyst;
    Verdict position = analyst->recall(analyst, &values->state);
    learn_of_position(values, &position);
    for (int i = 0; i < values->count; i++) {
        GameState after = state_after(values, i);
        if (after.outcome == OUTCOME_NONE) {
            Verdict reply = analyst->recall(analyst, &after);
            learn_of_move(values, i, &reply);
        }
    }
}

void move_values_start(MoveValues *values, Analyst *analyst, const Game *game,
                       const GameState *state) {
    Move moves[GAME_MAX_MOVES];
    *values = (MoveValues){.analyst = analyst,
                           .game = game,
                           .state = *state,
                           .count = game->legal_moves(state, moves)};
    for (int i = 0; i < values->count; i++) {
        values->verdicts[i] = (Verdict){.line_length = 1, .line = {moves[i]}};
        GameState after = state_after(values, i);
        if (after.outcome != OUTCOME_NONE) {
            Verdict end = verdict_of_end(&after);
            learn_of_move(values, i, &end);
        } else {
            deepen(values, i, MOVE_VALUES_FIRST_DEPTH, &(Budget){.deadline = INFINITY});
        }
    }
    if (!analyst->estimates_alone) {
        recall(values);
    }
}

int move_values_count_proven(const MoveValues *values) {
    int proven = 0;
    for (int i = 0; i < values->count; i++) {
        proven += !is_open(values, i);
    }
    return proven;
}

/* Each open move gets an equal part of the time that is left. */
static void solve_each_once(MoveValues *values, const Budget *budget) {
    int open = values->count - move_values_count_proven(values);
    for (int i = 0; i < values->count && !meter_budget_is_spent(budget); i++) {
        if (is_open(values, i)) {
            GameState after = state_after(values, i);
            Budget part = meter_budget_share(budget, 1.0 / open--);
            Verdict reply = analyst_solve(values->analyst, &after, &part);
            learn_of_move(values, i, &reply);
        }
    }
}

void move_values_solve(MoveValues *values, const Budget *budget) {
    int proven;
    do { /* Again with the time that the easy moves left over. */
        proven = move_values_count_proven(values);
        solve_each_once(values, budget);
    } while (move_values_count_proven(values) > proven);
}

static uint64_t alpha_beta_nodes(const MoveValues *values) {
    return values->nodes - values->solver_nodes;
}

/* At first even a proven move is searched, for the length of its line or a score to rank it by. */
static bool is_in_first_look(const MoveValues *values) {
    return alpha_beta_nodes(values) < (uint64_t)values->count * ANALYST_QUICK_NODES;
}

/* The index of the shallowest move that is still to be deepened, or -1. */
static int next_to_deepen(const MoveValues *values, int last_depth) {
    int next = -1;
    for (int i = 0; i < values->count; i++) {
        const Verdict *move = &values->verdicts[i];
        bool lacks_length = move->proven != VALUE_DRAW && move->turns_to_end == 0 &&
                            state_after(values, i).outcome == OUTCOME_NONE;
        bool wanted = is_open(values, i) || (lacks_length && is_in_first_look(values));
        if (wanted && move->depth < last_depth &&
            (next < 0 || move->depth < values->verdicts[next].depth)) {
            next = i;
        }
    }
    return next;
}

/* The position comes first, as one winning move is far cheaper to find than every move's value. The
 * moves then take turns. False if every proof is out of reach. */
static bool work_on_a_proof(MoveValues *values, const Budget *budget) {
    Analyst *analyst = values->analyst;
    SolverLimits limits = analyst_step(analyst, values->nodes, budget);
    uint64_t nodes_before = values->nodes;
    bool worked = false;
    if (!values->position_proven) {
        Verdict proof = analyst->prove(analyst, &values->state, &limits);
        learn_of_position(values, &proof);
        worked = !analyst_gave_up(&proof, &limits);
    }
    for (int tried = 0; tried < values->count && !worked; tried++) {
        int index = values->next_to_prove = (values->next_to_prove + 1) % values->count;
        if (is_open(values, index)) {
            GameState after = state_after(values, index);
            Verdict proof = analyst->prove(analyst, &after, &limits);
            learn_of_move(values, index, &proof);
            worked = !analyst_gave_up(&proof, &limits);
        }
    }
    values->solver_nodes += values->nodes - nodes_before;
    return worked;
}

static bool solver_is_due(const MoveValues *values) {
    uint64_t allowance = (values->position_proven ? 0 : SOLVER_HEAD_START) +
                         SOLVER_NODES_PER_NODE * alpha_beta_nodes(values);
    return !values->analyst->estimates_alone && move_values_count_proven(values) < values->count &&
           values->solver_nodes < allowance;
}

bool move_values_analyse(MoveValues *values, int depth, const Budget *budget) {
    while (!meter_budget_is_spent(budget)) {
        int next = next_to_deepen(values, depth > 0 ? depth : VERDICT_MAX_LINE);
        bool looking = next >= 0 && is_in_first_look(values);
        if (!looking && solver_is_due(values) && work_on_a_proof(values, budget)) {
            continue;
        }
        if (next < 0) {
            if (depth == 0) { /* What no depth decides is a draw, which takes the solver. */
                move_values_solve(values, budget);
            }
            return !meter_budget_is_spent(budget);
        }
        deepen(values, next, values->verdicts[next].depth + 1, budget);
    }
    return false;
}

void move_values_rank(const MoveValues *values, const Verdict *ranked[GAME_MAX_MOVES]) {
    for (int i = 0; i < values->count; i++) {
        int place = i;
        for (; place > 0 && verdict_is_better(&values->verdicts[i], ranked[place - 1]); place--) {
            ranked[place] = ranked[place - 1];
        }
        ranked[place] = &values->verdicts[i];
    }
}

void move_values_write_json(Json *json, const MoveValues *values) {
    json_begin_array(json, "moves");
    for (int i = 0; i < values->count; i++) {
        json_break(json, 2);
        json_begin_object(json, NULL);
        verdict_write_json_move(json, "move", values->game, values->verdicts[i].line[0]);
        verdict_write_json(json, values->game, &values->verdicts[i]);
        json_end_object(json);
    }
    json_end_array(json);
}
