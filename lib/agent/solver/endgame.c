#include "agent/solver/endgame.h"

#include "agent/forcing/forcing.h"
#include "agent/solver/guide.h"

/* A position with the attacker to move. */
typedef struct {
    EndgameBoard board;
    Nibbles safe;
    Guess guess;
    int move; /* the one last tried */
} EndgameNode;

static EndgameWin *slot_of(Endgame *endgame, const EndgameBoard *board, uint64_t *check) {
    uint64_t eight[2];
    memcpy(eight, board->pattern, sizeof eight);
    uint64_t rest = board->pattern[8] | (board->focus + 1U) << 16;
    *check = board_hash_patterns(board->pattern, board->focus + 1U);
    uint64_t key = eight[0] * BOARD_MULTIPLIERS[0] + eight[1] * BOARD_MULTIPLIERS[1] +
                   rest * BOARD_MULTIPLIERS[2];
    return &endgame->wins[key >> (64 - ENDGAME_WIN_BITS)];
}

static inline void guess(Endgame *endgame, EndgameNode *node) {
    const EndgameBoard *board = &node->board;
    Graph graph = {&graph_kinds[SIDE_X], board->pattern, board->focus, nibbles_to_mask(node->safe),
                   both_sides(nibbles_to_mask(board->threats[DEFENDER]),
                              nibbles_to_mask(board->threats[ATTACKER]))};
    network_run(&endgame->guide, &graph, node->guess.outputs);
}

static float attack(Endgame *endgame, EndgameNode *node, float limit);

/* Proves the replies one by one. The dearest is the likeliest to refute the move, so it is first.
 */
static inline float beat_replies(Endgame *endgame, EndgameNode *replies, int count, float limit) {
    float costs[GRID_CELLS];
    float rest = 0;
    for (int i = 0; i < count; i++) {
        guide_set_cost(&replies[i].guess);
        costs[i] = replies[i].guess.cost;
        rest += costs[i];
    }
    if (rest > limit || endgame->meter->stopped) {
        return rest;
    }
    for (int left = count; left > 0; left--) {
        int dearest = 0;
        for (int i = 1; i < count; i++) {
            dearest = costs[i] > costs[dearest] ? i : dearest;
        }
        rest -= cost_min(costs[dearest], rest);
        costs[dearest] = 0;
        EndgameNode *reply = &replies[dearest];
        size_t place = endgame->tape != NULL ? tape_reserve(endgame->tape) : 0;
        float cost = attack(endgame, reply, limit - rest);
        if (cost != COST_PROVEN) {
            return cost_add(cost, rest);
        }
        if (endgame->tape != NULL) {
            tape_fill(endgame->tape, place, reply->board.focus, reply->move);
        }
    }
    return COST_PROVEN;
}

/* For the position after a reply. */
static inline bool has_forcing_win(Tape *tape, EndgameBoard *board) {
    if (tape == NULL) {
        return forcing_search(board, FORCING_ALLOWANCE) != GRID_CELLS;
    }
    size_t place = tape_reserve(tape);
    int answer = forcing_record(board, tape);
    if (answer == GRID_CELLS) {
        tape->length = place;
        return false;
    }
    tape_fill(tape, place, board->focus, answer);
    return true;
}

static inline float search_move(Endgame *endgame, const EndgameNode *node, float limit) {
    EndgameBoard board;
    endgame_play(&board, &node->board, ATTACKER, node->move);
    Nibbles safe = endgame_safe_moves(&board, DEFENDER);
    if (safe == 0) {
        return endgame_focus_cells(&board, DEFENDER) != 0 ? COST_PROVEN : COST_REFUTED;
    }
    /* A forcing win after a forcing move would have been found before the move. */
    bool forcing = (safe & (safe - 1)) == 0;
    EndgameNode replies[GRID_CELLS];
    int count = 0;
    for (; safe != 0; safe &= safe - 1) {
        EndgameNode *reply = &replies[count];
        endgame_play(&reply->board, &board, DEFENDER, nibbles_first(safe));
        reply->safe = endgame_safe_moves(&reply->board, ATTACKER);
        if (reply->safe == 0) {
            return COST_REFUTED;
        }
        meter_count(endgame->meter);
        count += forcing || !has_forcing_win(endgame->tape, &reply->board);
    }
    for (int i = 0; i < count; i++) {
        guess(endgame, &replies[i]);
    }
    return beat_replies(endgame, replies, count, limit);
}

/* Returns the cost of the node's move. One that is not proven leaves nothing on the tape. */
static float try_move(Endgame *endgame, const EndgameNode *node, float limit) {
    Tape *tape = endgame->tape;
    size_t start = tape != NULL ? tape->length : 0;
    float cost = search_move(endgame, node, limit);
    if (tape != NULL && cost != COST_PROVEN) {
        tape->length = start;
    }
    return cost;
}

/* Tries the guide's choice, which needs only the two highest logits. The cell rides in their low
 * bits, so that the loop has no branch. */
static inline float try_first_move(Endgame *endgame, EndgameNode *node, float limit) {
    int32_t best = INT32_MIN, next = INT32_MIN;
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int32_t unsafe = (int32_t)nibbles_test(~node->safe, cell, 0) & 1 << 29;
        int32_t rank = node->guess.outputs[cell] * 16 + cell - unsafe;
        int32_t lower = rank < best ? rank : best;
        next = lower > next ? lower : next;
        best = rank > best ? rank : best;
    }
    node->move = best & 15;
    float second = guide_move_cost(&node->guess, (best - next) / 16);
    return try_move(endgame, node,
                    cost_min(limit, second * ENDGAME_SWITCH_MARGIN + ENDGAME_SWITCH_SLACK));
}

/* Goes on with whichever move is cheapest. Each failure raises a move's cost, so that this ends. */
static float try_other_moves(Endgame *endgame, EndgameNode *node, float first_cost, float limit) {
    float costs[GRID_CELLS];
    guide_price_moves(&node->guess, nibbles_to_mask(node->safe), costs);
    unsigned tried = 0;
    for (float cost = first_cost; cost != COST_PROVEN;) {
        float raised = cost_min(costs[node->move] * ENDGAME_SWITCH_MARGIN, COST_MOST);
        costs[node->move] = (tried >> node->move & 1) && cost < raised ? raised : cost;
        tried |= 1U << node->move;
        float second = 0;
        node->move = guide_cheapest_move(costs, &second);
        if (costs[node->move] > limit || endgame->meter->stopped) {
            return costs[node->move];
        }
        float margin = tried >> node->move & 1 ? ENDGAME_RETURN_MARGIN : ENDGAME_SWITCH_MARGIN;
        cost = try_move(endgame, node, cost_min(limit, second * margin + ENDGAME_SWITCH_SLACK));
    }
    return COST_PROVEN;
}

static float attack(Endgame *endgame, EndgameNode *node, float limit) {
    uint64_t check = 0;
    EndgameWin *win = slot_of(endgame, &node->board, &check);
    if (win->check == check && endgame->tape == NULL) {
        node->move = win->move;
        return COST_PROVEN;
    }
    float cost = try_first_move(endgame, node, limit);
    if (cost != COST_PROVEN) {
        cost = try_other_moves(endgame, node, cost, limit);
    }
    if (cost == COST_PROVEN) {
        *win = (EndgameWin){check, node->move};
    }
    return cost;
}

float endgame_search(Endgame *endgame, const Board *board, float limit, int *move) {
    EndgameNode node = {.board = endgame_board_from(board)};
    node.safe = endgame_safe_moves(&node.board, ATTACKER);
    meter_count(endgame->meter);
    guess(endgame, &node);
    guide_set_cost(&node.guess);
    size_t start = endgame->tape != NULL ? tape_begin_piece(endgame->tape) : 0;
    float cost = attack(endgame, &node, limit);
    if (endgame->tape != NULL && cost == COST_PROVEN) {
        tape_keep_piece(endgame->tape, start, board_check(board, 0), node.move);
    }
    *move = node.move;
    return cost;
}
