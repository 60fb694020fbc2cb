#include "agent/search/frontier.h"

enum { QUEUE_STAGE = 16 };

/* The moves as bits in the order to try them: the killer, then threats and blocks, then the rest.
 */
static inline uint64_t queue_moves(const Board *board, unsigned safe, int killer) {
    const Pattern *pattern = board_focus_pattern(board);
    uint64_t first = safe & 1U << killer;
    uint64_t urgent =
        (safe ^ first) & (pattern->threatening[board->side] | pattern->blocking[board->side]);
    return first | urgent << QUEUE_STAGE | (safe ^ first ^ urgent) << 2 * QUEUE_STAGE;
}

static inline int queue_first(uint64_t queue) {
    return __builtin_ctzll(queue) % QUEUE_STAGE;
}

/* For a move that leaves one safe reply or none. */
__attribute__((noinline)) static int search_forcing(Searcher *searcher, const Node *node, int cell,
                                                    int alpha, int beta, int depth, int ply) {
    Node child;
    eval_update(&searcher->evaluator, &child, node, cell);
    return -search_node(searcher, &child, -beta, -alpha, depth, ply + 1);
}

/* If their bound cannot reach alpha, only those that force a reply need a look (futility pruning,
 * here without error). */
static inline int search_quiet_moves(Searcher *searcher, const Node *node, unsigned quiet, int best,
                                     int alpha, int beta, int ply) {
    const LineTable *lines = searcher->evaluator.lines;
    const Board *board = &node->board;
    int base = lines_quiet_base(lines, &node->count, board);
    int bound = lines_quiet_bound(lines, base, board);
    bool futile = bound <= score_max(alpha, best);
    best = futile ? score_max(best, bound) : best;
    for (; quiet != 0; quiet &= quiet - 1) {
        int cell = grid_first(quiet);
        unsigned replies = board_safe_replies(board, cell);
        if (moves_are_single(replies)) {
            int floor = score_max(alpha, best);
            best = score_max(best, search_forcing(searcher, node, cell, floor, beta, 0, ply));
        } else if (!futile) {
            searcher->meter.nodes++;
            best = score_max(best, lines_score_quiet(lines, base, board, cell, replies));
        }
        if (best >= beta) {
            searcher->history.killer[ply][board->focus] = (uint8_t)cell;
            break;
        }
    }
    return best;
}

__attribute__((flatten)) static int search_last_move(Searcher *searcher, const Node *node,
                                                     unsigned safe, int alpha, int beta, int ply) {
    const Board *board = &node->board;
    uint8_t *killer = &searcher->history.killer[ply][board->focus];
    unsigned quiet = safe & pattern_quiet_moves(board_focus_pattern(board), board->side);
    int best = -SCORE_INFINITE;
    for (uint64_t queue = queue_moves(board, safe ^ quiet, *killer); queue != 0;
         queue &= queue - 1) {
        int cell = queue_first(queue);
        unsigned replies = board_safe_replies(board, cell);
        int score = 0;
        if (moves_are_single(replies)) {
            score = search_forcing(searcher, node, cell, score_max(alpha, best), beta, 0, ply);
        } else {
            searcher->meter.nodes++;
            score = lines_score_after(searcher->evaluator.lines, node->count, board, cell, replies);
        }
        if (score >= beta) {
            *killer = (uint8_t)cell;
            return score;
        }
        best = score_max(best, score);
    }
    return quiet != 0 ? search_quiet_moves(searcher, node, quiet, best, alpha, beta, ply) : best;
}

__attribute__((flatten)) static int search_two_moves(Searcher *searcher, const Node *node,
                                                     unsigned safe, int alpha, int beta, int ply) {
    uint8_t *killer = &searcher->history.killer[ply][node->board.focus];
    int best = -SCORE_INFINITE;
    for (uint64_t queue = queue_moves(&node->board, safe, *killer); queue != 0;
         queue &= queue - 1) {
        int cell = queue_first(queue);
        unsigned replies = board_safe_replies(&node->board, cell);
        int floor = score_max(alpha, best);
        int score = 0;
        if (moves_are_single(replies)) {
            score = search_forcing(searcher, node, cell, floor, beta, ONE_PLY, ply);
        } else {
            Node child;
            searcher->meter.nodes++;
            eval_update(&searcher->evaluator, &child, node, cell);
            score = -search_last_move(searcher, &child, replies, -beta, -floor, ply + 1);
        }
        if (score >= beta) {
            *killer = (uint8_t)cell;
            return score;
        }
        best = score_max(best, score);
    }
    return best;
}

int frontier_search(Searcher *searcher, const Node *node, int alpha, int beta, int depth, int ply) {
    unsigned safe = board_safe_moves(&node->board);
    return depth > ONE_PLY ? search_two_moves(searcher, node, safe, alpha, beta, ply)
                           : search_last_move(searcher, node, safe, alpha, beta, ply);
}
