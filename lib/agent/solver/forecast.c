#include "agent/solver/forecast.h"

#include "agent/forcing/forcing.h"

#include <math.h>

/* The defender's replies to one move, and what each costs the attacker. */
typedef struct {
    int count;
    Board boards[GRID_CELLS];
    float costs[GRID_CELLS];
    float total;
} PricedReplies;

static void guess_replies(const Network *guide, const Board *board, int cell,
                          PricedReplies *replies) {
    Board child;
    board_play(&child, board, cell);
    replies->count = 0;
    replies->total = board_legal_moves(&child) == 0 ? INFINITY : 1;
    for (unsigned rest = board_distinct_moves(&child, board_safe_moves(&child)); rest != 0;
         rest &= rest - 1) {
        Board *reply = &replies->boards[replies->count];
        board_play(reply, &child, grid_first(rest));
        replies->costs[replies->count] = forecast_win(guide, reply, 0);
        replies->total += replies->costs[replies->count++];
    }
}

static float refine_replies(const Network *guide, const PricedReplies *replies, float effort) {
    if (effort < FORECAST_LEAST_EFFORT || replies->total == INFINITY) {
        return replies->total;
    }
    float total = 1;
    for (int i = 0; i < replies->count; i++) {
        float share = effort * replies->costs[i] / replies->total;
        total += share < FORECAST_LEAST_EFFORT ? replies->costs[i]
                                               : forecast_win(guide, &replies->boards[i], share);
    }
    return total;
}

void forecast_moves(const Network *guide, const Board *board, unsigned moves, float effort,
                    float costs[GRID_CELLS]) {
    PricedReplies replies[GRID_CELLS];
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
        guess_replies(guide, board, grid_first(rest), &replies[grid_first(rest)]);
        costs[grid_first(rest)] = replies[grid_first(rest)].total;
    }
    float least = costs[forecast_cheapest(costs, moves)];
    float claims[GRID_CELLS];
    float all_claims = 0;
    for (unsigned rest = moves; rest != 0 && least < INFINITY; rest &= rest - 1) {
        float ratio = least / costs[grid_first(rest)];
        claims[grid_first(rest)] = ratio * ratio;
        all_claims += ratio * ratio;
    }
    for (unsigned rest = moves; rest != 0 && least < INFINITY; rest &= rest - 1) {
        int cell = grid_first(rest);
        costs[cell] = refine_replies(guide, &replies[cell], effort * claims[cell] / all_claims);
    }
}

int forecast_cheapest(const float costs[GRID_CELLS], unsigned moves) {
    int cheapest = grid_first(moves);
    for (; moves != 0; moves &= moves - 1) {
        cheapest = costs[grid_first(moves)] < costs[cheapest] ? grid_first(moves) : cheapest;
    }
    return cheapest;
}

float forecast_win(const Network *guide, const Board *board, float effort) {
    unsigned safe = board_safe_moves(board);
    if (safe == 0) {
        return INFINITY;
    }
    if (forcing_win(board) != GRID_CELLS) {
        return GUIDE_FORCING_SIZE;
    }
    Guess guess;
    guide_guess(guide, board, &guess);
    if (effort < FORECAST_LEAST_EFFORT) {
        return guess.cost;
    }
    float costs[GRID_CELLS];
    guide_price_moves(&guess, safe, costs);
    unsigned moves = guide_moves_within(costs, FORECAST_COST_MARGIN * guess.cost);
    forecast_moves(guide, board, moves, effort - FORECAST_LEAST_EFFORT, costs);
    return costs[forecast_cheapest(costs, moves)];
}
