#include "agent/prove/subgoal.h"

#include "agent/solver/forecast.h"

#include <math.h>

/* The forecast for O's win: after every safe move of X's. */
static float refutation_cost(Solver *solver, const Board *board) {
    float cost = 0;
    for (unsigned moves = board_safe_moves(board); moves != 0; moves &= moves - 1) {
        Board child;
        board_play(&child, board, grid_first(moves));
        cost += forecast_win(solver_guide(solver), &child, 0);
    }
    return cost;
}

/* By marks, as the book matches positions. Replies whose patterns alone are mirror images have the
 * same value, but each needs an entry of its own. */
static bool is_listed(const Subgoal *replies, int count, const BookPosition *position) {
    for (int i = 0; i < count; i++) {
        if (book_same_position(&replies[i].position.state, &position->state)) {
            return true;
        }
    }
    return false;
}

int subgoal_split(Solver *solver, const BookPosition *position, double leaf_nodes,
                  Subgoal replies[GRID_CELLS]) {
    Board board = board_from_state(&position->state);
    if (position->state.outcome != OUTCOME_NONE || board_can_win_now(&board)) {
        return -1;
    }
    int count = 0;
    double total = 0;
    for (unsigned rest = board_safe_moves(&board); rest != 0; rest &= rest - 1) {
        Subgoal reply = {.position = book_position_after(position, (Move)grid_first(rest))};
        if (is_listed(replies, count, &reply.position)) {
            continue;
        }
        Board child;
        board_play(&child, &board, grid_first(rest));
        if (board_safe_moves(&child) == 0) {
            return -1;
        }
        reply.cost = fminf(forecast_win(solver_guide(solver), &child, SUBGOAL_REPLY_EFFORT),
                           SUBGOAL_MOST_COST);
        reply.is_leaf =
            fminf(reply.cost, refutation_cost(solver, &child)) * SUBGOAL_NODES_PER_COST <=
            leaf_nodes;
        total += reply.cost;
        int place = count++;
        for (; place > 0 && replies[place - 1].cost < reply.cost; place--) {
            replies[place] = replies[place - 1];
        }
        replies[place] = reply;
    }
    for (int i = 0; i < count; i++) {
        replies[i].share = total > 0 ? replies[i].cost / total : 1.0 / count;
    }
    return count;
}

Solution subgoal_solve(Solver *solver, const Subgoal *subgoal, double leaf_nodes, Budget budget) {
    if (!subgoal->is_leaf) {
        return (Solution){.value = VALUE_UNKNOWN};
    }
    Board board = board_from_state(&subgoal->position.state);
    SolverLimits limits = {.budget = budget,
                           .nodes = (uint64_t)(SUBGOAL_LEAF_PATIENCE * leaf_nodes)};
    return solver_solve(solver, &board, &limits);
}

unsigned subgoal_price_moves(Solver *solver, const Subgoal *subgoal, double leaf_nodes,
                             float costs[GRID_CELLS]) {
    Board board = board_from_state(&subgoal->position.state);
    unsigned moves = board_distinct_moves(&board, board_safe_moves(&board));
    float effort = SUBGOAL_FORECAST_SHARE * fmaxf(subgoal->cost, (float)leaf_nodes);
    forecast_moves(solver_guide(solver), &board, moves, fminf(effort, SUBGOAL_MOST_FORECAST_EFFORT),
                   costs);
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
        costs[grid_first(rest)] = fminf(costs[grid_first(rest)], SUBGOAL_MOST_COST);
    }
    return moves;
}
