#include "agent/search/search.h"

#include "agent/search/frontier.h"
#include "agent/search/selectivity.h"

/* Hands out one position's moves, the likeliest first. A searcher that goes backwards then takes
 * the rest from the least likely. */
typedef struct {
    int priors[GRID_CELLS];
    unsigned moves; /* not yet handed out */
    int count;      /* of those that were */
    int best_prior;
    int cell;      /* the current move */
    int reduction; /* of its depth */
} MovePicker;

/* Starts with `hint` if that is one of the moves. The priors must be set. */
static inline void pick_first_move(MovePicker *picker, unsigned moves, int hint) {
    int likeliest = eval_likeliest_move(picker->priors, moves);
    picker->best_prior = picker->priors[likeliest];
    picker->cell = moves >> hint & 1 ? hint : likeliest;
    picker->moves = moves ^ 1U << picker->cell;
    picker->count = 1;
    picker->reduction = 0;
}

/* Late-move reduction: a move loses depth for its rank, and for how far its prior trails the best.
 * False when no move is left that is worth a search. */
static inline bool pick_next_move(const Searcher *searcher, MovePicker *picker, int depth,
                                  int best_score) {
    const Tuning *tuning = searcher->tuning;
    bool backwards = searcher->backwards;
    while (picker->moves != 0) {
        int rank = backwards ? grid_count(picker->moves) : picker->count;
        picker->cell = backwards ? eval_unlikeliest_move(picker->priors, picker->moves)
                                 : eval_likeliest_move(picker->priors, picker->moves);
        int gap = picker->best_prior - picker->priors[picker->cell];
        int reduction =
            gap * tuning->prior_reduction + rank * POINTS_PER_RANK * tuning->late_reduction;
        picker->reduction = searcher->full_width ? 0 : reduction / TUNING_SCALE;
        /* Pruning is sound for proofs only once some move has not been proven lost. */
        bool pruned = picker->reduction - depth > tuning->prune_depth && !score_is_loss(best_score);
        if (pruned && !backwards) {
            return false;
        }
        picker->moves ^= 1U << picker->cell;
        if (!pruned) {
            picker->count++;
            return true;
        }
    }
    return false;
}

static void add_history(const Searcher *searcher, const Board *board, int ply,
                        int priors[restrict GRID_CELLS]) {
    const int16_t *success = searcher->history.success[board->side][board->focus];
#pragma GCC unroll 9
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        priors[cell] += success[cell] * searcher->tuning->history_prior / HISTORY_MOST;
    }
    priors[searcher->history.killer[ply][board->focus]] += searcher->tuning->killer_prior;
}

/* `tried` are the moves that were searched, the one that cut off among them. */
static void update_history(History *history, const Board *board, int ply, unsigned tried,
                           int cutoff) {
    int16_t *success = history->success[board->side][board->focus];
    history->killer[ply][board->focus] = (uint8_t)cutoff;
    success[cutoff] += (HISTORY_MOST - success[cutoff]) / HISTORY_INERTIA;
    for (tried ^= 1U << cutoff; tried != 0; tried &= tried - 1) {
        success[grid_first(tried)] -= (HISTORY_MOST + success[grid_first(tried)]) / HISTORY_INERTIA;
    }
}

/* The table counts moves to the end from the entry's position, the search from the root. */
static int shift_proven(int score, int plies) {
    return score + plies * (score_is_win(score) - score_is_loss(score));
}

/* A full-width search takes no deeper result, so that its score is exactly that of minimax. */
static bool table_cuts_off(const Searcher *searcher, const TableEntry *entry, int score, int alpha,
                           int beta, int depth) {
    bool lower = entry->bound & BOUND_LOWER;
    bool upper = entry->bound & BOUND_UPPER;
    bool proven = (lower && score_is_win(score)) || (upper && score_is_loss(score));
    bool applies = searcher->full_width ? entry->depth == depth : proven || entry->depth >= depth;
    return applies && ((lower && upper) || (lower && score >= beta) || (upper && score <= alpha));
}

/* The score of the picker's move, with `depth` left after it. Each move after the first is expected
 * to fail low, which a null window shows cheaply. Only one that does not is searched again: at full
 * depth, then in the whole window. */
__attribute__((always_inline)) static inline int search_move(Searcher *searcher, const Node *node,
                                                             const MovePicker *picker, int alpha,
                                                             int beta, int depth, int ply) {
    Node child;
    eval_update(&searcher->evaluator, &child, node, picker->cell);
    if (picker->reduction > 0) {
        int score =
            -search_node(searcher, &child, -alpha - 1, -alpha, depth - picker->reduction, ply + 1);
        if (score <= alpha) {
            return score;
        }
    }
    if (picker->count > 1 && beta - alpha > 1) {
        int score = -search_node(searcher, &child, -alpha - 1, -alpha, depth, ply + 1);
        if (score <= alpha) {
            return score;
        }
    }
    return -search_node(searcher, &child, -beta, -alpha, depth, ply + 1);
}

/* A position with several safe moves and depth left. Not inlined, so that the nodes that never get
 * here pay nothing for its stack frame. */
__attribute__((noinline)) static int search_choice(Searcher *searcher, const Node *node, int alpha,
                                                   int beta, int depth, int ply) {
    /* Evaluate, while the table's bucket arrives from memory. */
    const Board *board = &node->board;
    TableKey key = table_key(searcher->table, board);
    unsigned safe = board_safe_moves(board);
    MovePicker picker = {0};
    int static_score = eval_with_priors(&searcher->evaluator, node, safe, picker.priors);

    /* Probe the transposition table for the score, or at least a move to try first. */
    int best_move = GRID_CELLS;
    int expected = static_score;
    TableEntry entry;
    if (table_probe(key, &entry)) {
        int known = shift_proven(entry.score, -ply);
        if (table_cuts_off(searcher, &entry, known, alpha, beta, depth)) {
            return known;
        }
        best_move = entry.move;
        expected = selective_expected_score(searcher->tuning, static_score, &entry);
    }

    /* Decide how much depth the moves get, and what they must score. */
    int depth_after = depth - ONE_PLY;
    Blend blend = {static_score, 0};
    if (!searcher->full_width) {
        int reduced = depth - selective_window_reduction(searcher->tuning, expected, alpha, beta);
        if (reduced <= 0) {
            return expected;
        }
        depth_after = reduced - selective_move_cost(searcher->tuning, picker.priors, safe);
        blend.share = searcher->tuning->static_share;
        blend_widen(blend, &alpha, &beta);
    }

    /* Search the moves in order, until one cuts off or the rest are pruned. */
    eval_prepare_moves(&searcher->evaluator, node, safe);
    add_history(searcher, board, ply, picker.priors);
    pick_first_move(&picker, safe, best_move);
    int best = -SCORE_INFINITE;
    do {
        int to_beat = score_max(alpha, best);
        int score = search_move(searcher, node, &picker, to_beat, beta, depth_after, ply);
        if (searcher->meter.stopped) {
            return 0;
        }
        best_move = score > to_beat ? picker.cell : best_move;
        best = score_max(best, score);
    } while (best < beta && pick_next_move(searcher, &picker, depth_after, best));

    /* Remember the result. */
    if (best >= beta) {
        update_history(&searcher->history, board, ply, safe ^ picker.moves, best_move);
    }
    entry = (TableEntry){.depth = (int16_t)depth, .move = (uint8_t)best_move};
    entry.bound = (best > alpha ? BOUND_LOWER : 0) | (best < beta ? BOUND_UPPER : 0);
    best = blend_score(blend, best);
    entry.score = (int16_t)shift_proven(best, ply);
    table_store(searcher->table, key, entry);
    return best;
}

int search_node(Searcher *searcher, const Node *node, int alpha, int beta, int depth, int ply) {
    if (!meter_count(&searcher->meter)) {
        return 0;
    }
    /* A full board draws, and without a safe move the opponent wins next. */
    unsigned safe = board_safe_moves(&node->board);
    if (safe == 0) {
        return board_legal_moves(&node->board) == 0 ? 0 : ply + 2 - SCORE_WIN;
    }
    /* A forced move is played even when no depth is left. */
    if (moves_are_single(safe)) {
        Node child;
        eval_update(&searcher->evaluator, &child, node, grid_first(safe));
        depth -= searcher->full_width ? 0 : searcher->tuning->forced_cost;
        return -search_node(searcher, &child, -beta, -alpha, depth, ply + 1);
    }
    if (depth <= 0) {
        return eval_score(&searcher->evaluator, node, safe);
    }
    if (depth <= FRONTIER_DEPTH && searcher->evaluator.network == NULL) {
        return frontier_search(searcher, node, alpha, beta, depth, ply);
    }
    return search_choice(searcher, node, alpha, beta, depth, ply);
}

/* Nothing below the root may see a bonus, so each move's window is shifted by its own. */
int search_root(Searcher *searcher, const Node *root, int alpha, int beta, int depth) {
    if (!meter_count(&searcher->meter)) {
        return 0;
    }
    MovePicker picker = {0};
    eval_with_priors(&searcher->evaluator, root, board_safe_moves(&root->board), picker.priors);
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        picker.priors[cell] += searcher->root_bonus[cell];
    }
    pick_first_move(&picker, searcher->root_moves, searcher->root_move);
    depth -= ONE_PLY;
    int best = -SCORE_INFINITE;
    do {
        int bonus = searcher->root_bonus[picker.cell];
        int to_beat = score_with_bonus(score_max(alpha, best), -bonus);
        int score =
            search_move(searcher, root, &picker, to_beat, score_with_bonus(beta, -bonus), depth, 0);
        if (searcher->meter.stopped) {
            return 0;
        }
        searcher->root_move = score > to_beat ? picker.cell : searcher->root_move;
        best = score_max(best, score_with_bonus(score, bonus));
    } while (best < beta && pick_next_move(searcher, &picker, depth, best));
    return best;
}
